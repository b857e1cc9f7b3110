"""The section for click to play."""

from chatfleet.contract import Section


class HeatSettings(Section):
    """Click to play, through the Heat extension on Twitch."""

    enabled: bool = False
    """Whether viewers can click a square on the video instead of typing it."""
