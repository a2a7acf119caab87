"""Generated word problems, and variants of real ones."""
