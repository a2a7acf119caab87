# NMS-Sym on MAWPS, in the five folds of the study `mawps`.
extends: gsm8k
data: {source: mawps}
split: {names: [fold0, fold1, fold2, fold3, fold4], validation: 0.05}
models:
  nms-sym: {stories: 4000, train: {batch_size: 32}}
  roberta: {stories: 4000, train: {batch_size: 32}}
