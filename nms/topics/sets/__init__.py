"""Sets and lists of numbers."""
