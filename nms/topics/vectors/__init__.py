"""Vectors, matrices and complex numbers."""
