"""Functions of a real variable."""
