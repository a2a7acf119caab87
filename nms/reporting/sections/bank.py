"""What the study's problems are like: the NMS paper's Table 1 and Figure 3, or their kin for word problems."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nms.data.problem import Problem
from nms.data.tables import read_table, rows_of
from nms.evaluation.bank_statistics import size_of, statistics_of
from nms.reporting.plots import BLUE, MUTED, plot
from nms.reporting.results import Results

# Parsing formulas is the slow part.
MOST_PARSED = 5000
_BINS = 10
_MOST_OPERATORS = 7
_SIZE = (5.0, 2.9)


@dataclass(frozen=True)
class BankSummary:
    """`means` are over `measured` of the problems. `plots` are by their captions."""

    size: int
    measured: int
    means: dict[str, float | None]
    plots: dict[str, Markup]


def summarise_bank(results: Results) -> BankSummary:
    problems = read_table(results.study.problems)
    return _word_problems(problems) if results.has_equations else _formula_problems(problems)


def sample_of(problems: pa.Table, most: int) -> pa.Table:
    return problems.take(np.sort(np.random.default_rng(0).permutation(len(problems))[:most]))


def _formula_problems(table: pa.Table) -> BankSummary:
    problems = [Problem(**row) for row in rows_of(sample_of(table.select(["id", "text", "answer"]), MOST_PARSED))]
    sizes = [size_of(problem.text) for problem in problems]
    statistics = statistics_of(problems, sizes)
    means = {
        "Problem length": statistics.problem_length,
        "Answer length": statistics.answer_length,
        "Formulas": statistics.formula_number,
        "Formula tokens": statistics.formula_length,
        "Formula share (%)": statistics.formula_share,
    }
    lengths = np.array([size.words + size.formula_tokens for size in sizes])
    shares = 100 * np.array([size.formula_tokens for size in sizes]) / np.maximum(lengths, 1)
    drawings = {
        "Problems by length": partial(_draw_lengths, lengths),
        "Formula tokens' share of a problem, by its length": partial(_draw_shares, lengths, shares),
    }
    return BankSummary(len(table), len(problems), means, _plots(drawings))


def _word_problems(table: pa.Table) -> BankSummary:
    lengths, quantities, targets = (
        pc.list_value_length(table[column]).to_numpy() for column in ("tokens", "quantities", "target")
    )
    operators = targets[targets > 0] // 2  # Every operator takes two operands.
    means = {
        "Problem length": float(lengths.mean()),
        "Quantities": float(quantities.mean()),
        "Operators": float(operators.mean()) if len(operators) else None,
        "With a usable equation (%)": 100 * len(operators) / len(table),
    }
    drawings = {
        "Problems by length": partial(_draw_lengths, lengths),
        "Equations by their number of operators": partial(_draw_operators, operators.tolist()),
    }
    return BankSummary(len(table), len(table), means, _plots(drawings))


def _plots(drawings: Mapping[str, Callable[[Axes], None]]) -> dict[str, Markup]:
    return {caption: plot(caption, draw, _SIZE) for caption, draw in drawings.items()}


def length_bins(lengths: np.ndarray) -> tuple[np.ndarray, list[str]]:
    """Each length's bin, and each bin's lower end. The last is open, so that one long problem squeezes no others."""
    ends = MaxNLocator(_BINS, integer=True, steps=[1, 2, 5, 10]).tick_values(0, max(np.percentile(lengths, 99), 2))
    starts = [int(end) for end in ends[:-1]]
    return np.digitize(lengths, starts) - 1, [*map(str, starts[:-1]), f"{starts[-1]}+"]


def _draw_lengths(lengths: np.ndarray, axes: Axes) -> None:
    bins, labels = length_bins(lengths)
    _draw_bins(axes, labels, np.bincount(bins, minlength=len(labels)))
    axes.set_ylabel("Problems")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))


def _draw_shares(lengths: np.ndarray, shares: np.ndarray, axes: Axes) -> None:
    bins, labels = length_bins(lengths)
    counts = np.bincount(bins, minlength=len(labels))
    _draw_bins(axes, labels, np.bincount(bins, shares, len(labels)) / np.maximum(counts, 1))
    axes.axhline(shares.mean(), color=MUTED, linestyle="--", linewidth=1, label=f"all problems: {shares.mean():.0f}%")
    axes.legend(loc="upper right", borderpad=0, borderaxespad=0.3)
    axes.set(ylim=(0, 100), ylabel="Formula tokens (%)")


def _draw_bins(axes: Axes, labels: Sequence[str], heights: np.ndarray) -> None:
    places = np.arange(len(labels))
    axes.bar(places + 0.5, heights, width=0.92, color=BLUE, alpha=0.75)
    axes.set_xticks(places, labels)
    axes.set(xlim=(0, len(labels)), xlabel="Problem length (tokens)")


def _draw_operators(operators: Sequence[int], axes: Axes) -> None:
    counts = Counter(min(count, _MOST_OPERATORS) for count in operators)
    places = range(_MOST_OPERATORS + 1)
    axes.bar(places, [counts[place] for place in places], width=0.92, color=BLUE, alpha=0.75)
    axes.set_xticks(places, [*map(str, places[:-1]), f"{_MOST_OPERATORS}+"])
    axes.set(xlabel="Operators", ylabel="Problems")
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
