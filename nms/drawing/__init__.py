"""A formula graph as lines of text, and as a picture. Only `picture` and `fonts` import matplotlib."""
