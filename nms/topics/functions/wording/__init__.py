"""Generated problems about functions."""
