# Math23K, with its usual 1,000 test and 1,000 validation problems. Each neural row takes about an hour of one core.
extends: words
data: {source: math23k}
split: {names: [official]}
embed: {dependency: {epochs: 5}}
grid: {models: [most-frequent, nearest, transformer-dep]}
train: {epochs: 45, patience: 45, batch_size: 64, learning_rate: 0.005, weight_decay: 0.1}
models:
  transformer-random: {decoder_layers: 2}
  transformer-word2vec: {decoder_layers: 2}
  transformer-dep: {decoder_layers: 2}
tracking: {live: true}
