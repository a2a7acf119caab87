"""Builds each problem's graph: of its formulas, or of its words' dependencies."""

from nms.data.tables import blank, in_chunks, read_table, write_table
from nms.data.tasks import TASKS
from nms.stage import run_stage
from nms.study import Study


def graph(study: Study) -> None:
    data, texts = study.params.data, read_table(study.problems, ["text"])["text"].to_pylist()
    write_table(study.graphs, in_chunks(TASKS[data.task].graph if data.graphs else blank, texts))


if __name__ == "__main__":
    run_stage(graph)
