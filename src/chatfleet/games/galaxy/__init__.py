"""Galaxy: a slow space game that runs for months."""

from chatfleet.contract import Game, GameSettings


class GalaxySettings(GameSettings):
    """Galaxy: a slow space game that runs for months."""

    enabled: bool = False
    """Whether it is on."""


GAME = Game(name="galaxy", title="Galaxy", settings=GalaxySettings)
