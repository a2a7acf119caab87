"""`nms serve`: one page and a JSON API."""
