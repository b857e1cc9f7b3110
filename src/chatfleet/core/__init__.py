"""The engine: it runs the games' pure rules against SQLite, one atomic event at a time."""
