"""Opening the database safely, and backing it up while the bot plays."""

from chatfleet.core.bot import Bot
from chatfleet.core.store import Store
from chatfleet.core.store.database import open_database
from chatfleet.home import Home


def open_store(home: Home) -> Store:
    return Store(open_database(home.database))


class Safekeeper:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def back_up(self, reason: str) -> None:
        """Takes a backup now."""

    async def run(self) -> None:
        """Runs until cancelled."""
