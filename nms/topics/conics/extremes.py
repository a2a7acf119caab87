"""The least and greatest values of a figure's first output, and all the values between, by climbing from samples."""

from typing import NamedTuple

import numpy as np

from nms.programs.work import spend
from nms.topics.conics.newton import Mask, Solver
from nms.topics.conics.scalars import Floats

ROUNDS = 60
_EDGE = 1e-7  # How near a climb may come to breaking a strict condition.
_ROOMY = 3e-3  # A figure that meets its conditions by less than this is on its way to a limit.
_FAR, _ENDLESS = 18.0, 800.0


class End(NamedTuple):
    value: float
    is_reached: bool


def climb(solver: Solver, states: Floats, senses: Floats, walls: Floats) -> tuple[Floats, list[End]]:
    """From each state, raise `sense` times the output by a random search whose steps adapt.

    A climber crosses none of the `walls`, which are values, and no condition that something is not zero.
    """
    size, count = solver.size, states.shape[1]
    brood = 24 if solver.has_equations else 96
    sides, heights, is_roomy = _survey(solver, states, walls)
    states, heights = states.copy(), heights * senses
    roomy_heights = np.where(is_roomy, heights, -np.inf)
    strides, drifts = np.full(count, 0.3), np.zeros((size, count))
    for _ in range(ROUNDS if size else 0):
        if not len(active := np.flatnonzero(strides > 2e-8)):
            break
        spend(25 + len(active) * brood // 12)
        parents, rows = np.repeat(active, brood), np.arange(len(active))
        moves = solver.random.normal(size=(size, len(parents))) * strides[parents]
        moves[:, ::3] = moves[:, ::3] * 0.1 + drifts[:, parents[::3]] * 2  # Some go on the way that it has been going.
        children = states[:, parents]
        children[:size] = np.clip(
            children[:size] + moves * 10 ** solver.random.uniform(-1.7, 0.5, len(parents)), -_FAR, _FAR
        )
        children, is_solved = solver.settle(children, 6, _FAR + 1)
        own_sides, values, is_roomy = _survey(solver, children, walls)
        is_valid = is_solved & (own_sides == sides[:, parents]).all(axis=0) & np.isfinite(values)
        scores = np.where(is_valid, values * senses[parents], -np.inf).reshape(-1, brood)
        roomy = np.where(is_roomy.reshape(-1, brood), scores, -np.inf).max(axis=1)
        roomy_heights[active] = np.maximum(roomy_heights[active], roomy)
        best = scores.argmax(axis=1)
        is_higher = scores[rows, best] > heights[active] + 1e-13 * (1 + abs(heights[active]))
        risen, chosen = active[is_higher], children[:, (rows * brood + best)[is_higher]]
        step = chosen[:size] - states[:size, risen]
        states[:, risen], heights[risen] = chosen, scores[rows, best][is_higher]
        drifts[:, risen] = drifts[:, risen] / 2 + step
        drifts[:, active[~is_higher]] /= 8
        strides[active] *= np.where(is_higher, 0.4, 0.1)
        strides[risen] = np.clip(np.sqrt((step * step).sum(axis=0)), strides[risen], 1)
        strides[heights > 100 * _ENDLESS] = 0
    is_reached = heights - roomy_heights < 3e-8 * (1 + abs(heights))
    values = np.where((heights > _ENDLESS) & ~is_reached | (strides == 0), np.inf, heights) * senses
    return states, [End(float(value), bool(each)) for value, each in zip(values, is_reached, strict=True)]


def _survey(solver: Solver, states: Floats, walls: Floats) -> tuple[Mask, Floats, Mask]:
    """Each state's side of every divide, its output if it meets the conditions, and whether it does so with room."""
    conditions, (values, *_) = solver.measure(states)
    sides = np.vstack([conditions[solver.signs == "!="] > 0, values > walls[:, None]])
    is_roomy = solver.met(conditions, _ROOMY)[solver.signs != "apart"].all(axis=0)
    is_roomy &= (abs(states[: solver.size]) < 4.5).all(axis=0)
    return sides, np.where(solver.met(conditions, _EDGE).all(axis=0), values, np.nan), is_roomy


def extreme(solver: Solver, samples: Floats, sense: int) -> tuple[Floats, End]:
    """The best of a few climbs, from the best samples that lie apart."""
    order = np.argsort(-sense * solver.measure(samples)[1][0], kind="stable")[:200]
    starts = [order[0]]
    for each in order:
        if len(starts) < 3 and (abs(samples[:, starts] - samples[:, [each]]).max(axis=0, initial=0) > 0.5).all():
            starts.append(each)
    states, ends = climb(solver, samples[:, starts], np.full(len(starts), float(sense)), np.empty(0))
    best = max(range(len(ends)), key=lambda each: sense * ends[each].value)
    tied = [abs(end.value - ends[best].value) < 1e-9 for end in ends]
    return states[:, tied], ends[best]


def intervals(solver: Solver, samples: Floats) -> list[tuple[End, End]]:
    """Samples are grouped by what may divide them, and each group's ends are climbed to, unless another covers them."""
    values = solver.measure(samples)[1][0]
    angles = np.sort(np.arctan(values))
    widest = np.argsort(-np.diff(angles))[:2]
    widest = widest[np.diff(angles)[widest] > 0.08 * (angles[-1] - angles[0])]
    walls = np.append(np.tan((angles[widest] + angles[widest + 1]) / 2), 0)  # Zero is often a gap of one point.
    labels = np.unique(_survey(solver, samples, walls)[0], axis=1, return_inverse=True)[1].ravel()
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    tips = np.array([[group[values[group].argmin()], group[values[group].argmax()]] for group in groups])
    spans, tips = values[tips], tips.ravel()
    is_open = ~((spans[:, :1] < values[tips]) & (values[tips] < spans[:, 1:])).any(axis=0)
    senses = np.tile([-1.0, 1.0], len(groups))
    states, reached = climb(solver, samples[:, tips[is_open]], senses[is_open], walls)
    if (is_stuck := np.array([(abs(walls[:-1] - end.value) < 1e-3).any() for end in reached])).any():
        further = iter(climb(solver, states[:, is_stuck], senses[is_open][is_stuck], walls[-1:])[1])  # It was no gap.
        reached = [next(further) if stuck else end for end, stuck in zip(reached, is_stuck, strict=True)]
    climbed = iter(reached)
    ends = [next(climbed) if each else End(float(values[tip]), True) for tip, each in zip(tips, is_open, strict=True)]
    return _joined(sorted(zip(ends[::2], ends[1::2], strict=True)))


def _joined(pieces: list[tuple[End, End]]) -> list[tuple[End, End]]:
    joined = pieces[:1]
    for low, high in pieces[1:]:
        first, last = joined[-1]
        gap = (low.value - last.value) / (1 + abs(low.value)) if np.isfinite(low.value) else -1
        is_bridged = low.is_reached or last.is_reached
        if gap < -1e-3 or (gap < 1e-3 and is_bridged):
            joined[-1] = (_outer(first, low, -1), _outer(last, high, 1))
        else:
            joined.append((low, high))
    return joined


def _outer(first: End, second: End, sense: int) -> End:
    return max(first, second, key=lambda end: sense * end.value + 1e-6 * end.is_reached)
