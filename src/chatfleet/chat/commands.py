"""Splitting a chat line into prefix, command word and the rest."""

import re
import unicodedata
from typing import NamedTuple

_WORD = re.compile(r" ?([^ ,.:;，．：；]*)[,.:;，．：；]* ?")


class Typed(NamedTuple):
    word: str
    rest: str


def split_command(text: str, prefix: str) -> Typed | None:
    """Reads `!fire b7`, `! Fire B7`, `!fire:b7` and `！fire, b7` alike."""
    start = text[: len(prefix)]
    if start != prefix and unicodedata.normalize("NFKC", start).lower() != prefix.lower():
        return None
    found = _WORD.match(text, len(prefix))
    return found and Typed(unicodedata.normalize("NFKC", found[1]).rstrip(".!?").casefold(), text[found.end() :])
