"""The sections for chat platforms and outside addresses."""

from typing import Annotated

from pydantic import Field

from chatfleet.contract import Section

Delay = Annotated[int, Field(ge=0, le=900)]


class PlatformSettings(Section):
    enabled: bool = False
    """Whether to read this chat."""
    channel: str = ""
    """The channel's name or link."""
    stream_delay_seconds: Delay | None = None
    """This platform's stream delay, in place of the general one."""


class TwitchSettings(PlatformSettings):
    """Twitch chat."""


class YouTubeSettings(PlatformSettings):
    """YouTube chat."""

    stream_delay_seconds: Delay | None = 15
    """This platform's stream delay, in place of the general one."""


class KickSettings(PlatformSettings):
    """Kick chat."""

    chatroom_id: Annotated[int, Field(ge=0)] = 0
    """Looked up once and saved. 0 means not known yet."""


class Endpoints(Section):
    """Every outside address. Change one only if a platform has moved."""

    twitch_irc: str = "wss://irc-ws.chat.twitch.tv:443"
    """Twitch chat without signing in."""
    youtube_web: str = "https://www.youtube.com"
    """YouTube's pages and live chat."""
    kick_web: str = "https://kick.com"
    """Kick's channel look-up."""
    kick_realtime: str = "https://web.kick.com"
    """Where Kick names its chat socket."""
    heat: str = "wss://heat-api.j38.net"
    """The Heat extension's clicks."""
    obs: str = "ws://127.0.0.1:4455"
    """OBS's WebSocket server."""
    streamerbot: str = "ws://127.0.0.1:8080/"
    """Streamer.bot's WebSocket server."""
    streamelements: str = "https://api.streamelements.com/kappa/v2"
    """StreamElements' API, for importing points."""
