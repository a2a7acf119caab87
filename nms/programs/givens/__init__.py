"""A problem's formulas and numbers as values to compute with."""
