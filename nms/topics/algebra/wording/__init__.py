"""Generated problems of algebra."""
