"""How the time and memory of `nms check` grow with the bank: `python benchmarks/checking.py 5000 50000`.

The problems and the measure of memory are those of `serving.py`.
"""

import csv
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil
from serving import megabytes, varied_exercises


def measured(size: int, folder: Path) -> tuple[float, int]:
    """Seconds, and megabytes at the peak."""
    with (bank := folder / f"{size}.csv").open("w", encoding="utf-8", newline="") as file:
        rows = ((each.text, each.answer) for each in islice(varied_exercises(), size))
        csv.writer(file).writerows([("question", "answer"), *rows])
    command = [
        sys.executable,
        "-c",
        "from nms.cli import main; main()",
        "check",
        bank,
        "--out",
        bank.with_suffix(".xlsx"),
    ]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as check:
        while check.poll() is None:
            peak = max(peak, megabytes(check))
            time.sleep(1)
    assert check.returncode == 0
    return time.perf_counter() - start, peak


def main() -> None:
    first = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for size in map(int, sys.argv[1:]):
            seconds, peak = measured(size, Path(folder))
            first = first or seconds / size
            print(
                f"{size:,} problems: {seconds:.0f} s, {seconds / size / first:.2f} times the first for each, {peak} MB"
            )


if __name__ == "__main__":
    main()
