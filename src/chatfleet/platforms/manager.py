"""Keeps each enabled platform connected."""

import asyncio

from chatfleet.chat import PLATFORMS, Platform
from chatfleet.core.bot import Bot
from chatfleet.platforms.host import Host
from chatfleet.platforms.link import Bridge, Link
from chatfleet.platforms.status import PlatformStatus


class Platforms:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.host = Host.of(bot)
        self.links = {platform: Link(platform, self.host) for platform in PLATFORMS}
        bot.live.listen(lambda _: self._refresh())

    async def run(self) -> None:
        """Runs until cancelled. One platform's failure never touches another."""
        async with asyncio.TaskGroup() as tasks:
            for link in self.links.values():
                tasks.create_task(self.bot.keep_running(link.run))

    def status(self) -> dict[Platform, PlatformStatus]:
        return {platform: link.status() for platform, link in self.links.items()}

    def use_bridge(self, platform: Platform, bridge: Bridge | None) -> None:
        """Makes a bridge that platform's only route. None returns to the direct one."""
        self.links[platform].bridge = bridge
        self.links[platform].refresh()

    def _refresh(self) -> None:
        for link in self.links.values():
            link.refresh()
