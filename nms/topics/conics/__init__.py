"""Programs for conic sections and coordinate geometry. See docs/conics.md."""
