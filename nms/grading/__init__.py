"""Judges answers: their value, their form, and where they stand in a reply."""
