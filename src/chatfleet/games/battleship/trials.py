"""Simulated battles, for the benchmark and for telling a streamer the odds."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean

from chatfleet.games.battleship.settings import BattleshipSettings
from chatfleet.games.battleship.shooters import Intel, Level, choose_shot
from chatfleet.games.battleship.waters import Hull, Waters

Sinkings = list[tuple[int, int]]
"""The shot on which each ship sank, with its value."""

_ODDS_GAMES = 300
_TYPICAL_PLAYER: Level = "captain"


def clear_board(size: int, fleet: Sequence[Hull], shoot: Callable[[Intel], int], random: Random) -> Sinkings:
    waters = Waters.deploy(size, fleet, random)
    sinkings: Sinkings = []
    while len(sinkings) < len(fleet):
        if sunk := waters.fire(shoot(waters.intel()))[1]:
            sinkings.append((len(waters.shots), sunk.value))
    return sinkings


@lru_cache(maxsize=16)
def _trials(size: int, lengths: tuple[int, ...], level: Level, blunder_percent: int, seed: int) -> list[Sinkings]:
    """Each ship's value is its place in the fleet, so that new values need no new games."""
    random = Random(seed)
    fleet = [Hull(kind="", length=length, colour="", value=place) for place, length in enumerate(lengths)]

    def shoot(intel: Intel) -> int:
        return choose_shot(level, intel, random, blunder_percent)

    return [clear_board(size, fleet, shoot, random) for _ in range(_ODDS_GAMES)]


def odds(settings: BattleshipSettings) -> tuple[float, float]:
    """A typical player's chance of winning, and their mean net points a battle."""
    size, fleet = settings.board()

    def games(level: Level, blunder_percent: int, seed: int) -> list[Sinkings]:
        trials = _trials(size, tuple(hull.length for hull in fleet), level, blunder_percent, seed)
        return [[(shot, fleet[place].value) for shot, place in game] for game in trials]

    players, admirals = games(_TYPICAL_PLAYER, 0, seed=1), games(settings.level, settings.blunder_percent, seed=2)
    wins, nets = [], []
    for shift in range(20):
        for player, admiral in zip(players, admirals[shift:] + admirals[:shift], strict=True):
            won, turns = player[-1][0] <= admiral[-1][0], min(player[-1][0], admiral[-1][0])
            gained = sum(value for shot, value in player if shot <= turns) + won * settings.win_bonus
            wins.append(won)
            nets.append(gained - sum(value for shot, value in admiral if shot <= turns - won))
    return fmean(wins), fmean(nets)


def describe(settings: BattleshipSettings, delay: int) -> list[str]:
    size, fleet = settings.board()
    warnings = sorted({left for left in settings.warning_seconds if left < settings.turn_seconds}, reverse=True)
    clocks = f"{settings.deploy_seconds} s to open fire, then {settings.turn_seconds} s a turn"
    if warnings:
        clocks += f", with {'warnings' if warnings[1:] else 'a warning'} at {_and(warnings)} s left"
    chance, net = odds(settings)
    outlook = f"A typical player wins about {chance:.0%} of battles against the {settings.level.replace('_', ' ')}"
    gain = (
        f"{'gains' if net > 0 else 'loses'} about {abs(net):.0f} points" if abs(net) >= 1.5 else "nets about 0 points"
    )
    stakes = f"Ships are worth {_and([hull.value for hull in fleet])} points."
    return [
        f"The board is {size}×{size}, with ships of {_and([hull.length for hull in fleet])} squares.",
        f"{clocks}." + (f" Each clock gets {delay} s more for the stream delay." if delay else ""),
        "No points move: this is a free game." if settings.free_game else stakes,
        f"{outlook}." if settings.free_game else f"{outlook}, and {gain} a battle.",
    ]


def _and(numbers: Sequence[int]) -> str:
    *first, last = map(str, numbers)
    return f"{', '.join(first)} and {last}" if first else last
