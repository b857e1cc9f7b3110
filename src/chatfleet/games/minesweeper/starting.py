"""Starting and restarting a field, and who may."""

import re

from chatfleet.chat import Rank, Viewer
from chatfleet.contract import (
    Call,
    Delete,
    DeleteAll,
    Effects,
    Listing,
    Log,
    OpenRound,
    Put,
    Refusal,
    Say,
    SetTimer,
    Text,
    Weight,
    need_free_crowd_stage,
)
from chatfleet.games.minesweeper.dealing import too_dense
from chatfleet.games.minesweeper.ending import finish
from chatfleet.games.minesweeper.field import Admin, Field, Rules, newest_field, open_field
from chatfleet.games.minesweeper.settings import MAX_COLUMNS, MAX_ROWS, MIN_SIDE, PRESETS, Ctx, Size, most_mines

_CUSTOM_SIZE = re.compile(r"(?:custom )?(\d{1,4})(?: ?[x×*,] ?| )(\d{1,4})(?: ?[x×*,] ?| with | )(\d{1,4})(?!\S)")


def start(call: Call, context: Ctx) -> Effects:
    _need_rank(context, call.viewer, context.settings.start_rank)
    yield from begin(context, read_size(context, call.rest))


def restart(call: Call, context: Ctx) -> Effects:
    running, newest = open_field(context), newest_field(context)
    _need_rank(context, call.viewer, Rank.MODERATOR if running else context.settings.start_rank)
    size = newest.size if newest and not call.rest else read_size(context, call.rest)
    if running:
        yield from finish(context, running, "stopped", hold_seconds=0)
    yield from begin(context, size)


def begin(context: Ctx, size: Size) -> Effects:
    need_free_crowd_stage(context)
    field = Field(round=context.rounds.next_id(), size=size, rules=Rules.of(context.settings, context.chats.delay()))
    yield OpenRound(field.round, size.name if size.name in PRESETS else "custom", crowd=True)
    yield SetTimer("idle", field.rules.idle_seconds, field.round)
    text = Text("minesweeper.start.begun", rows=size.rows, columns=size.columns, count=size.mines, last=size.grid.last)
    yield Say(text, Weight.RESULT, field.round)
    yield Log(f"Minesweeper {field.round} began: {size.rows}x{size.columns} with {size.mines} mines", round=field.round)
    if field.rules.no_guess and too_dense(size.grid, size.mines):
        yield from give_up_no_guess(field)
    yield Put(field)


def give_up_no_guess(field: Field) -> Effects:
    field.rules.no_guess = False
    yield Say(Text("minesweeper.start.too_dense"), Weight.RESULT, field.round)


def read_size(context: Ctx, text: str) -> Size:
    """A preset's name, a size as in `12x20 40`, or nothing for the streamer's preset."""
    text = text.casefold().rstrip(".!")
    if match := _CUSTOM_SIZE.match(text):
        size = Size(*map(int, match.groups()))
        if not (MIN_SIDE <= size.rows <= MAX_ROWS and MIN_SIDE <= size.columns <= MAX_COLUMNS):
            raise Refusal("minesweeper.refusal.bad_size", least=MIN_SIDE, rows=MAX_ROWS, columns=MAX_COLUMNS)
        most = most_mines(size.rows, size.columns)
        if not 1 <= size.mines <= most:
            raise Refusal("minesweeper.refusal.bad_mines", count=most)
        return size
    word, _, more = text.partition(" ")
    if word in ("", *PRESETS) or (word == "custom" and not more[:1].isdigit()):
        return context.settings.size(word)
    raise Refusal("minesweeper.refusal.bad_preset", presets=Listing([*PRESETS, "custom"]))


def toggle_admin(call: Call, context: Ctx) -> Effects:
    if admin := context.records.get(Admin, call.viewer.key):
        yield Delete(admin)
        yield Say(Text("minesweeper.admin.given_up"))
    else:
        _need_rank(context, call.viewer, context.settings.admin_rank)
        yield Put(Admin(viewer=call.viewer.key))
        yield Say(Text("minesweeper.admin.taken"))


def dismiss_admins(_event: object, _context: Ctx) -> Effects:
    yield DeleteAll(Admin)


def _need_rank(context: Ctx, viewer: Viewer, rank: Rank) -> None:
    """An admin counts as any rank, for as long as they could take the right."""
    if viewer.rank.at_least(rank):
        return
    if not viewer.rank.at_least(context.settings.admin_rank):
        raise Refusal("common.rank_too_low", rank=Text(f"common.rank.{rank}"))
    if not context.records.get(Admin, viewer.key):
        raise Refusal("minesweeper.refusal.not_admin")
