"""Problems a second of two versions of NMS, once loaded, on the same exercises.

python benchmarks/solving.py BANK OLD_CHECKOUT OLD_MODEL NEW_CHECKOUT NEW_MODEL
"""

import argparse
import json
import os
import random
import subprocess
import sys
from pathlib import Path

from nms.data.files import read_problems

WARM_UP = 60  # Enough to start a worker on each core.
_TIMED = """
import json, sys, time, nms
warm_up, texts = json.load(sys.stdin)
solver = nms.load(sys.argv[1])
solver.solve(warm_up)
start = time.perf_counter()
solver.solve(texts)
print(len(texts) / (time.perf_counter() - start))
"""


def rate(checkout: Path, model: Path, texts: list[str]) -> float:
    command = [sys.executable, "-P", "-c", _TIMED, str(model)]
    given, settings = json.dumps([texts[:WARM_UP], texts[WARM_UP:]]), os.environ | {"PYTHONPATH": str(checkout)}
    return float(subprocess.check_output(command, input=given, text=True, env=settings))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("bank", "old_checkout", "old_model", "new_checkout", "new_model"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--sample", type=int, default=300)
    options = parser.parse_args()
    texts = random.Random(0).sample([each.text for each in read_problems(options.bank)], WARM_UP + options.sample)
    old = rate(options.old_checkout, options.old_model, texts)
    new = rate(options.new_checkout, options.new_model, texts)
    print(f"old {old:.1f} a second, new {new:.1f}: {new / old:.1f} times")


if __name__ == "__main__":
    main()
