"""Reads the source, and cuts each problem into words and formula tokens."""

from dataclasses import asdict

from nms.data.sources.banks import describe, load_bank, require_enough
from nms.data.tables import in_chunks, write_table
from nms.data.tasks import TASKS
from nms.stage import run_stage, say
from nms.storage import write_json_lines
from nms.study import Study


def parse(study: Study) -> None:
    data = study.params.data
    bank = load_bank(data, study.root)
    write_json_lines(study.skipped, map(asdict, bank.skipped))
    say(describe(bank, data.source))
    if remark := TASKS[data.task].check_source(bank.problems, data.source):
        say(remark)
    require_enough(bank, data)
    write_table(study.problems, in_chunks(TASKS[data.task].parse, bank.problems))


if __name__ == "__main__":
    run_stage(parse)
