"""Rewards that points can buy."""

from chatfleet.contract import Game, Section


class RewardsSettings(Section):
    """What viewers can buy with their points."""


GAME = Game(name="rewards", title="Rewards", settings=RewardsSettings)
