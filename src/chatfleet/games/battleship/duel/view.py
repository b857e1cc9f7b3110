"""A duel as everyone sees it, its players included."""

from chatfleet.chat import platform_of
from chatfleet.contract import View, clock_view
from chatfleet.games.battleship.duel.ladder import rating
from chatfleet.games.battleship.duel.state import MODE, Duel, Duellist
from chatfleet.games.battleship.showing import Ctx, waters_view


def duel_view(context: Ctx, round_id: int) -> View:
    duel = context.records.need(Duel, round_id)
    firing = not duel.placing and duel.result is None
    return {
        "round": round_id,
        "mode": MODE,
        "code": duel.code,
        "size": duel.sides[0].waters.size,
        "phase": "results" if duel.result else "playing" if firing else "placing",
        "sides": [_side_view(context, duel, side) for side in duel.sides],
        "turn": duel.turn if firing else None,
        "rated": duel.unrated is None,
        "pot": 2 * duel.stake,
        "clock": clock_view(context.timers.get("duel_clock", round_id), duel.warning_seconds if firing else ()),
        "result": duel.result,
        "winner": duel.winner,
        "rating_change": duel.rating_change,
    }


def _side_view(context: Ctx, duel: Duel, side: Duellist) -> View:
    return {
        "name": context.viewers.name(side.viewer),
        "platform": platform_of(side.viewer),
        "rating": rating(context, side.viewer),
        "ready": side.ready,
        "placed": side.placed if duel.placing else [],
        "waters": waters_view(context, side.waters, revealed=duel.result is not None),
    }
