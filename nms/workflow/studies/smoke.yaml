# Every stage and every model, briefly: a check of the set-up, whose scores mean little.
data: {source: generated, size: 800}
split: {names: [80]}
embed: {epochs: 5}
grid:
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, nms-copy, nms-sym, ready]
train: {epochs: 5}
models: {nms-sym: {train: {epochs: 5}}}
tune: {trials: 3, epochs: 2, startup_trials: 2, warmup_epochs: 1}
