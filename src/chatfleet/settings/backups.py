"""The section for backups."""

from chatfleet.contract import Section


class BackupSettings(Section):
    """Automatic backups."""
