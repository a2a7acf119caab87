"""Questions that are answered by a word or a sign."""
