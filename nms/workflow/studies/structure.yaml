# When does a formula graph help? Each pair differs in the graph alone, and `no-layers` has its nodes without its edges.
data: {source: generated-structure, size: 9000}
split: {names: [official]}
grid:
  models: [most-frequent, nearest, nms-f, no-layers, nms, nms-f-copy, nms-copy, nms-copy-gat, nms-sym-f, nms-sym]
  tuned: []
  seeds: [0, 1, 2]
train: {patience: 2, tolerance: 1, batch_size: 96, learning_rate: 0.01}
models:
  nms-f: {gru_size: 64}
  no-layers: {architecture: nms, gru_size: 64, layer_sizes: []}
  nms: {gru_size: 64}
  nms-f-copy: {gru_size: 64}
  nms-copy: {gru_size: 64}
  nms-copy-gat: {gru_size: 64}
  nms-sym: {gru_size: 64, decoder_size: 64, train: &planner {epochs: 30, patience: 2, batch_size: 96, optimiser: muon, learning_rate: 0.006, decay_share: 0, weight_decay: 0.05, init_std: null}}
  nms-sym-f: {gru_size: 64, decoder_size: 64, train: *planner}
