"""Builds each problem's formula graph."""

from nms.data.tables import in_chunks, read_table, write_table
from nms.data.task import TASKS
from nms.stage import run_stage
from nms.study import Study


def graph(study: Study) -> None:
    texts = read_table(study.problems, ["text"])["text"].to_pylist()
    write_table(study.graphs, in_chunks(TASKS[study.params.data.task].graph, texts))


if __name__ == "__main__":
    run_stage(graph)
