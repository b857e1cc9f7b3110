"""SpaceWar: find the other planets before yours is found."""

from chatfleet.contract import Game, GameSettings


class SpaceWarSettings(GameSettings):
    """SpaceWar: find the other planets before yours is found."""


GAME = Game(name="spacewar", title="SpaceWar", settings=SpaceWarSettings)
