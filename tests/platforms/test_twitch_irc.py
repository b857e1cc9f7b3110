from chatfleet.web import keys
from tests.fakes.twitch_irc import FakeTwitchIrc
from tests.support.waiting import until


async def test_a_battle_starts_from_anonymous_chat(new_server):
    async with FakeTwitchIrc() as twitch:
        server = await new_server(**twitch.settings())
        await twitch.joined()
        await twitch.say("mira", "!battleship")
        assert not (await until(lambda: server.bot.engine.store.rounds.of("twitch:mira"))).frozen
        status = server.app[keys.PLATFORMS].status()["twitch"]
        assert (status.state, status.room_id) == ("connected", "1000")
