"""The words of a word problem: tokens, dependency parses and quantity cells."""
