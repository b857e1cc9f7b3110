"""The real process behind a loopback Twitch."""

import asyncio
import contextlib
import time
import uuid

import aiohttp

from tests.fakes.loopback import text_frames
from tests.fakes.twitch_irc import FakeTwitchIrc
from tests.support.server import BotProcess, write_settings
from tests.support.waiting import until

PATIENCE_SECONDS = 300


class Rig:
    def __init__(self, bot, twitch, api):
        self.bot, self.twitch, self.api = bot, twitch, api

    async def seconds_to_apply(self, lines):
        """Sends (name, text) lines, one a frame, and waits until one more sent after them is committed."""
        last = uuid.uuid4().hex[:12]
        frames = text_frames(self.twitch.line(*line) + "\r\n" for line in [*lines, (last, "!points")])

        async def is_applied():
            async with self.api.get(f"/api/viewers/twitch/{last}") as response:
                return response.status == 200

        began = time.perf_counter()
        self.twitch.flood(frames)
        await until(is_applied, PATIENCE_SECONDS)
        return time.perf_counter() - began

    def overlay_socket(self):
        return self.api.ws_connect("/overlay/socket", params={"token": self.bot.home.token("overlay")})


@contextlib.asynccontextmanager
async def rig(folder, **sections):
    async with FakeTwitchIrc() as twitch:
        home = write_settings(folder, twitch.settings() | sections)
        with await asyncio.to_thread(BotProcess, home) as bot:
            await twitch.joined()
            headers = {"Authorization": f"Bearer {home.token('api')}"}
            async with aiohttp.ClientSession(bot.url, headers=headers) as api:
                yield Rig(bot, twitch, api)


def shuffled_squares(size, random):
    squares = [f"{chr(ord('a') + row)}{column + 1}" for row in range(size) for column in range(size)]
    random.shuffle(squares)
    return squares
