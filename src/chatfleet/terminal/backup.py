"""`backup` and `restore`."""

from chatfleet.terminal import Subcommands


def register(subcommands: Subcommands) -> None:
    """Adds its subcommands."""
