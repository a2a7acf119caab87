"""Operator trees as mathematics."""
