from chatfleet.community.message_log import Incident
from chatfleet.community.moderation.entries import Entry
from tests.fakes.twitch_irc import FakeTwitchIrc
from tests.support.waiting import until


async def test_the_record_and_the_message_log_work_on_twitch_without_signing_in(new_server):
    async with FakeTwitchIrc() as twitch:
        server = await new_server(community={"enabled": True}, **twitch.settings())
        records = server.bot.engine.store.records
        await twitch.joined()
        await twitch.say("troll", "buy followers", id="t1")
        await twitch.say("mod", "$ban troll", user_id="impostor", badges="")
        await twitch.say("mod", "$warn troll ads")
        await twitch.say("mod", "$ban troll ads")
        await twitch.delete("t1")
        await twitch.ban("never-spoke")
        await until(lambda: records.count(Incident) == 2 and records.need(Entry, 2).status != "pending")
        assert [(entry.measure, entry.by, entry.outcome) for entry in records.list(Entry)] == [
            ("warn", "twitch:mod", "ok"),
            ("ban", "twitch:mod", "not_signed_in"),
        ]
        assert {(incident.what, incident.viewer, incident.text) for incident in records.list(Incident)} == {
            ("deleted", "twitch:troll", "buy followers"),
            ("ban", "twitch:never-spoke", ""),
        }
