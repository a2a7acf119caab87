"""Text as mathematics: the question, its numbers, and its formulas as SymPy."""
