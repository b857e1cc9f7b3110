"""The sections for Streamer.bot and backups."""

from chatfleet.contract import Section


class StreamerbotSettings(Section):
    """The optional bridge to Streamer.bot."""

    enabled: bool = False
    """Whether to connect to Streamer.bot."""


class BackupSettings(Section):
    """Automatic backups."""
