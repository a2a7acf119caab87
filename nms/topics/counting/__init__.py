"""Counting and probability."""
