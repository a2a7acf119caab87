# MATH on its official split.
data: {source: math}
split: {names: [official]}
# The paper's settings. It gives no number of epochs, so training stops on validation.
train: {epochs: 150, patience: 12, batch_size: 32, learning_rate: 0.001, decay_share: 0.0, init_std: 0.01}
models: {transformer: {warmup_steps: 400}}
tune: {trials: 20, epochs: 40, startup_trials: 5, warmup_epochs: 15}
tracking: {live: true}
