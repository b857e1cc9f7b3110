import aiohttp
import pytest

from chatfleet.web.guard import CSRF_HEADER


@pytest.fixture
async def stranger(server):
    async with aiohttp.ClientSession(server.url, cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        yield session


async def status(client, path, method="GET", **headers):
    async with client.request(method, path, headers=headers) as response:
        return response.status


async def test_health_is_open_and_the_api_takes_its_token(server, stranger):
    assert await status(stranger, "/health") == 200
    assert await status(server.api, "/api/state") == 200
    assert await status(stranger, "/api/state") == await status(server.room, "/api/state") == 401
    assert await status(stranger, "/api/state", Authorization=f"Bearer {server.home.token('overlay')}") == 401


async def test_foreign_hosts_and_origins_are_refused(server):
    assert await status(server.api, "/api/state", Host=f"localhost:{server.port}") == 200
    for headers in (
        {"Host": "evil.example"},
        {"Host": "localhost:1"},
        {"Origin": "null"},
        {"Origin": "http://absolute"},
    ):
        assert await status(server.api, "/api/state", **headers) == 403
        assert await status(server.room, "/", **headers) == 403


async def test_the_link_sets_the_cookie_and_writing_takes_the_csrf_header(server, stranger):
    assert await status(stranger, "/") == await status(stranger, "/?key=wrong") == 401
    async with stranger.get("/?key=" + server.home.token("room")) as response:
        assert response.status == 200 and "key" not in response.url.query
        assert "frame-ancestors 'self'" in response.headers["Content-Security-Policy"]
        assert "Access-Control-Allow-Origin" not in response.headers
    assert await status(stranger, "/", "POST") == await status(stranger, "/", "POST", **{CSRF_HEADER: "é"}) == 403


@pytest.mark.parametrize("origin", ["http://absolute", "null", "file://"])
async def test_the_overlay_s_socket_takes_local_files_with_its_own_token(server, stranger, origin):
    assert await status(stranger, "/overlay/socket?token=" + server.home.token("api"), Origin=origin) == 401
    async with stranger.ws_connect("/overlay/socket?token=" + server.home.token("overlay"), origin=origin) as socket:
        assert (await socket.receive_json())["type"] == "look"
        assert (await socket.receive_json())["view"]["battleship"] is None
        await server.say("mira", "!battleship")
        while (await socket.receive_json())["view"]["stage"] != "battleship":
            pass


async def test_the_overlay_s_socket_refuses_other_sites(server, stranger):
    path = "/overlay/socket?token=" + server.home.token("overlay")
    assert await status(stranger, path, Origin="https://evil.example") == 403
