"""The streamer's settings and messages: the model, loading, saving and following changes."""
