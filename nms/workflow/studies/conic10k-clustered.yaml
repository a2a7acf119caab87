# Conic10K on its authors' clustered split, which keeps similar problems on one side.
extends: conic10k
data: {source: conic10k-clustered}
split: {names: [official]}
