"""Metrics, the scores of a split, and the results of a study."""
