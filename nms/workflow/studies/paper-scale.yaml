# The NMS paper's comparison, on as many real problems as it had. The untuned rows have its settings.
extends: conic10k
data:
  source: [openstax-algebra, openstax-precalculus, openstax-statistics, conic10k, math]
  longest_answer: 12
grid:
  models: [most-frequent, nearest, seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms]
  tuned: [seq2seq-gru, seq2seq-bigru, seq2seq-rmc, seq2seq-attn, transformer, nms-f, nms, nms-f-copy, nms-copy, nms-copy-gat]
train: {patience: 10, tolerance: 0.2}
models:
  transformer: {warmup_steps: 100}
tune: {sample: 7000}
