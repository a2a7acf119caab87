# What is the graph worth on real problems? Each model has the settings that `paper-scale` tunes for `nms` or for `nms-copy`,
# and differs from that one in its graph alone.
extends: paper-scale
split: {names: [80]}
grid:
  models: [nms, no-relatives, no-layers, nms-f, nms-copy, nms-copy-gat, nms-f-copy]
  tuned: []
  seeds: [0, 1, 2]
train: {epochs: 60, patience: 3, rate_cuts: 2, batch_size: 128, optimiser: muon, learning_rate: 0.00537, weight_decay: 0.1, init_std: 0.05}
models:
  nms: {gru_size: 170, dropout: 0, layer_sizes: [50]}
  no-relatives: {architecture: nms, gru_size: 170, dropout: 0, layer_sizes: [50], relations: [child, father, brother, self]}
  no-layers: {architecture: nms, gru_size: 170, dropout: 0, layer_sizes: []}
  nms-f: {gru_size: 170, dropout: 0}
  nms-copy: {gru_size: 170, layer_sizes: [50, 50], train: {learning_rate: 0.0028}}
  nms-copy-gat: {gru_size: 170, layer_sizes: [50, 50], train: {learning_rate: 0.0028}}
  nms-f-copy: {gru_size: 170, train: {learning_rate: 0.0028}}
