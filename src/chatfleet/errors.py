class UserError(Exception):
    """Something the streamer can put right. It is shown as one message, never as a traceback."""
