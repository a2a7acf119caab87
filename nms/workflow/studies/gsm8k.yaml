# NMS-Sym on English word problems. It learns from every English set, and is scored on each one's test part.
extends: conic10k
data:
  source: [gsm8k, svamp, alg514, draw1k, dolphin1878]  # SVAMP's training problems are MAWPS and ASDiv-A.
split: {names: [official], validation: 0.06}
grid: {models: [nearest, nms-sym], tuned: []}
train: {precision: 95}
models:
  nms-sym: &planner
    gru_size: 128
    decoder_size: 128
    word_dropout: 0.15
    word_links: true
    compare_numbers: true
    beam_size: 12
    stories: 9000
    variants: [question, order, distractor]
    train: {epochs: 8, patience: 8, batch_size: 64, optimiser: muon, learning_rate: 0.004, decay_share: 0.7, weight_decay: 0.05, init_std: null}
  # Add this to grid.models for a pretrained encoder.
  roberta: {<<: *planner, architecture: nms-sym, pretrained: FacebookAI/roberta-base}
  # Add these to grid.models to see what each kind of made-up problem is worth.
  real-only: &real {<<: *planner, architecture: nms-sym, stories: 0, variants: []}
  with-stories: {<<: *real, stories: 9000}
  with-questions: {<<: *real, variants: [question]}
  with-orders: {<<: *real, variants: [order]}
  with-distractors: {<<: *real, variants: [distractor]}
