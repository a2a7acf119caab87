# Tests on SVAMP, after training on MAWPS and ASDiv-A.
extends: words
data: {source: svamp}
split: {names: [official]}
