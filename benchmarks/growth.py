"""How each stage's time and memory grow when a study has ten times the problems. Takes about 20 minutes."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from nms.study import Study
from nms.workflow.project.create import create_study

# What is measured -> its stage's command line.
STAGES = {
    "parse": "parse.py",
    "graph": "graph.py",
    "split": "split.py 80",
    "embed": "embed.py 80",
    "nearest": "train.py nearest 80 0",
    "near-duplicates and grading": "evaluate.py 80",
    "one NMS epoch and answering": "train.py nms 80 0",
}


def measure(folder: Path, size: int) -> dict[str, tuple[float, float]]:
    """Each stage's CPU seconds and peak gigabytes, as a process of its own."""
    create_study(folder, "default")
    params = yaml.safe_load((folder / "params.yaml").read_text())
    params["data"]["size"], params["train"]["epochs"], params["embed"]["epochs"] = size, 1, 1
    figures = {}
    for name, command in STAGES.items():
        params["grid"]["models"], params["grid"]["tuned"] = ["nms" if "nms" in command else "nearest"], []
        (folder / "params.yaml").write_text(yaml.safe_dump(params))
        stage = subprocess.Popen([sys.executable, *f"stages/{command}".split()], cwd=folder, stdout=sys.stderr)
        _, status, usage = os.wait4(stage.pid, 0)
        if status:
            sys.exit(f"{command} failed.")
        bytes_a_unit = 1 if sys.platform == "darwin" else 1024
        figures[name] = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_a_unit / 1e9
        print(f"{size:,} problems, {name}: {figures[name][0]:.1f} s", file=sys.stderr)
    return figures


def share_of_true_neighbours(study: Study, queries: int = 1000) -> float:
    """How often the bounded search of a large bank finds the nearest problem, or one just as near."""
    # A child's peak memory starts from its parent's, so these load only after the stages are measured.
    from nms.data.neighbours import NeighbourIndex
    from nms.data.splits import read_parts

    train, test = read_parts(study, "80", "train", "test", graphs=False)
    index, sample = NeighbourIndex(train["tokens"]), test["tokens"][:queries]
    return float((index.nearest(sample)[1] == index.nearest(sample, exact=True)[1]).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=31_500, help="the smaller study's number of problems")
    parser.add_argument("--json", action="store_true", help="print {stage: ratio} and nothing else")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch, "warm-up"), 200)  # Compiles the kernels.
        small, large = (measure(Path(scratch, str(scale)), scale * arguments.size) for scale in (1, 10))
        if arguments.json:
            print(json.dumps({name: round(large[name][0] / small[name][0], 2) for name in STAGES}))
            return
        print(f"{'stage':28} {'small s':>8} {'large s':>8} {'ratio':>6} {'large GB':>9}")
        for name in STAGES:
            (before, _), (after, gigabytes) = small[name], large[name]
            print(f"{name:28} {before:8.1f} {after:8.1f} {after / before:5.1f}x {gigabytes:9.2f}")
        print(
            f"\nTrue nearest neighbours in the large study: {share_of_true_neighbours(Study(Path(scratch, '10'))):.1%}"
        )


if __name__ == "__main__":
    main()
