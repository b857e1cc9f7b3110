"""Tags, fun, greetings and moderation."""

from chatfleet.contract import Game, GameSettings


class CommunitySettings(GameSettings):
    """Tags, fun, greetings and moderation."""

    enabled: bool = False
    """Whether it is on."""


GAME = Game(name="community", title="Community", settings=CommunitySettings)
