"""The main job, whole: Twitch chat in, the real process, a kill, and the overlay as OBS loads it."""

import asyncio
from random import Random

import pytest
from playwright.async_api import expect

from chatfleet.chat import parse_square, square_name
from chatfleet.games.battleship.shooters import Intel, choose_shot
from tests.fakes.twitch_irc import FakeTwitchIrc
from tests.support.server import BotProcess, chatfleet, free_port, write_settings
from tests.support.waiting import until


@pytest.fixture
def viewport():
    return {"width": 640, "height": 360}


def next_square(battle):
    """A good shot, from what a viewer can see."""
    size, cells = battle["size"], {"hit": set(), "miss": set(), "sunk": set()}
    for square, mark in battle["enemy"]["shots"].items():
        row, column = parse_square(square)
        cells[mark].add(row * size + column)
    afloat = sorted(ship["length"] for ship in battle["enemy"]["ships"] if not ship["sunk"])
    intel = Intel(size, frozenset(cells["hit"]), frozenset(cells["miss"] | cells["sunk"]), tuple(afloat))
    return square_name(divmod(choose_shot("fleet_admiral", intel, Random(0)), size))


async def test_a_battle_from_twitch_to_the_overlay_through_a_kill(tmp_path, page):
    async with FakeTwitchIrc() as twitch:
        home = write_settings(tmp_path, twitch.settings() | {"battleship": {"level": "ensign", "result_seconds": 120}})
        port = free_port()

        async def start():
            bot = await asyncio.to_thread(BotProcess, home, "--seed", 5, port=port)
            await twitch.joined()
            return bot

        async def battle(shots):
            def with_that_many_shots():
                found = bot.request("/api/state")["battleship"]
                return found and len(found["enemy"]["shots"]) == shots and found

            return await until(with_that_many_shots)

        async def fire(state):
            number = len(state["enemy"]["shots"]) + 1
            await twitch.say("Mira", f"!fire {next_square(state).lower()} \u034f", id=f"shot{number}", user_id="41")
            return await battle(number)

        enemy_marks = page.locator(".side").nth(1).locator(".mark")
        with await start() as bot:
            await page.goto((home.data / "overlay" / "overlay.html").as_uri())
            await twitch.say("Mira", "!battleship", user_id="41")
            state = await battle(0)
            while state["net"] <= 0:
                state = await fire(state)
            shots = len(state["enemy"]["shots"])
            await expect(enemy_marks).to_have_count(shots, timeout=20_000)
            bot.kill()
        await until(lambda: not twitch.readers)

        with await start() as bot:
            resumed = await battle(shots)
            assert [resumed[key] for key in ("own", "enemy", "net")] == [state[key] for key in ("own", "enemy", "net")]
            await twitch.say("Mira", f"!fire {next_square(state)}", id=f"shot{shots}", user_id="41")  # redelivered
            await twitch.say("Mira", "!board", user_id="41")
            await until(lambda: "accuracy" in str(bot.request("/api/state")["ticker"]))
            state = await battle(shots)
            while not state["result"]:
                state = await fire(state)

            assert state["result"] == "victory"
            await expect(page.locator(".solo .badge-title")).to_have_text("Victory", ignore_case=True, timeout=20_000)
            await expect(enemy_marks).to_have_count(len(state["enemy"]["shots"]))
            lost = sum(ship["value"] for ship in state["own"]["ships"] if ship["sunk"])
            viewer = bot.request("/api/viewers/twitch/41")
            assert (viewer["balance"], viewer["stats"]["bsg_gamesWon"]) == (600 - lost, 1)
            audit = await asyncio.to_thread(chatfleet, "points", "verify", "--home", home.root)
            assert audit.returncode == 0 and "balances" in audit.stdout
