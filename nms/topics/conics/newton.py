"""Finds figures that fit, by Gauss-Newton from many starts at once.

A state is a column: the unknowns, and then the choices, each 1 or -1. The starts are seeded, so results repeat.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nms.programs.work import spend
from nms.topics.conics.figure import ROUNDING, Figure
from nms.topics.conics.scalars import Floats, Scalar

Mask = NDArray[np.bool_]

DRAWS, STARTS = 1200, 96
CLEAR = 1e-4  # By how much a solution meets each strict condition. Any closer, and it is a degenerate figure.
FAR = 9.0  # Sizes are exponential in the unknowns, so this is a length of thousands.
_NUDGE, _LONGEST_STEP = 1e-7, 1.0
_FLAT = 1e-2  # Keeps an equation that always holds from having its rounding errors magnified.


class Solver:
    def __init__(self, figure: Figure, outputs: Sequence[Scalar]) -> None:
        inputs = [*figure.unknowns, *figure.choices.values()]
        self.size, self.choices, self.has_equations = len(figure.unknowns), len(figure.choices), bool(figure.equations)
        self.signs = np.array([sign for _, sign in figure.conditions], dtype=str)
        self.random = np.random.default_rng(0)
        self._residuals = figure.tape.compiled(inputs, figure.equations)
        self._measured = figure.tape.compiled(inputs, [*(value for value, _ in figure.conditions), *outputs])

    def measure(self, states: Floats) -> tuple[Floats, Floats]:
        """(conditions, states) and (outputs, states)"""
        values = self._measured(states)
        return values[: len(self.signs)], values[len(self.signs) :]

    def met(self, conditions: Floats, margin: float) -> Mask:
        signs = self.signs[:, None]
        sizes = np.where(signs == "!=", abs(conditions), conditions)
        return (sizes > np.where(signs == ">=", -ROUNDING, margin)) & (sizes < np.inf)

    def solutions(self, starts: int = STARTS) -> Floats:
        """Starts that meet the most conditions are tried. If few lead anywhere, as many again are drawn more widely."""
        found = self._solutions(starts, 1.2)
        return found if found.shape[1] >= 6 else np.hstack([found, self._solutions(2 * starts, 2.2)])

    def _solutions(self, starts: int, spread: float) -> Floats:
        spend(100)
        unknowns = self.random.normal(0, spread, (self.size, DRAWS)) * self.random.choice([0.6, 1, 1.7], DRAWS)
        states = np.vstack([unknowns, self.random.choice([-1.0, 1.0], (self.choices, DRAWS))])
        if self.has_equations:
            states = states[:, np.isfinite(self._residuals(states)).all(axis=0)]
            failures = (~self.met(self.measure(states)[0], CLEAR)).sum(axis=0)
            failures[: starts // 4] = 0  # The way to a solution may lead from outside the conditions.
            states, is_solved = self.settle(states[:, np.argsort(failures, kind="stable")[:starts]])
            states = states[:, is_solved]
        conditions, outputs = self.measure(states)
        return states[:, self.met(conditions, CLEAR).all(axis=0) & (abs(outputs) < 1e7).all(axis=0)]

    def settle(self, states: Floats, steps: int = 40, far: float = FAR) -> tuple[Floats, Mask]:
        """Each state moved to a solution nearby, and whether it reached one."""
        size, states = self.size, states.copy()
        if not self.has_equations or not size:
            return states, np.asarray((abs(self._residuals(states)) < ROUNDING).all(axis=0))
        errors, last = np.full(states.shape[1], np.inf), states[:size].copy()
        active = np.arange(states.shape[1])
        nudges = _NUDGE * np.eye(len(states), size + 1, 1)[:, :, None] * (np.arange(len(states)) < size)[:, None, None]
        for step in range(steps):
            if not len(active):
                break
            spend(15 + len(active) * size // 12)
            values = self._residuals((states[:, None, active] + nudges).reshape(len(states), -1))
            move, error = _step(values.reshape(-1, size + 1, len(active)))
            is_lost = ~np.isfinite(error)
            here = states[:size, active]
            errors[active] = np.where(is_lost, np.inf, error)
            states[:size, active] = np.where(is_lost, (here + last[:, active]) / 2, here + move * (error > 1e-14))
            last[:, active] = np.where(is_lost, last[:, active], here)
            hopeless = np.inf if step < 14 else 1e-3 if step < 24 else 1e-6
            active = active[~(error < 1e-13) & (errors[active] <= hopeless) & (abs(here) < far).all(axis=0)]
        return states, (errors < ROUNDING) & (abs(states[:size]) < far).all(axis=0)


def _step(values: Floats) -> tuple[Floats, Floats]:
    """(equations, 1 + unknowns, states) -> a damped step (unknowns, states), and how far each is from a solution."""
    slopes = (values[:, 1:] - values[:, :1]) / _NUDGE
    weights = 1 / (np.sqrt((slopes * slopes).sum(axis=1)) + _FLAT)
    residuals = values[:, 0] * weights
    error = np.where(np.isfinite(slopes).all(axis=(0, 1)), np.sqrt((residuals * residuals).sum(axis=0)), np.nan)
    is_finite = np.isfinite(error)
    jacobians = np.where(is_finite, slopes * weights[:, None], 0).transpose(2, 1, 0)
    damping = np.where(is_finite, 1e-13 + 0.05 * np.minimum(error * error, 1), 1)
    normal = jacobians @ jacobians.transpose(0, 2, 1) + damping[:, None, None] * np.eye(slopes.shape[1])
    move = -np.linalg.solve(normal, jacobians @ np.where(is_finite, residuals, 0).T[:, :, None])[:, :, 0].T
    return move / np.maximum(1, np.sqrt((move * move).sum(axis=0)) / _LONGEST_STEP), error
