"""Generated problems of trigonometry."""
