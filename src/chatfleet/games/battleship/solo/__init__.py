"""One viewer against the Admiral."""
