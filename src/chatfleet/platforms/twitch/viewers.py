"""What IRC and EventSub have in common."""

from collections.abc import Iterable

from chatfleet.chat import Rank

_BADGES = {
    "broadcaster": Rank.BROADCASTER,
    "lead_moderator": Rank.MODERATOR,
    "moderator": Rank.MODERATOR,
    "vip": Rank.VIP,
    "subscriber": Rank.SUBSCRIBER,
    "founder": Rank.SUBSCRIBER,
}


def rank_of(badges: Iterable[str]) -> Rank:
    return Rank.highest(_BADGES.get(badge, Rank.VIEWER) for badge in badges)


def without_mention(text: str) -> str:
    """Twitch begins a reply with the name of whom it answers."""
    return text.partition(" ")[2] if text.startswith("@") else text
