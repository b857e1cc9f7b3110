"""The direct route to Twitch."""

from chatfleet.platforms.host import Host
from chatfleet.platforms.inbox import Inbox
from chatfleet.platforms.route import Route
from chatfleet.platforms.twitch.irc import IrcReader


class TwitchRoute(Route):
    def __init__(self, inbox: Inbox, channel: str, host: Host) -> None:
        super().__init__(inbox, channel)
        self._host = host

    async def read(self) -> None:
        reader = IrcReader(self.inbox, self.channel, lambda: self._host.settings.twitch.shared_chat_guests)
        await reader.read(self._host.settings.endpoints.twitch_irc)
