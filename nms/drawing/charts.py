"""Lays out a question's curves, or an answer's set of numbers, in the units of an SVG picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator
from matplotlib.ticker import MaxNLocator

from nms.drawing.curves import Curve, X, curves_of, values_of
from nms.grading.readings.answers import readings_of
from nms.grading.values.meanings import INFINITY, MINUS_INFINITY, Meaning, Ordered, Quantity, Unordered, bare, number_of
from nms.grading.values.ranges import INTERVAL_BRACKETS
from nms.reading.question import Question

WIDTH, HEIGHT, LINE_HEIGHT = 400, 320, 80
MOST_LANDMARKS, FARTHEST = 8, 1e9
_SURVEY = np.sinh(np.linspace(-5.3, 5.3, 240)) * 2  # Fine near the origin, and out to 200.


class Stroke(NamedTuple):
    path: str
    tex: str = ""
    is_dashed: bool = False


class Dot(NamedTuple):
    x: float
    y: float
    is_open: bool = False


@dataclass(frozen=True)
class Chart:
    """Ticks are (place, label). A number line has no `y_ticks`."""

    height: int
    origin: Sequence[float]
    x_ticks: list[tuple[float, str]]
    strokes: list[Stroke]
    dots: list[Dot]
    y_ticks: list[tuple[float, str]] = field(default_factory=list)
    region: str = ""
    width: int = WIDTH


def chart_of(question: Question, answer: str) -> Chart | None:
    """`answer` may be empty."""
    meanings = [bare(reading.meaning) for reading in readings_of(answer)][:1] if answer else []
    items = [bare(item) for each in meanings for item in (each.items if isinstance(each, Unordered) else [each])]
    curves = curves_of(question)
    has_inequality = any(given.kind == "inequality" for given in question.givens)
    if has_inequality and not any(each.side and each.gap.has(X) and len(each.gap.free_symbols) > 1 for each in curves):
        curves = [each for each in curves if not each.side]
        if not curves:
            return _number_line(items)
    return _plane(curves, _marked(items, curves, question)) if curves else None


def _float(meaning: Meaning) -> float:
    if meaning in (INFINITY, MINUS_INFINITY):
        return np.inf if meaning == INFINITY else -np.inf
    number = number_of(meaning.expression) if isinstance(meaning, Quantity) else None
    return np.nan if number is None or abs(number) > FARTHEST else float(number)


def _marked(items: list[Meaning], curves: list[Curve], question: Question) -> np.ndarray:
    """(points, 2): the answer's points and roots that lie on every curve."""
    points = [[*map(_float, each.items)] for each in items if isinstance(each, Ordered) and len(each.items) == 2]
    if curves[0].height is not None and question.givens[0].tex != curves[0].tex:
        roots = np.array([*map(_float, items)])
        heights = values_of(curves[0].height, roots, roots) * (len(curves) > 1)
        points += np.column_stack([roots, heights]).tolist()
    found = np.array(points).reshape(-1, 2)
    return found[np.all([np.abs(values_of(each.gap, *found.T)) < 1e-6 for each in curves], axis=0)]


def _lines(curve: Curve, xs: np.ndarray, ys: np.ndarray) -> list[np.ndarray]:
    """Each is (points, 2), with NaN where it breaks off."""
    if curve.height is None:
        grid = values_of(curve.gap, xs[None], ys[:, None])
        lines = [np.asarray(each) for each in contour_generator(xs, ys, np.ma.masked_invalid(grid)).lines(0)]
        # A pole changes sign too.
        typical = np.nanmedian(np.abs(grid)) if lines else 0
        return [np.where((np.abs(values_of(curve.gap, *each.T)) <= typical)[:, None], each, np.nan) for each in lines]
    fine = np.interp(np.linspace(0, len(xs) - 1, 4 * len(xs)), np.arange(len(xs)), xs)
    middles = (fine[:-1] + fine[1:]) / 2
    heights, between = values_of(curve.height, fine, fine), values_of(curve.height, middles, middles)
    rise = np.diff(heights)
    is_jump = (np.abs(between - heights[:-1] - rise / 2) > 0.45 * np.abs(rise)) & (
        np.abs(rise) > 0.02 + 1e-4 * np.ptp(ys)
    )
    return [np.insert(np.column_stack([fine, heights]), np.flatnonzero(is_jump) + 1, np.nan, axis=0)]


def _landmarks(curves: list[Curve]) -> np.ndarray:
    """(points, 2): the nearest intercepts, turning points and crossings."""
    lines = {curve: _lines(curve, _SURVEY, _SURVEY) for curve in curves}
    found = [np.zeros((1, 2))]

    def note(line: np.ndarray, values: np.ndarray) -> None:
        found.append(line[: len(values) - 1][values[:-1] * values[1:] < 0])

    with np.errstate(all="ignore"):
        for line in (line for own in lines.values() for line in own):
            for coordinate in line.T:
                note(line, coordinate)
                note(line[1:], np.diff(coordinate).round(9))
        for own, other in permutations(curves, 2):
            for line in lines[own]:
                note(line, values_of(other.gap, *line.T))
    points = np.concatenate(found)
    points = points[(np.abs(points) < FARTHEST).all(axis=1)]
    return points[np.argsort(np.abs(points[:, 0]), kind="stable")[: MOST_LANDMARKS + 1]]


def _area_under(curve: Curve) -> np.ndarray:
    """(points, 2): the outline of what a definite integral measures."""
    if curve.height is None or len(curve.limits) != 2 or np.abs(curve.limits).max() > FARTHEST:
        return np.empty((0, 2))
    xs = np.linspace(*curve.limits, 120)
    outline = np.array([(xs[0], 0), *zip(xs, values_of(curve.height, xs, xs), strict=True), (xs[-1], 0)])
    return outline[np.abs(outline[:, 1]) < FARTHEST]


def _window(points: np.ndarray, is_true_to_scale: bool) -> tuple[np.ndarray, np.ndarray]:
    """Its lower left and upper right corners."""
    middle, reach = (points.min(axis=0) + points.max(axis=0)) / 2, 0.75 * np.ptp(points, axis=0)
    shape = np.array([WIDTH, HEIGHT]) / WIDTH
    reach = np.maximum(reach, (4, 2) if reach.max() < 1.5 else (2.5, 2))
    if is_true_to_scale or reach[1] < 0.3 * reach[0] < 1.5:
        reach = (reach / shape).max() * shape
    return middle - reach, middle + reach


def _ticks(low: float, high: float) -> Iterator[tuple[float, str]]:
    for value in MaxNLocator(8, steps=[1, 2, 5, 10]).tick_values(low, high):
        if low + 0.03 * (high - low) < value < high - 0.03 * (high - low):
            yield float(value), f"{round(value, 9):zg}".replace("-", "−")


def _plane(curves: list[Curve], marked: np.ndarray) -> Chart | None:
    area = _area_under(curves[0])
    low, high = _window(np.concatenate([_landmarks(curves), marked, area]), any(each.height is None for each in curves))
    xs, ys = np.linspace(low, high, 161).T

    def placed(points: np.ndarray) -> np.ndarray:
        return (np.clip((points - low) / (high - low), -20, 20) * (WIDTH, -HEIGHT) + (0, HEIGHT)).round(1)

    def path(line: np.ndarray) -> str:
        steps = pairwise([(np.nan, np.nan), *placed(line).tolist()])
        return "".join(
            f"{'L' if np.isfinite(last).all() else 'M'}{x},{y}" for last, (x, y) in steps if np.isfinite(x + y)
        )

    strokes = [Stroke("".join(map(path, _lines(each, xs, ys))), each.tex, each.is_strict) for each in curves]
    if not any(each.path for each in strokes):
        return None
    region = path(area)
    if margins := [each.side * values_of(each.gap, xs[None], ys[:, None]) for each in curves if each.side]:
        filler = contour_generator(xs, ys, np.ma.masked_invalid(np.min(margins, axis=0)), fill_type="OuterOffset")
        for points, offsets in zip(*filler.filled(0, np.inf), strict=True):
            region += "".join(f"{path(points[start:end])}Z" for start, end in pairwise(offsets))  # type: ignore[arg-type, index]
    x_ticks, y_ticks = (
        [(placed(np.full(2, value))[axis], label) for value, label in _ticks(low[axis], high[axis])] for axis in (0, 1)
    )
    dots = [Dot(*each) for each in placed(marked).tolist()]
    return Chart(HEIGHT, placed(np.zeros(2)).tolist(), x_ticks, strokes, dots, y_ticks, region)


def _number_line(items: list[Meaning]) -> Chart | None:
    intervals = [
        (*map(_float, each.items), INTERVAL_BRACKETS[each.kind])
        if isinstance(each, Ordered) and each.kind in INTERVAL_BRACKETS and len(each.items) == 2
        else (_float(each), _float(each), "[]")
        for each in items
    ]
    ends = np.array([each[:2] for each in intervals], dtype=float)
    if np.isnan(ends).any() or not any(isinstance(each, Ordered) for each in items):
        return None
    finite = ends[np.isfinite(ends)] if np.isfinite(ends).any() else np.zeros(1)
    spare, level = max(0.35 * np.ptp(finite), 1 if np.ptp(finite) else 3.5), LINE_HEIGHT / 2 - 8
    low, high = finite.min() - spare, finite.max() + spare
    places = (np.clip((ends - low) / (high - low), 0, 1) * WIDTH).round(1).tolist()
    dots = [
        Dot(place, level, bracket in "()")
        for own, brackets in zip(places, (str(each[-1]) for each in intervals), strict=True)
        for place, bracket in zip(own, brackets, strict=True)
        if 0 < place < WIDTH
    ]
    ticks = [(round((value - low) / (high - low) * WIDTH, 1), label) for value, label in _ticks(low, high)]
    stroke = Stroke("".join(f"M{start},{level}H{end}" for start, end in places))
    return Chart(LINE_HEIGHT, (0, level), ticks, [stroke], dots)
