"""Keeps each enabled platform connected."""

from chatfleet.core.bot import Bot


class Platforms:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def run(self) -> None:
        """Runs until cancelled."""
