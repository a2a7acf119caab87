"""A word problem's equation: read, written in prefix order, and solved."""
