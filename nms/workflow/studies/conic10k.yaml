# Conic10K at the paper's four ratios.
data: {source: conic10k}
split: {names: [60, 70, 80, 90]}
# The paper's settings. It gives no number of epochs, so training stops on validation.
train: {epochs: 150, patience: 12, batch_size: 32, learning_rate: 0.001, decay_share: 0.0, init_std: 0.01}
grid:
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, nms-sym, nms-sym-f]
models:
  transformer: {warmup_steps: 400}
  nms-sym: {beam_size: 24, train: {epochs: 12}}
  nms-sym-f:
    beam_size: 24
    train: {optimiser: muon, learning_rate: 0.006, decay_share: 0.7, weight_decay: 0.05, init_std: null, epochs: 12}
tune: {trials: 20, epochs: 40, startup_trials: 5, warmup_epochs: 15}
tracking: {live: true}
