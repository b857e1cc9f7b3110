"""Minesweeper, for the whole chat."""

from chatfleet.contract import Game, GameSettings


class MinesweeperSettings(GameSettings):
    """Minesweeper, for the whole chat."""


GAME = Game(name="minesweeper", title="Minesweeper", settings=MinesweeperSettings)
