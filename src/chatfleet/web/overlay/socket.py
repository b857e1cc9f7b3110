"""One overlay's connection."""

import asyncio
import contextlib

from aiohttp import web

from chatfleet.web.keys import FEED
from chatfleet.web.overlay.bundle import stamp


async def overlay_socket(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(heartbeat=20, max_msg_size=4096, compress=False)
    await socket.prepare(request)

    async def send() -> None:
        with contextlib.suppress(ConnectionError):
            if request.query.get("stamp", stamp()) != stamp():
                await socket.send_json({"type": "outdated", "stamp": stamp()})
            async for frame in request.app[FEED].frames():
                await socket.send_str(frame)

    sending = asyncio.create_task(send())
    try:
        async for _ in socket:
            pass
    finally:
        sending.cancel()
    return socket
