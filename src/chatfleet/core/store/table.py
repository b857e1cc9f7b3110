import sqlite3
from typing import Any


class Table:
    """The queries for one concern, on the shared connection."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def _run(self, sql: str, *values: Any) -> sqlite3.Cursor:
        return self._database.execute(sql, values)

    def _value(self, sql: str, *values: Any, default: Any = None) -> Any:
        row = self._database.execute(sql, values).fetchone()
        return default if row is None or row[0] is None else row[0]

    def _column(self, sql: str, *values: Any) -> list[Any]:
        return [row[0] for row in self._database.execute(sql, values)]
