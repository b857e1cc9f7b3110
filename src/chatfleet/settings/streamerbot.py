"""The section for the Streamer.bot bridge."""

from chatfleet.contract import Section


class StreamerbotSettings(Section):
    """The optional bridge to Streamer.bot."""

    enabled: bool = False
    """Whether to connect to Streamer.bot."""
