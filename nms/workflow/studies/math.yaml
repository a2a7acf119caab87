# MATH on its official split.
extends: conic10k
data: {source: math}
split: {names: [official]}
