async def test_pages_render(server):
    for path in ("/data", "/platforms", "/static/room.js"):
        assert (await server.room.get(path)).status == 200
