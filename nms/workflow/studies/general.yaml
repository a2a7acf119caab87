# Builds the ready model. No source's terms forbid commercial use.
extends: conic10k
data:
  source:
    - openstax-algebra
    - openstax-precalculus
    - openstax-statistics
    - math
    - {name: conic10k, weight: 0.5}
    - {name: conic10k-clustered, weight: 0}  # The same problems, so its test problems must be kept out too.
    - {name: math23k, weight: 0}  # A source that it never learns from, to fit the confidence on.
    - generated
  size: 6000
  seed: 2000  # Far from that of the default study, which tests the ready model.
split: {names: [official]}
grid: {models: [nearest, nms-sym], tuned: []}
models:
  nms-sym: {gru_size: 128, decoder_size: 128, beam_size: 12, dropout: 0.25, word_dropout: 0.15, train: {epochs: 16}}
