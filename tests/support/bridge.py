"""The whole bot against a fake Streamer.bot."""

import contextlib

from chatfleet.games.battleship.solo.battle import Battle
from chatfleet.platforms.accounts.credentials import Credentials, save_credentials
from chatfleet.web import keys
from tests.support.battleship import ship_squares
from tests.support.server import running_bot, write_settings
from tests.support.waiting import until

GOLD = {"wallet_variable": "gold"}


def write_home(folder, fake, password=None, streamerbot=None, **sections):
    sections["streamerbot"] = {"enabled": True} | (streamerbot or {})
    sections["battleship"] = {"user_cooldown_seconds": 0} | sections.get("battleship", {})
    home = write_settings(folder, sections | {"endpoints": {"streamerbot": fake.ws}})
    password = fake.password if password is None else password
    save_credentials(home.credentials, "streamerbot", Credentials(password=password))
    return home


@contextlib.asynccontextmanager
async def bridged(folder, fake, state="connected", **options):
    write_home(folder, fake, **options)
    async with running_bot(folder) as server:
        server.bridge, server.store = server.app[keys.BRIDGE], server.bot.engine.store
        server.alerts = server.bot.alerts.current
        await until(lambda: server.bridge.connection.state == state)
        yield server
        assert server.store.ledger.audit() == []
        assert server.bot.engine.handlers.faults == 0


def battle_in(store, name="mira"):
    played = store.rounds.of(f"twitch:{name}", ended_too=True)
    return played and store.records.need(Battle, played.id)


def targets(store, name="mira"):
    """The squares of each of the Admiral's ships that is still afloat."""
    return list(filter(None, ship_squares(battle_in(store, name).enemy)))


async def sink(server, ships=1, name="mira"):
    for ship in targets(server.store, name)[:ships]:
        for square in ship:
            await server.say(name, f"!fire {square}")


async def settled(server):
    await until(lambda: not server.store.ledger.deltas.count())


async def press(server, path, status=200, **body):
    response = await server.room.post(f"/streamerbot/{path}", json=body)
    assert response.status == status, await response.text()
    return await response.text()


class CompiledAction:
    """Runs the action under mono, and answers the calls that it makes."""

    def __init__(self, process, variables):
        self.process, self.variables = process, variables
        self.warnings = []
        self.on_write = lambda name: "keep"
        """Or `ignore` or `fail`."""

    def __call__(self, request):
        print(request.replace("\n", "\t"), file=self.process.stdin, flush=True)
        arguments = {}
        for line in self.process.stdout:
            call, *words = line.rstrip("\r\n").split("\t")
            reply = ""
            if call == "get":
                value = self.variables[words[0]].get(words[1])
                reply = f"{type(value).__name__}\t{value}"
            elif call == "set" and (reply := self.on_write(words[1])) == "keep":
                self.variables[words[0]][words[1]] = {"Int64": int, "String": str}[words[2]](words[3])
            elif call == "argument":
                arguments[words[0]] = words[1]
            elif call == "log":
                self.warnings += words
            print(reply, file=self.process.stdin, flush=True)
            if call == "event":
                assert request.startswith(f"nonce={words[0]}\n")
                return arguments["chatfleetAnswer"]
        raise AssertionError("the action crashed")
