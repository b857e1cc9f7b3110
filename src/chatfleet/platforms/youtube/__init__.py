"""YouTube: its own chat page for reading, the Data API for everything else and as a stand-in."""
