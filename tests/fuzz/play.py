"""Every game's commands with any words after them, through the real engine.

One chat lasts the whole run, so a finding may need the lines before it; the failed handler's traceback is printed.
"""

import tempfile
from pathlib import Path

from chatfleet.chat import clean
from tests.support.chat import Chat

_FOLDER = tempfile.TemporaryDirectory()
_CHAT = Chat(
    Path(_FOLDER.name), {game: {"enabled": True} for game in ("minesweeper", "spacewar", "galaxy", "community")}
)
_COMMANDS = [info.typed for info in _CHAT.live.config.commands.active]
_SPEAKERS = ("mira", "bo", "mod", "boss")
_WORDS = ("", "b7", "@bo 1,000", "100 @mira", "1 2", "bo 10m why")
SEEDS = [bytes([number, number]) + _WORDS[number % len(_WORDS)].encode() for number in range(len(_COMMANDS))]


def check(raw):
    if len(raw) < 2:
        return
    text = clean(f"{_COMMANDS[raw[0] % len(_COMMANDS)]} {raw[2:].decode(errors='replace')}")
    for reply in _CHAT.say(_SPEAKERS[raw[1] % len(_SPEAKERS)], text, after=3).replies:
        assert not reply.startswith(("!", "/", ".")) and len(reply.encode().splitlines()) == 1, (text, reply)
