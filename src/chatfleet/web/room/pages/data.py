"""The Data page."""

from aiohttp import web

from chatfleet.web.room.rendering import render

routes = web.RouteTableDef()


@routes.get("/data")
async def page(request: web.Request) -> web.Response:
    return render(request, "data.html")
