# Your own word problems, from a file with an equation column. The other word-problem studies extend this one.
data: {source: data/bank.csv, task: word}
split: {names: [80]}
grid:
  models: [most-frequent, nearest, dns, t-rnn, group-attn, gts, graph2tree, transformer-random, transformer-word2vec, transformer-dep]
  tuned: []
train: {epochs: 25, patience: 25, tolerance: 0.5, rate_cuts: 0, batch_size: 32, optimiser: muon, learning_rate: 0.006, decay_share: 0.7, weight_decay: 0.05, init_std: null}
models:
  dns: {gru_size: 128, encoder_layers: 2, dropout: 0.3}
  t-rnn: {gru_size: 128, encoder_layers: 1, dropout: 0.3}
  group-attn: {gru_size: 128, encoder_layers: 1, dropout: 0.3}
  gts: {gru_size: 128, encoder_layers: 2, dropout: 0.3}
  graph2tree: {gru_size: 128, encoder_layers: 2, dropout: 0.3}
  transformer-random: {architecture: word-transformer, embeddings: random, width: 128, encoder_layers: 3, decoder_layers: 1, dropout: 0.1}
  transformer-word2vec: {architecture: word-transformer, embeddings: word2vec, width: 128, encoder_layers: 3, decoder_layers: 1, dropout: 0.1}
  transformer-dep: {architecture: word-transformer, embeddings: dependency, width: 128, encoder_layers: 3, decoder_layers: 1, dropout: 0.1}
