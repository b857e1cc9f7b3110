"""StreamElements' loyalty API on loopback, as far as an import reads it."""

import contextlib

from aiohttp import web
from aiohttp.test_utils import TestServer

TOKEN = "header.payload.signature"
CHANNEL = "5b2e2007760aeb7729487dab"


class FakeStreamElements:
    def __init__(self, points):
        self.points = dict(points)
        self.provider = "twitch"
        self.largest_page = 100
        self.trouble = {}
        """Statuses to answer with before the page at an offset is served."""
        self.after_page = lambda: None
        self.url = ""

    async def me(self, request):
        self._check(request)
        return web.json_response({"_id": CHANNEL, "provider": self.provider, "username": "boss"})

    async def top(self, request):
        self._check(request)
        offset, limit = int(request.query["offset"]), min(int(request.query["limit"]), self.largest_page)
        if self.trouble.get(offset):
            return web.Response(status=self.trouble[offset].pop(0), text="<html>Sorry</html>")
        ranked = sorted(self.points.items(), key=lambda item: -item[1])
        users = [{"username": name, "points": points} for name, points in ranked[offset : offset + limit]]
        self.after_page()
        return web.json_response({"_total": len(ranked), "users": users})

    def _check(self, request):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}":
            raise web.HTTPUnauthorized


@contextlib.asynccontextmanager
async def fake_streamelements(points):
    fake, app = FakeStreamElements(points), web.Application()
    app.router.add_get("/kappa/v2/channels/me", fake.me)
    app.router.add_get(f"/kappa/v2/points/{CHANNEL}/top", fake.top)
    async with TestServer(app, host="127.0.0.1") as server:
        fake.url = str(server.make_url("/kappa/v2"))
        yield fake
