"""Train, compare and serve small neural solvers for maths problems."""

__version__ = "0.1.0"
