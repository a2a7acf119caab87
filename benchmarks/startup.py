"""The wall time of one `nms solve`, against that of importing torch and SymPy, in turns.

python benchmarks/startup.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROUNDS = 9
IMPORTING = [sys.executable, "-c", "import torch, sympy"]
SOLVING = [str(Path(sys.executable).with_name("nms")), "solve", "Factor 2x^3-18x."]


def seconds(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        pairs = [(seconds(SOLVING, folder), seconds(IMPORTING, folder)) for _ in range(ROUNDS)]
    ratios = sorted(solving / importing for solving, importing in pairs)
    solving, importing = map(median, zip(*pairs, strict=True))
    print(f"nms solve {solving:.2f} s, the imports {importing:.2f} s")
    print(f"ratio {median(ratios):.2f} (median of {ROUNDS}, from {ratios[0]:.2f} to {ratios[-1]:.2f})")


if __name__ == "__main__":
    main()
