# Conic10K on its authors' random split.
extends: conic10k
split: {names: [official]}
