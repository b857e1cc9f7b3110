"""Balances as CSV."""

import csv
from typing import TextIO

from chatfleet.contract import POINTS
from chatfleet.core.store import Store


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running a viewer's text as a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@", "\t", "\r", "'")) else cell


def export_balances(store: Store, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(["platform", "user_id", "name", "points"])
    for key, name, points in store.ledger.viewer_balances(POINTS):
        platform, _, user_id = key.partition(":")
        writer.writerow([platform, as_text(user_id), as_text(name), points])
