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
    task, banks = TASKS[data.task], {name: load_bank(name, data, study.root) for name in data.names}
    write_json_lines(study.skipped, (asdict(record) for bank in banks.values() for record in bank.skipped))
    for name, bank in banks.items():
        say(describe(bank, name))
        if remark := task.check_source(bank.problems, name):
            say(remark)
        require_enough(bank, name, data)
    write_table(study.problems, in_chunks(task.parse, [each for bank in banks.values() for each in bank.problems]))


if __name__ == "__main__":
    run_stage(parse)
