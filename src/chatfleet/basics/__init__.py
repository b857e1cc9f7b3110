"""The commands that serve every game: always on, with the general prefix."""

from chatfleet.basics import switch
from chatfleet.chat import Rank
from chatfleet.contract import Command, Game, Section


class BasicsSettings(Section):
    """Commands that serve every game."""


GAME = Game(
    name="basics",
    title="Basics",
    settings=BasicsSettings,
    commands=[Command("games", switch.games, "on|off", rank=Rank.MODERATOR)],
)
