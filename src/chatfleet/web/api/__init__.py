"""The routes under /api, for scripts and other bots."""

from aiohttp import web

from chatfleet.web.api import play


def set_up(app: web.Application) -> None:
    app.add_routes(play.routes)
