"""When chat digs faster than anyone can follow, digs become votes."""

from collections.abc import Generator

from chatfleet.contract import (
    Delete,
    DeleteAll,
    Effect,
    Effects,
    Put,
    RoundRecord,
    Say,
    SetTimer,
    Text,
    Weight,
    seconds_left,
)
from chatfleet.games.minesweeper.field import Field, ViewerRecord, digger_of
from chatfleet.games.minesweeper.settings import RATE_SECONDS, Ctx

SQUARES_PER_VOTE = 3
_MOST_BALLOTS = 10**9


class Pace(RoundRecord):
    kind = "minesweeper.pace"

    digs: list[float] = []
    """When the latest digs came: at most one more than the limit."""
    voting: bool = False
    ballots: int = 0


class Ballot(ViewerRecord):
    kind = "minesweeper.ballot"

    square: int
    order: int

    def tag(self) -> str:
        return f"{self.round}:{self.square}"

    def score(self) -> float:
        return self.order


class Tally(RoundRecord):
    kind = "minesweeper.tally"

    square: int
    votes: int = 0
    first_ballot: int

    def key(self) -> str:
        return f"{self.round}:{self.square}"

    def tag(self) -> str:
        return str(self.round)

    def score(self) -> float:
        """A tie goes to the square that was proposed first."""
        return self.votes - self.first_ballot / _MOST_BALLOTS


def is_busy(context: Ctx, field: Field, viewer: str) -> Generator[Effect, None, bool]:
    """Counts a dig toward the rate, and says whether it is a vote. One viewer cannot force a vote by spamming."""
    limit = field.rules.vote_above_digs
    if not limit:
        return False
    pace, digger = _pace(context, field), digger_of(context, field, viewer)
    pace.digs = [at for at in pace.digs if seconds_left(at, RATE_SECONDS, context.now)]
    if not seconds_left(digger.counted_at, 1, context.now):
        pace.digs, digger.counted_at = [*pace.digs[-limit:], context.now], context.now
        yield Put(digger)
    busy = len(pace.digs) > limit or context.timers.get("vote", field.round) is not None
    if busy != pace.voting:
        pace.voting = busy
        yield Say(Text("minesweeper.vote.on" if busy else "minesweeper.vote.off"), Weight.WARNING, field.round)
    yield Put(pace)
    return busy


def cast(context: Ctx, field: Field, viewer: str, square: int) -> Effects:
    """A viewer's later vote replaces their earlier one."""
    earlier = Ballot.find(context, field.round, viewer)
    if earlier and earlier.square == square:
        return
    yield from withdraw(context, field, viewer)
    pace = _pace(context, field)
    pace.ballots += 1
    tally = context.records.get(Tally, f"{field.round}:{square}")
    tally = tally or Tally(round=field.round, square=square, first_ballot=pace.ballots)
    tally.votes += 1
    yield Put(pace)
    yield Put(tally)
    yield Put(Ballot(round=field.round, viewer=viewer, square=square, order=pace.ballots))
    if not context.timers.get("vote", field.round):
        yield SetTimer("vote", field.rules.vote_seconds, field.round)


def withdraw(context: Ctx, field: Field, viewer: str) -> Effects:
    if ballot := Ballot.find(context, field.round, viewer):
        tally = context.records.need(Tally, f"{field.round}:{ballot.square}")
        tally.votes -= 1
        yield Put(tally) if tally.votes else Delete(tally)
        yield Delete(ballot)


def leaders(context: Ctx, field: Field, limit: int) -> list[Tally]:
    return list(context.records.list(Tally, tag=str(field.round), limit=limit, highest_first=True))


def winners(context: Ctx, field: Field) -> list[int]:
    """The leading square, and the next ones if they have over half of its votes."""
    best = leaders(context, field, SQUARES_PER_VOTE)
    return [tally.square for tally in best if 2 * tally.votes > best[0].votes]


def voters(context: Ctx, field: Field, square: int) -> list[str]:
    return [ballot.viewer for ballot in context.records.list(Ballot, tag=f"{field.round}:{square}")]


def discard() -> Effects:
    yield DeleteAll(Ballot)
    yield DeleteAll(Tally)


def _pace(context: Ctx, field: Field) -> Pace:
    return context.records.get(Pace, field.round) or Pace(round=field.round)
