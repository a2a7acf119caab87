# Builds the ready model. No source's terms forbid commercial use.
extends: conic10k
data:
  source:
    - openstax-algebra
    - openstax-precalculus
    - openstax-statistics
    - math
    - {name: conic10k, weight: 0.3}
    - {name: conic10k-clustered, weight: 0}  # The same problems, so its test problems must be kept out too.
    - {name: math23k, weight: 0}  # A source that it never learns from, to fit the confidence on.
    - generated
  size: 6000
  seed: 2000  # Far from those that other studies use.
split: {names: [official]}
grid: {models: [nearest, nms-sym], tuned: []}
train: {precision: 96}  # Against the books' keys, of which some are wrong or lean on a section's conventions.
models:
  nms-sym:
    gru_size: 128
    decoder_size: 128
    dropout: 0.2
    word_dropout: 0.15
    drills: 24000
    train: {epochs: 14, learning_rate: 0.004}
