"""Text to graph over whole public sets, on one core: formulas a second, and the share that become a full tree."""

import time

from nms.data.public import PUBLIC_SETS
from nms.tex import graph
from nms.tex.segments import find_formulas
from nms.tex.tree import parse_formula


def main() -> None:
    # Real banks repeat their formulas, and the figure should not owe anything to that.
    setattr(graph, "parse_formula", parse_formula.__wrapped__)  # noqa: B010
    print(f"{'set':10} {'formulas':>9} {'a second':>9} {'full tree':>10}")
    for name in ("conic10k", "math"):
        texts = [problem.text for problem in PUBLIC_SETS[name]().problems]
        start = time.process_time()
        count = sum(len(graph.formula_graph(text).sizes) for text in texts)
        seconds = time.process_time() - start
        full = sum(parse_formula(formula).is_expression for text in texts for formula in find_formulas(text))
        print(f"{name:10} {count:9,} {count / seconds:9,.0f} {full / count:10.2%}")


if __name__ == "__main__":
    main()
