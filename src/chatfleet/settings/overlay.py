"""The section for how the overlay looks."""

from chatfleet.contract import Section


class OverlaySettings(Section):
    """The overlay in OBS."""

    folder: str = "data/overlay"
    """Where the overlay files are installed: a full path, or one inside the home folder."""
