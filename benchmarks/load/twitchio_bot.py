"""The raid's yardstick: a twitchio commands.Bot whose handlers do nothing, pointed at the fake."""

import asyncio
import logging
import sys

import aiohttp
from twitchio import eventsub
from twitchio.eventsub import websockets
from twitchio.ext import commands
from yarl import URL

from tests.fakes.oauth import CLIENT_ID


class Idle(commands.Bot):
    left = 0

    async def event_message(self, payload):
        await super().event_message(payload)
        self.left -= 1
        if self.left == 0:
            print("done", flush=True)


async def nothing(context, *, rest=""):
    pass


async def main(address, token, bot_id, room_id, count):
    logging.getLogger("twitchio").setLevel(logging.ERROR)
    fake = URL(address)

    async def to_the_fake(request, send):
        request.url = fake.with_path(request.url.path).with_query(request.url.query)
        return await send(request)

    websockets.WSS = str(fake.with_scheme("ws") / "eventsub")
    session = aiohttp.ClientSession(middlewares=[to_the_fake])
    bot = Idle(client_id=CLIENT_ID, client_secret="none", bot_id=bot_id, prefix="!", session=session)
    bot.left = int(count)
    for name in ("battleship", "fire"):
        bot.add_command(commands.Command(nothing, name=name))
    await bot.add_token(token, "none")
    await bot.subscribe_websocket(eventsub.ChatMessageSubscription(broadcaster_user_id=room_id, user_id=bot_id))
    print("ready", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
