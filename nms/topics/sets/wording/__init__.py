"""Generated problems about sets and lists."""
