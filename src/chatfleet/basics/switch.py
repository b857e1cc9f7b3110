"""Closing and opening new rounds."""

from typing import Any

from chatfleet.chat import parse_switch
from chatfleet.contract import Call, CloseGames, Context, Effects, Refusal, Say, Text


def games(call: Call, context: Context[Any]) -> Effects:
    wanted = parse_switch(call.word(0))
    if wanted is not None:
        yield CloseGames(not wanted)
    elif call.rest:
        raise Refusal("common.on_or_off")
    yield Say(Text("basics.games.closed" if context.rounds.closed() else "basics.games.open"))
