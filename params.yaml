# A study: one source of problems, one family of splits, and the models to compare on them.
# docs/reference/parameters.md in the NMS repository describes every key.
study: default

data:
  source: generated-basic  # or generated, a public set such as conic10k or mawps, a file such as data/bank.csv, or a list of those
  task: formula  # formula or word
  graphs: true
  size: 1300  # size and seed apply to generated problems only
  seed: 0
  columns: {}  # for a file with unusual column names: {text: Aufgabe, answer: Ergebnis}
  encoding: null
  max_skipped: 0.05
  longest_answer: null  # in tokens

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
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, ready]
  tuned: [nms]
  seeds: [0]

# The NMS paper's settings are those of the study `conic10k`. They need a long run.
train:
  epochs: 80
  patience: 3  # epochs without progress that make a plateau
  tolerance: 2  # progress is more than this, in points of validation accuracy or in percent of its loss
  rate_cuts: 1  # plateaus that only lower the learning rate; the next one ends training
  batch_size: 48
  optimiser: muon
  learning_rate: 0.015
  decay_share: 0.0
  weight_decay: 0.1
  clip_norm: 5.0
  init_std: 0.1
  device: auto
  threads: 1
  bfloat16: false
  precision: 98  # what the threshold for answering aims at, on validation

models:
  most-frequent: {}
  nearest: {}
  seq2seq-gru: {gru_size: 50, dropout: 0.1, beam_size: 3}
  seq2seq-bigru: {gru_size: 50, dropout: 0.1, beam_size: 3}
  seq2seq-rmc: {gru_size: 50, slots: 2, heads: 2, head_size: 16, dropout: 0.1, beam_size: 3}
  seq2seq-attn: {gru_size: 50, dropout: 0.1, beam_size: 3}
  transformer:
    width: 32
    heads: 4
    feedforward_size: 64
    encoder_layers: 2
    decoder_layers: 1
    warmup_steps: 20
    dropout: 0.1
    beam_size: 3
  nms-f: {gru_size: 50, dropout: 0.1, beam_size: 3}
  nms: {gru_size: 50, feature_size: 100, layer_sizes: [150, 100], dropout: 0.1, beam_size: 3}
  # NMS with attention and copying; the same without the graph; and with attention over a node's neighbours.
  nms-copy: {gru_size: 50, feature_size: 100, layer_sizes: [150, 100], dropout: 0.1, beam_size: 3}
  nms-f-copy: {gru_size: 50, dropout: 0.1, beam_size: 3}
  nms-copy-gat: {architecture: nms-copy, graph_attention: true, gru_size: 50, feature_size: 100, layer_sizes: [150, 100], dropout: 0.1, beam_size: 3}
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
    train: {epochs: 16, patience: 16, batch_size: 32, optimiser: muon, learning_rate: 0.006, decay_share: 0.7, weight_decay: 0.05, init_std: null}
  # These start from the model that ships with NMS, so they are no rivals of the rows above.
  ready: {}
  adapted:
    kept: 0.3  # the share of the ready model's weights in the result
    train: {epochs: 4, patience: 4, batch_size: 32, optimiser: adam, learning_rate: 0.001, decay_share: 0.5, weight_decay: 0}

tune:
  trials: 5
  epochs: 40  # enough to converge: shorter trials favour the settings that learn soonest
  sample: null  # of the training problems, if all are too many
  startup_trials: 3
  warmup_epochs: 4
  parallel: 1
  seed: 0
  train: {}  # the trials' and the tuned models' own values for the keys of `train`
  # A model is searched over each of these that is one of its settings.
  depth: {low: 1, high: 3}  # of the graph network, as is layer_size
  layer_size: {low: 50, high: 200, step: 50}
  gru_size: {low: 30, high: 130, step: 20}
  encoder_layers: {low: 1, high: 2}
  decoder_layers: {low: 1, high: 2}
  width: {low: 32, high: 128, step: 32}
  feedforward_size: {low: 64, high: 256, step: 64}
  head_size: {low: 16, high: 48, step: 16}
  dropout: {low: 0, high: 0.4, step: 0.1}
  learning_rate: {low: 0.005, high: 0.03, log: true}

evaluate:
  novel_below: 0.5
  external: {}  # other systems' answers, as rows of the table: {my-llm: data/llm.csv}

tracking:
  live: false
  id: null  # any name, to make all clones one study on a shared MLflow store

dask:
  scheduler: null
