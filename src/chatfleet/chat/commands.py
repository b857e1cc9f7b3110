"""Splitting a chat line into prefix, command word and the rest."""

import re
import unicodedata
from typing import NamedTuple

_SEPARATOR = re.compile("[,.:;，．：；]+")


class Typed(NamedTuple):
    word: str
    rest: str


def split_command(text: str, prefix: str) -> Typed | None:
    """Reads `!fire b7`, `! Fire B7`, `!fire:b7` and `！fire, b7` alike."""
    start = text[: len(prefix)]
    if start != prefix and unicodedata.normalize("NFKC", start).lower() != prefix.lower():
        return None
    word, _, rest = text[len(prefix) :].lstrip().partition(" ")
    if not word.isalnum() and (mark := _SEPARATOR.search(word)):
        word, rest = word[: mark.start()], f"{word[mark.end() :]} {rest}".strip()
    return Typed(unicodedata.normalize("NFKC", word).rstrip(".!?").casefold(), rest)
