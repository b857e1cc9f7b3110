"""The control room: one module under `pages/` for each page, with its template and script of the same name."""

from pathlib import Path

from aiohttp import web

from chatfleet.web.room.pages import data, platforms


def set_up(app: web.Application) -> None:
    app.router.add_static("/static/", Path(__file__).parent / "static")
    for page in (data, platforms):
        app.add_routes(page.routes)
