# NMS-Sym on Chinese word problems. It learns from every Chinese set, and is scored on each one's test part.
extends: conic10k
data:
  source: [hmwp, math23k, ape210k, cm17k]
split: {names: [official], validation: 0.04}
grid: {models: [nearest, nms-sym], tuned: []}
train: {precision: 95}
models:
  nms-sym: &planner
    gru_size: 128
    decoder_size: 128
    dropout: 0.15
    word_dropout: 0.05
    word_links: true
    compare_numbers: true
    beam_size: 12
    stories: 2000
    train: {epochs: 8, patience: 8, batch_size: 64, optimiser: muon, learning_rate: 0.005, decay_share: 0.7, weight_decay: 0.05, init_std: null}
  # Add one of these to grid.models for a pretrained encoder.
  mbert: {<<: *planner, architecture: nms-sym, pretrained: google-bert/bert-base-multilingual-cased}
  chinese-bert: &wider
    <<: *planner
    architecture: nms-sym
    pretrained: google-bert/bert-base-chinese
    gru_size: 192
    decoder_size: 192
    train: &longer {epochs: 20, patience: 20, batch_size: 96, optimiser: muon, learning_rate: 0.004, decay_share: 0.7, weight_decay: 0.05, init_std: null, bfloat16: true}
  chinese-bert-variants:
    <<: *wider
    variants: [question, order, distractor]
    train: {<<: *longer, epochs: 12}  # About as many steps.
