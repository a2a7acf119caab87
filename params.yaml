# A study: one source of problems, one family of splits, and the models to compare on them.
# docs/parameters.md in the NMS repository describes every key.
study: default

data:
  source: generated  # generated, a public set such as conic10k or mawps, a file such as data/bank.csv, or a list of those
  task: formula  # formula or word
  graphs: true
  size: 4000  # size and seed apply to generated problems only
  seed: 0
  columns: {}  # for a file with unusual column names: {text: Aufgabe, answer: Ergebnis}
  encoding: null
  max_skipped: 0.05

split:
  names: [60, 70, 80, 90]  # training shares in percent, smallest first; or [official]; or [fold0, fold1, ...]
  seed: 0
  validation: 0.1
  grouped: false
  folds: 5

embed:
  size: 100
  window: 5
  epochs: 10
  min_count: 2
  seed: 0
  dependency: {window: 5, hops: 3, alpha: 0.5, margin: 1.0, negatives: 64, epochs: 10}  # for word problems

grid:
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, nms-sym, ready]
  tuned: [nms]
  seeds: [0]

# The NMS paper's settings are learning_rate 0.001, decay_share 0 and init_std 0.01. They need a long run.
train:
  epochs: 10
  patience: 4
  batch_size: 32
  optimiser: adam
  learning_rate: 0.006
  decay_share: 0.5
  weight_decay: 0.0
  clip_norm: 5.0
  init_std: 0.2
  device: auto
  threads: 1
  precision: 98  # what the threshold for answering aims at, on validation

models:
  most-frequent: {}
  nearest: {}
  seq2seq-gru: {gru_size: 50, dropout: 0.1, beam_size: 3}
  seq2seq-bigru: {gru_size: 50, dropout: 0.1, beam_size: 3}
  seq2seq-rmc: {gru_size: 50, slots: 2, heads: 2, head_size: 16, dropout: 0.1, beam_size: 3}
  seq2seq-attn: {gru_size: 50, dropout: 0.1, beam_size: 3}
  transformer:
    width: 64
    heads: 4
    feedforward_size: 128
    encoder_layers: 2
    decoder_layers: 2
    warmup_steps: 100
    dropout: 0.1
    beam_size: 3
  nms-f: {gru_size: 50, dropout: 0.1, beam_size: 3}
  nms: {gru_size: 50, feature_size: 100, layer_sizes: [150, 100], dropout: 0.1, beam_size: 3}
  nms-sym:
    gru_size: 96
    feature_size: 100
    layer_sizes: [150, 100]
    dropout: 0.2
    word_dropout: 0.1
    decoder_size: 96
    beam_size: 12
    generated: 0  # further generated problems to learn from
    drills: 0  # questions drawn from the topics' drills, which teach the whole curriculum
    stories: 0  # generated word problems
    variants: []  # of the training problems that have equations: question, order, distractor
    word_links: false  # whether a word sees its other occurrences, which helps in word problems
    compare_numbers: false  # whether a number is told its rank among the others, and which of them it divides
    rounds: 0  # of searching again with a trained planner
    # Any model's block may have its own values for the keys of `train`.
    train: {epochs: 16, patience: 16, optimiser: muon, learning_rate: 0.006, decay_share: 0.7, weight_decay: 0.05, init_std: null}
  # These start from the model that ships with NMS, so they are no rivals of the rows above.
  ready: {}
  adapted:
    kept: 0.3  # the share of the ready model's weights in the result
    train: {epochs: 4, patience: 4, batch_size: 32, optimiser: adam, learning_rate: 0.001, decay_share: 0.5}

tune:
  trials: 6
  epochs: 5
  startup_trials: 3
  warmup_epochs: 2
  parallel: 1
  seed: 0
  depth: {low: 1, high: 3}
  layer_size: {low: 50, high: 200, step: 50}
  gru_size: {low: 30, high: 130, step: 20}

evaluate:
  novel_below: 0.5
  external: {}  # other systems' answers, as rows of the table: {my-llm: data/llm.csv}

tracking:
  live: false
  id: null  # any name, to make all clones one study on a shared MLflow store

dask:
  scheduler: null
