"""Battleship's part of the snapshot."""

from chatfleet.contract import Round, View
from chatfleet.games.battleship.showing import Ctx, sketch_waters
from chatfleet.games.battleship.solo.battle import MODE, Waiting
from chatfleet.games.battleship.solo.starting import harbour
from chatfleet.games.battleship.solo.view import battle_view

SMALL_BOARDS = 6
_QUEUE_NAMES = 5


def view(context: Ctx, viewer: str | None) -> View:
    rounds, stage = context.rounds, context.rounds.stage()
    shown = rounds.shown("battleship", limit=SMALL_BOARDS + 1)
    own = rounds.of(viewer, ended_too=True) if viewer else None
    main = next((candidate for candidate in (own, stage, *shown) if _is_solo(candidate)), None)
    spotlight = rounds.get(harbour(context).spotlight) if context.timers.get("spotlight") else None
    off_stage = [played for played in shown if played != stage][:SMALL_BOARDS]
    if spotlight and spotlight != stage and spotlight not in off_stage:
        off_stage[-1:] = [spotlight]
    waiting = context.records.list(Waiting, limit=_QUEUE_NAMES)
    return {
        "battleship": main and battle_view(context, main.id),
        "battles": [battle_view(context, played.id) | {"enlarged": played == spotlight} for played in off_stage],
        "battle_queue": {
            "length": context.records.count(Waiting),
            "names": [context.viewers.name(entry.viewer) for entry in waiting],
        },
    }


def sketch(snapshot: View) -> str | None:
    battle = snapshot["battleship"]
    if battle is None:
        return None
    own, enemy = (sketch_waters(battle["size"], battle[side]) for side in ("own", "enemy"))
    title = f"{'Your fleet':<{len(own[0])}}    Enemy waters"
    return "\n".join([title, *(f"{left}    {right}" for left, right in zip(own, enemy, strict=True))])


def _is_solo(played: Round | None) -> bool:
    return played is not None and (played.game, played.mode) == ("battleship", MODE)
