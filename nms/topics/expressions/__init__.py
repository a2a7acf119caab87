"""Expressions and polynomials, and the forms that they are written in."""
