"""Splitting a chat line into prefix, command word and the rest."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple


class Typed(NamedTuple):
    prefix: str
    word: str
    rest: str


def split_command(text: str, prefixes: Iterable[str]) -> Typed | None:
    """Reads `!fire b7`, `! Fire B7` and `！fire, b7` alike. Give the longest prefix first."""
    for prefix in prefixes:
        start = text[: len(prefix)]
        if start == prefix or (not start.isascii() and unicodedata.normalize("NFKC", start) == prefix):
            word, _, rest = text[len(prefix) :].lstrip().partition(" ")
            return Typed(prefix, unicodedata.normalize("NFKC", word).rstrip(".,:;!?").casefold(), rest)
    return None
