"""Sends each command to the battle that it is meant for."""

from chatfleet.chat import parse_switch
from chatfleet.contract import (
    Ask,
    Banned,
    Call,
    ChangeSetting,
    Effects,
    Erased,
    Outcome,
    Refusal,
    Say,
    Stop,
    Text,
    find_viewer,
)
from chatfleet.games.battleship.showing import Ctx
from chatfleet.games.battleship.solo import fighting, starting
from chatfleet.games.battleship.solo.battle import Battle, Waiting


def fire(call: Call, context: Ctx) -> Effects:
    yield from fighting.fire(call, context, _own_battle(call, context))


def fleet(call: Call, context: Ctx) -> Effects:
    yield from starting.redeploy(context, _own_battle(call, context))


def board(call: Call, context: Ctx) -> Effects:
    yield from fighting.show_board(context, _own_battle(call, context))


def leave(call: Call, context: Ctx) -> Effects:
    """Silent for anyone else, since queue and song bots have a !leave too."""
    if own := context.rounds.of(call.viewer.key):
        yield from fighting.abandon(context, context.records.need(Battle, own.id))
    elif context.records.get(Waiting, call.viewer.key):
        yield from starting.leave_queue(context, call.viewer.key)
        yield Say(Text("battleship.queue.left"))


def stop_battle(call: Call, context: Ctx) -> Effects:
    if call.rest:
        played = context.rounds.of(find_viewer(context, call, call.word(0)).key)
    else:
        candidates = (context.rounds.stage(), *context.rounds.shown("battleship"))
        played = next((r for r in candidates if r and r.game == "battleship" and r.result is None), None)
    if played is None or played.game != "battleship":
        raise Refusal("battleship.refusal.nothing_to_stop")
    yield from stop(Stop(played.id, "moderator"), context)


def stop(event: Stop, context: Ctx) -> Effects:
    yield from fighting.stop(context, context.records.need(Battle, event.round))


def free_game(call: Call, context: Ctx) -> Effects:
    if not call.rest:
        yield _free_game_is(context.settings.free_game)
    elif (wanted := parse_switch(call.word(0))) is None:
        raise Refusal("common.on_or_off")
    else:
        yield Ask(ChangeSetting(key="free_game", value=wanted), "free_game", {"on": wanted})


def free_game_saved(outcome: Outcome, _context: Ctx) -> Effects:
    if outcome.status != "ok":
        raise Refusal("common.not_saved")
    yield _free_game_is(outcome.data["on"])


def viewer_gone(notice: Banned | Erased, context: Ctx) -> Effects:
    yield from starting.leave_queue(context, notice.viewer)


def _free_game_is(on: bool) -> Say:
    return Say(Text("battleship.free_game.on" if on else "battleship.free_game.off"))


def _own_battle(call: Call, context: Ctx) -> Battle:
    own = context.rounds.of(call.viewer.key)
    if own is None:
        queued = context.records.get(Waiting, call.viewer.key)
        raise Refusal("battleship.queue.not_yet" if queued else "battleship.refusal.no_battle")
    return context.records.need(Battle, own.id)
