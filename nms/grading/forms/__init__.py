"""How an answer is written, and how its question wants it written."""
