"""Simulated viewers, who play from what the overlay shows."""

from chatfleet.contract import Rehearsal
from chatfleet.games.battleship.shooters import choose_shot
from chatfleet.games.battleship.showing import Ctx
from chatfleet.games.battleship.solo.battle import Battle

_PLAYERS = 5


def demo(context: Ctx, rehearsal: Rehearsal) -> list[tuple[str, str]]:
    random, lines = rehearsal.random, []
    for viewer in rehearsal.cast[1 : 1 + _PLAYERS]:
        own = context.rounds.of(viewer, ended_too=True)
        if own is None and random.random() < 0.3:
            lines.append((viewer, "!battleship"))
        elif own and own.result is None and random.random() < 0.5:
            enemy = context.records.need(Battle, own.id).enemy
            lines.append((viewer, f"!fire {enemy.square(choose_shot('admiral', enemy.intel(), random))}"))
    return lines
