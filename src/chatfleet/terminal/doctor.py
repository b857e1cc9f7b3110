"""`doctor`."""

from chatfleet.terminal import Subcommands


def register(subcommands: Subcommands) -> None:
    """Adds its subcommands."""
