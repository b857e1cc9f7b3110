"""The control room: one module under `pages/` for each page, with its template and script of the same name."""

from pathlib import Path

from aiohttp import web

from chatfleet.web.room.pages import (
    commands,
    data,
    leaderboards,
    live,
    log,
    look,
    messages,
    obs,
    panels,
    platforms,
    search,
    settings,
    start,
    viewers,
)

_PAGES = (commands, data, leaderboards, live, log, look, messages, obs, panels, platforms, search, settings, viewers)


def set_up(app: web.Application) -> None:
    app.router.add_static("/static/", Path(__file__).parent / "static")
    for page in (start, *_PAGES):
        app.add_routes(page.routes)
    obs.set_up(app)
    app.cleanup_ctx.append(start.lifetime)
