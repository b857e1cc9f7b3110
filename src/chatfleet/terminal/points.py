"""`points`: export the balances and audit the ledger."""

import argparse
import contextlib
import io
import sys
from collections.abc import Iterator

from chatfleet.core.store import Store
from chatfleet.core.store.database import open_database
from chatfleet.datafiles.exports import export_balances
from chatfleet.home import Home
from chatfleet.terminal import Subcommands


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser("points", help="export balances or audit the ledger")
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    actions.add_parser("export", help="print every balance as CSV").set_defaults(command=_export)
    actions.add_parser("verify", help="audit the ledger").set_defaults(command=_verify)


@contextlib.contextmanager
def _reading(options: argparse.Namespace) -> Iterator[Store]:
    """The database as of one moment, even while the bot plays."""
    with contextlib.closing(Store(open_database(Home.locate(options.home).database, read_only=True))) as store:
        store.database.execute("BEGIN")
        yield store


def _export(options: argparse.Namespace) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="", line_buffering=False)
    with _reading(options) as store:
        export_balances(store, sys.stdout)


def _verify(options: argparse.Namespace) -> int:
    with _reading(options) as store:
        faults = store.ledger.audit()
        print("\n".join(faults) or f"The ledger balances: {store.ledger.size()} transfers, every point accounted for.")
    return 1 if faults else 0
