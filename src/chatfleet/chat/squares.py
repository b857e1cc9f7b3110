"""Squares as viewers type them: a row letter and a column number."""

import re
import unicodedata
from functools import lru_cache

Square = tuple[int, int]
"""Row and column, counted from zero."""

# Cyrillic and Greek letters, and emoji, that look like the Latin ones on the board.
_LOOKALIKES = str.maketrans("АВСЕНІЈКМОРТХΑΒΕΗΙΚΜΝΟΡΤΧ🅰🅱", "ABCEHIJKMOPTXABEHIKMNOPTXAB")
_LETTER_FIRST = re.compile(r"[\W_]*(?:AT )?(?P<row>[A-Z])[\W_]{0,3}(?P<column>\d{1,4})(?![^\W_])")
_NUMBER_FIRST = re.compile(r"[\W_]*(?P<column>\d{1,4})[\W_]{0,3}(?P<row>[A-Z])(?![^\W_])")


def parse_square(text: str) -> Square | None:
    """The square that `text` begins with, which may lie off the board. Words after it are ignored."""
    plain = text[:40].upper()
    if not plain.isascii():
        letters = unicodedata.normalize("NFKD", plain.replace("🔟", "10")).upper().translate(_LOOKALIKES)
        plain = "".join(c for c in letters if not unicodedata.category(c).startswith("M"))
    match = _LETTER_FIRST.match(plain) or _NUMBER_FIRST.match(plain)
    return (ord(match["row"]) - ord("A"), int(match["column"]) - 1) if match else None


@lru_cache(maxsize=1024)
def square_name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"
