# parse -> graph -> split@S -> embed@S -> train@MODEL-S-SEED -> evaluate@S -> report, page -> track
#                         |         \-> tune@MODEL (first split) -> train-tuned@MODEL-S-SEED
#                         \-> search@S -> explore@S (programs for nms-sym) -> train, tune
#
# Each stage also depends on the code that it runs: in a checkout of NMS through the stage `code`, and in a
# study made by `nms init` through the installed version (nms.version).

metrics:
  - results/metrics

plots:
  - accuracy:
      template: stages/plots/shares.json
      x: split
      y: {results/metrics.csv: acc}
      title: Test accuracy (%) by training share
      y_label: acc
  - validation-accuracy:
      template: stages/plots/curves.json
      x: epoch
      y: {results/curves.csv: valid_acc}
      title: Validation accuracy (%)
  - validation-loss:
      template: stages/plots/curves.json
      x: epoch
      y: {results/curves.csv: valid_loss}
      title: Validation loss

stages:
  code:
    cmd: python -m nms.workflow.project.stage_code
    deps: [nms]
    outs: [artifacts/code]

  parse:
    cmd: python stages/parse.py
    params: [data]
    deps: [data, stages/parse.py, artifacts/code/parse]
    outs: [artifacts/problems.parquet, artifacts/skipped.jsonl]

  graph:
    cmd: python stages/graph.py
    params: [data.task, data.graphs]
    deps: [artifacts/problems.parquet, stages/graph.py, artifacts/code/graph]
    outs: [artifacts/graphs.parquet]

  split:
    matrix:
      split: ${split.names}
    cmd: python stages/split.py ${item.split}
    params: [data.source, split.seed, split.validation, split.grouped, split.folds]
    deps: [artifacts/problems.parquet, stages/split.py, artifacts/code/split]
    outs:
      - artifacts/splits/${item.split}.json

  embed:
    matrix:
      split: ${split.names}
    cmd: python stages/embed.py ${item.split}
    params: [embed]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, "artifacts/splits/${item.split}.json",
           stages/embed.py, artifacts/code/embed]
    outs:
      - artifacts/embeddings/${item.split}

  search:
    matrix:
      split: ${split.names}
    cmd: python stages/search.py ${item.split}
    params: [grid.models, grid.tuned]
    deps: [artifacts/problems.parquet, "artifacts/splits/${item.split}.json", stages/search.py, artifacts/code/search]
    outs:
      - artifacts/searches/${item.split}.parquet

  # Each row gets a file, which the later stages depend on. It holds a planner's programs, and a digest of any code
  # that is the row's alone: the solver's, or another package's. So a change there retrains no other row.
  explore:
    matrix:
      split: ${split.names}
    cmd: python stages/explore.py ${item.split}
    params: [grid, train, models]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, "artifacts/splits/${item.split}.json",
           "artifacts/embeddings/${item.split}", "artifacts/searches/${item.split}.parquet", plugins.version,
           stages/explore.py, artifacts/code/explore]
    outs:
      - artifacts/programs/${item.split}

  tune:
    matrix:
      model: ${grid.tuned}
    cmd: python stages/tune.py ${item.model}
    params: [data.task, split.seed, split.grouped, train, tune, "models.${item.model}"]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, "artifacts/splits/${split.names[0]}.json",
           "artifacts/embeddings/${split.names[0]}", "artifacts/programs/${split.names[0]}/${item.model}.parquet",
           stages/tune.py, artifacts/code/tune]
    outs:
      - artifacts/runs/tuning/${item.model}.json

  train:
    matrix:
      model: ${grid.models}
      split: ${split.names}
      seed: ${grid.seeds}
    cmd: python stages/train.py ${item.model} ${item.split} ${item.seed}
    params: [data.task, train, "models.${item.model}"]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, "artifacts/splits/${item.split}.json",
           "artifacts/embeddings/${item.split}", "artifacts/programs/${item.split}/${item.model}.parquet",
           stages/train.py, artifacts/code/train]
    outs:
      - artifacts/runs/${item.split}/${item.model}-${item.seed}

  train-tuned:
    matrix:
      model: ${grid.tuned}
      split: ${split.names}
      seed: ${grid.seeds}
    cmd: python stages/train.py ${item.model}-tuned ${item.split} ${item.seed}
    params: [data.task, train]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, "artifacts/splits/${item.split}.json",
           "artifacts/embeddings/${item.split}", "artifacts/programs/${item.split}/${item.model}.parquet",
           "artifacts/runs/tuning/${item.model}.json", stages/train.py, artifacts/code/train]
    outs:
      - artifacts/runs/${item.split}/${item.model}-tuned-${item.seed}

  # `data` holds the files of evaluate.external.
  evaluate:
    matrix:
      split: ${split.names}
    cmd: python stages/evaluate.py ${item.split}
    params: [data, grid, evaluate]
    deps: [artifacts/problems.parquet, "artifacts/splits/${item.split}.json", "artifacts/runs/${item.split}", data,
           stages/evaluate.py, artifacts/code/evaluate]
    outs:
      - artifacts/scores/${item.split}

  report:
    cmd: python stages/report.py
    params: [study, data.source, split.names, grid, evaluate]
    deps: [artifacts/runs, artifacts/scores, stages/report.py, artifacts/code/report]
    outs:
      - results/metrics.csv: {cache: false}
      - results/metrics: {cache: false}
      - results/sources.csv: {cache: false}
      - results/curves.csv: {cache: false}
      - results/table.md: {cache: false}
      - results/table.tex: {cache: false}

  # The page loads models, so it is apart from the tables, which do not wait for it.
  page:
    cmd: python stages/page.py
    params: [study, data.source, split.names, grid, evaluate]
    deps: [artifacts/problems.parquet, artifacts/graphs.parquet, artifacts/runs, artifacts/scores,
           stages/page.py, artifacts/code/page]
    outs:
      - results/report.html: {cache: false}

  # The MLflow store is no output, because DVC deletes a stage's outputs before it runs.
  track:
    cmd: python stages/track.py
    params: [study]
    deps: [artifacts/runs, artifacts/scores, results/table.md, results/table.tex, results/report.html,
           stages/track.py, artifacts/code/track]
