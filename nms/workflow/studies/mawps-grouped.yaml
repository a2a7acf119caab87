# MAWPS in five folds that keep problems together if they differ only in their numbers.
extends: mawps
split: {grouped: true}
