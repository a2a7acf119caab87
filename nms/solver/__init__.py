"""A loaded model that answers or declines. Nothing here imports DVC or MLflow."""

from nms.solver.solver import Solution, Solver

__all__ = ["Solution", "Solver"]
