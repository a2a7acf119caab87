"""Text to words and formulas, formulas to operator trees, trees to a formula graph."""
