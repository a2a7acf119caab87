# Every stage and every model, briefly: a check of the set-up, whose scores mean little.
data: {size: 800}
split: {names: [80]}
embed: {epochs: 5}
train: {epochs: 5}
models: {transformer: {warmup_steps: 20}, nms-sym: {train: {epochs: 5}}}
tune: {trials: 3, epochs: 2, startup_trials: 2, warmup_epochs: 1}
