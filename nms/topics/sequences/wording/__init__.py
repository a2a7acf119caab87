"""Generated problems about sequences."""
