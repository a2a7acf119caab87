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
    - math23k
    - hmwp
    - cm17k
    - gsm8k
    - mawps
    - alg514
    - draw1k
    - dolphin1878
    - {name: ape210k, weight: 0}  # Stories that it never learns from, to fit the confidence on.
    - generated
  size: 6000
  seed: 2000  # Far from those that other studies use.
split: {names: [official]}
grid: {models: [nearest, nms-sym], tuned: []}
train: {precision: 96}  # Against the books' keys, of which some are wrong or lean on a section's conventions.
models:
  nms-sym:
    gru_size: 160
    decoder_size: 160
    dropout: 0.15
    word_dropout: 0.12
    word_links: true
    compare_numbers: true
    drills: 26000
    stories: 9000
    variants: [question, order, distractor]
    train: {epochs: 12, batch_size: 96, learning_rate: 0.004, bfloat16: true}
