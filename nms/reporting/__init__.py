"""A study's report: one HTML page, and the table as LaTeX."""
