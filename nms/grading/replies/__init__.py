"""Finds the final answer in a reply or a worked solution."""
