"""Chatting, the snapshot and single viewers."""

from aiohttp import web

from chatfleet.core.lines import parse_line
from chatfleet.errors import UserError
from chatfleet.web.keys import BOT

routes = web.RouteTableDef()


@routes.post("/api/chat")
async def chat(request: web.Request) -> web.Response:
    line = parse_line(await request.read())
    message = line.message()
    if message is None or line.at is not None:
        raise UserError("The API plays on the real clock: send a message, without `at`.")
    return web.json_response(await request.app[BOT].play(message))


@routes.get("/api/state")
async def state(request: web.Request) -> web.Response:
    return web.json_response(request.app[BOT].engine.snapshots.build())


@routes.get("/api/viewers/{platform}/{id}")
async def viewer(request: web.Request) -> web.Response:
    engine, key = request.app[BOT].engine, "{platform}:{id}".format_map(request.match_info)
    row = engine.store.viewers.get(key)
    if row is None:
        return web.json_response({"error": "That viewer has not been seen."}, status=404)
    stats: dict[str, int | str] = {}
    for game in engine.world.games.values():
        if game.public_stats:
            stats |= game.public_stats(engine.contexts[game.name], key)
    balance = engine.store.ledger.balance(key, engine.world.currency)
    return web.json_response({"name": row.viewer.name, "balance": balance, "stats": stats})
