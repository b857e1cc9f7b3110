"""The streamer's data as files: imports, exports and backups."""
