"""A platform's own clock, measured against this computer's steady one, which never jumps."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

_LEAP_SECONDS = 5.0
_DRIFT = 1e-4
"""Two clocks run apart by less than this, so the estimate sinks that fast until a fresh stamp lifts it."""


class PlatformClock:
    """No stamp is from the future, so the one that arrived soonest tells the platform's time best."""

    def __init__(self, steady: Callable[[], float] = time.monotonic) -> None:
        self._steady = steady
        self._offset: float | None = None
        self._doubted: float | None = None

    def now(self) -> float | None:
        return None if self._offset is None else self._running() + self._offset

    def set_from_header(self, date: str | None) -> None:
        """Takes a response's Date, which is fresh however late the messages are."""
        try:
            offset = parsedate_to_datetime(date or "").timestamp() - self._running()
        except ValueError:
            return
        if self._offset is None or not 0 < self._offset - offset < _LEAP_SECONDS:
            self._offset = offset

    def lag_of(self, stamp: float) -> float:
        offset = stamp - self._running()
        if self._offset is None:
            self._offset = offset
        elif offset < self._offset + _LEAP_SECONDS:
            self._offset, self._doubted = max(self._offset, offset), None
        elif self._doubted is None:
            self._doubted = offset  # one wild stamp must not make all later messages look old
        else:
            self._offset, self._doubted = min(offset, self._doubted), None
        return max(0.0, self._offset - offset)

    def _running(self) -> float:
        return self._steady() * (1 - _DRIFT)


def parse_time(text: object) -> float | None:
    """Unix time from an ISO 8601 stamp, or None if it is not one."""
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        return None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
