# MATH on its official split.
extends: conic10k
data: {source: math}
split: {names: [official]}
models:
  nms-sym: {generated: 3000, dropout: 0.3, word_dropout: 0.15}
  nms-sym-f: {generated: 3000, dropout: 0.3, word_dropout: 0.15}
