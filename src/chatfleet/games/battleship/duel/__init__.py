"""One viewer against another, for a rating."""
