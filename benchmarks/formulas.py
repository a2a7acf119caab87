"""Text to graph over whole public sets, on one core: speed, the shares that parse, and the largest problems.

Exits with status 1 if a problem is refused or under 99.5% of a set's formulas parse.
"""

import sys
import time

from nms.data.sources import PUBLIC_SETS
from nms.tex import graph
from nms.tex.limits import fault_in_text, nesting
from nms.tex.segments import find_formulas
from nms.tex.tree import is_parsed, parse_formula

MIN_PARSED = 0.995


def measure(name: str) -> bool:
    """Print a set's row, and say whether it is good enough."""
    every_text = [problem.text for problem in PUBLIC_SETS[name]().problems]
    texts = [text for text in every_text if not fault_in_text(text)]
    start = time.process_time()
    count = sum(len(graph.formula_graph(text).sizes) for text in texts)
    speed = count / (time.process_time() - start)
    formulas = [formula for text in texts for formula in find_formulas(text, bare=True)]
    trees = list(map(parse_formula, formulas))
    parsed, full = sum(map(is_parsed, trees)) / count, sum(tree.is_expression for tree in trees) / count
    lost = len(every_text) - len(texts)
    print(
        f"{name}: {len(every_text):,} problems, {lost} lost, {count:,} formulas, {speed:,.0f} a second,"
        f" {parsed:.2%} parsed, {full:.2%} full trees; longest text {max(map(len, texts)):,},"
        f" longest formula {max(map(len, formulas)):,}, deepest nesting {max(map(nesting, formulas))}"
    )
    return not lost and parsed >= MIN_PARSED


def main() -> None:
    # Real banks repeat their formulas, and the speed should not owe anything to that.
    setattr(graph, "parse_formula", parse_formula.__wrapped__)  # noqa: B010
    verdicts = [measure(name) for name in ("conic10k", "math")]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
