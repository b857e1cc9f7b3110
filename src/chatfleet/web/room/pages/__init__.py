"""Each module has the routes of one page."""
