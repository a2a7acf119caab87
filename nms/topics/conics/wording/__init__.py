"""Generated problems of coordinate geometry."""
