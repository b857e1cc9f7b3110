"""Finds the folders that ship beside the code."""

from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: Literal["overlay", "locales"]) -> Path:
    """The folder inside an installed package, or at the root of a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parents[1] / folder
