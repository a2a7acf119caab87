"""A whole study with two jobs against one, each from nothing. For the default study, about 35 minutes."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from nms.storage import digest_of_files
from nms.workflow.project.create import create_study
from nms.workflow.project.tools import environment


def seconds_of(folder: Path, study: str, jobs: int) -> float:
    create_study(folder, study)
    start = time.perf_counter()
    subprocess.run(["nms", "run", "--jobs", str(jobs)], cwd=folder, env=environment(), stdout=sys.stderr, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", default="default")
    parser.add_argument("--keep", type=Path, help="a folder to leave the two studies in")
    parser.add_argument("--json", action="store_true", help="print {name: ratio} and nothing else")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folders = {jobs: Path(arguments.keep or scratch, f"jobs-{jobs}") for jobs in (2, 1)}
        # Two jobs go first, so that compiling the kernels cannot flatter them.
        two, one = (seconds_of(folder, arguments.study, jobs) for jobs, folder in folders.items())
        if len({digest_of_files(folder / "results", folder / "artifacts") for folder in folders.values()}) > 1:
            sys.exit("The two runs gave different results.")
    if arguments.json:
        print(json.dumps({"jobs_2_vs_1": round(one / two, 2)}))
    else:
        print(f"jobs_2_vs_1  one job {one:.0f} s, two jobs {two:.0f} s, ratio {one / two:.2f}x, identical results")


if __name__ == "__main__":
    main()
