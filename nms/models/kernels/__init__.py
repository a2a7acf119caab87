"""Recurrences and their gradients in Numba, for the CPU. Each has a twin in plain torch, which tests compare."""
