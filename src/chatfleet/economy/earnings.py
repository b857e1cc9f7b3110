"""The starting balance, and earning by chatting."""

from chatfleet.contract import HOUSE, POINTS, Context, Effects, Grant, PointsSettings, Seen, Transfer


def viewer_seen(seen: Seen, context: Context[PointsSettings]) -> Effects:
    viewer = seen.viewer
    if context.wallet().currency != POINTS:
        return
    if seen.first:
        yield Grant(viewer.key, context.settings.starting_balance)
    elif seen.new_interval and context.chats.state(viewer.platform).live is not False:
        yield Transfer(HOUSE, viewer.key, context.settings.earn_per_interval, "chatting")
