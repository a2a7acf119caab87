# All of MAWPS, in Graph2Tree's five folds.
extends: words
data: {source: mawps}
split: {names: [fold0, fold1, fold2, fold3, fold4]}
