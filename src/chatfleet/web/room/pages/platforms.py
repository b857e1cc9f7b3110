"""The Platforms page."""

from aiohttp import web

from chatfleet.web.room.rendering import render

routes = web.RouteTableDef()


@routes.get("/platforms")
async def page(request: web.Request) -> web.Response:
    return render(request, "platforms.html")
