# Conic10K at the paper's four ratios.
data: {source: conic10k}
split: {names: [60, 70, 80, 90]}
# The paper's settings. It gives no number of epochs, so training stops on validation.
train: {epochs: 150, patience: 12, tolerance: 0, rate_cuts: 0, batch_size: 32, optimiser: adam, learning_rate: 0.001, weight_decay: 0.0, init_std: 0.01}
grid:
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, nms-sym, nms-sym-f]
  tuned: [seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms]
models:
  transformer: {width: 64, feedforward_size: 128, decoder_layers: 2, warmup_steps: 400}
  nms-sym: {beam_size: 24, train: {epochs: 12}}
  nms-sym-f:
    beam_size: 24
    train: {optimiser: muon, learning_rate: 0.006, decay_share: 0.7, weight_decay: 0.05, init_std: null, epochs: 12}
tune:
  trials: 10
  epochs: 20
  startup_trials: 5
  warmup_epochs: 8
  # The tuned models all converge sooner, and better, this way than by the paper's.
  train: {epochs: 60, patience: 3, tolerance: 0.2, rate_cuts: 2, batch_size: 128, optimiser: muon, learning_rate: 0.008, weight_decay: 0.1, init_std: 0.05}
  gru_size: {low: 50, high: 200, step: 30}
  width: {low: 64, high: 160, step: 32}
  feedforward_size: {low: 128, high: 384, step: 128}
  learning_rate: {low: 0.002, high: 0.02, log: true}
tracking: {live: true}
