"""Coordinate geometry in the plane: points, lines, circles and conics."""
