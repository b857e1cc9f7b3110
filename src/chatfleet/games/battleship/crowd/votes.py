"""Voting on a square. A vote costs the same however many came before it, and the count reads only tallies."""

from collections.abc import Generator

from chatfleet.contract import Call, Delete, DeleteAll, Effect, Effects, Put, Refusal, RoundRecord, View
from chatfleet.games.battleship.showing import Ctx, aim
from chatfleet.games.battleship.waters import Waters

LEADERS_SHOWN = 3


class Ballot(RoundRecord):
    """A viewer's latest vote, with what a sinking needs to know of those before it."""

    kind = "battleship.ballot"

    viewer: str
    turn: int
    cell: int
    order: int
    """When in its turn the latest vote was cast."""
    quarry: int
    """How many ships had been sunk by then."""
    turns: int = 1
    """How many turns they have voted in since the last of those."""
    earlier: list[tuple[int, int, int]] = []
    """The turn, cell and order of their earlier votes for squares that are burning."""

    def key(self) -> str:
        return f"{self.round} {self.viewer}"

    def tag(self) -> str:
        return f"{self.round} {self.turn} {self.cell}"

    def score(self) -> float:
        return self.order

    def votes(self) -> list[tuple[int, int, int]]:
        return [*self.earlier, (self.turn, self.cell, self.order)]


class Tally(RoundRecord):
    """The votes for one square in the open turn."""

    kind = "battleship.tally"

    cell: int
    votes: int = 0
    first: int = 0
    """The order of its earliest vote that still stands."""
    latest: int = 0

    def key(self) -> str:
        return f"{self.round} {self.cell}"

    def tag(self) -> str:
        return str(self.round)

    def score(self) -> float:
        return self.latest


def cast(call: Call, context: Ctx, round_id: int, turn: int, target: Waters) -> Generator[Effect, None, bool]:
    """Counts a vote in silence. One for no square, or for one already fired at, changes nothing and is False."""
    try:
        cell = aim(call.rest, target)
    except Refusal:
        return False
    before = context.records.get(Ballot, f"{round_id} {call.viewer.key}")
    changed = before if before and before.turn == turn else None
    if changed and changed.cell == cell:
        return False
    newest = context.records.list(Tally, tag=str(round_id), limit=1, highest_first=True)
    order = newest[0].latest + 1 if newest else 1
    ballot = Ballot(
        round=round_id, viewer=call.viewer.key, turn=turn, cell=cell, order=order, quarry=target.sunk_count()
    )
    if changed:
        ballot.turns, ballot.earlier = changed.turns, changed.earlier
    elif before:
        marks = target.marks()
        ballot.earlier = [vote for vote in before.votes() if marks.get(vote[1]) == "hit"]
        ballot.turns += before.turns if before.quarry == ballot.quarry else 0
    yield Put(ballot)
    if changed:
        yield from _uncount(context, changed)
    tally = context.records.get(Tally, f"{round_id} {cell}") or Tally(round=round_id, cell=cell)
    tally.first = tally.first if tally.votes else order
    tally.votes, tally.latest = tally.votes + 1, order
    yield Put(tally)
    return True


def strike(context: Ctx, round_id: int, turn: int, viewer: str) -> Effects:
    """Takes a viewer's votes out of the round."""
    if ballot := context.records.get(Ballot, f"{round_id} {viewer}"):
        yield Delete(ballot)
        if ballot.turn == turn:
            yield from _uncount(context, ballot)


def close(context: Ctx, round_id: int) -> Generator[Effect, None, Tally | None]:
    """Ends the vote, and returns the square that won it, if anyone voted."""
    ranked = _ranked(context, round_id)
    yield DeleteAll(Tally, tag=str(round_id))
    return ranked[0] if ranked else None


def votes_view(context: Ctx, round_id: int, target: Waters) -> View:
    heat = {target.square(tally.cell): tally.votes for tally in _ranked(context, round_id)}
    return {"heat": heat, "leaders": list(heat)[:LEADERS_SHOWN], "voters": sum(heat.values())}


def _ranked(context: Ctx, round_id: int) -> list[Tally]:
    tallies = [tally for tally in context.records.list(Tally, tag=str(round_id)) if tally.votes]
    return sorted(tallies, key=lambda tally: (-tally.votes, tally.first))


def _uncount(context: Ctx, gone: Ballot) -> Effects:
    tally = context.records.need(Tally, f"{gone.round} {gone.cell}")
    standing = context.records.list(Ballot, tag=gone.tag(), limit=1)
    tally.votes, tally.first = tally.votes - 1, standing[0].order if standing else 0
    yield Put(tally)
