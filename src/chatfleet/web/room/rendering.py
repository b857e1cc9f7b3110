"""Pages and answers, as every page module gives them."""

from datetime import datetime
from pathlib import Path
from typing import Any

import jinja2
from aiohttp import web

from chatfleet import __version__
from chatfleet.web.guard import GUARD
from chatfleet.web.keys import BOT
from chatfleet.web.room.navigation import navigation

# No inline script runs, so a viewer's words could do nothing even where escaping was missed.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; "
    "frame-ancestors 'self'"
)
_PLATFORM_TITLES = {"twitch": "Twitch", "youtube": "YouTube", "kick": "Kick"}


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:,.2f}".rstrip("0").rstrip(".")


def platform_title(platform: str) -> str:
    return _PLATFORM_TITLES.get(platform, platform)


@jinja2.pass_context
def _moment(context: jinja2.runtime.Context, at: float) -> str:
    when = datetime.fromtimestamp(at, context["settings"].general.zone)
    return f"{when.day} {when:%b %Y, %H:%M}"


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"number": number, "moment": _moment, "platform": platform_title}


def render(request: web.Request, template: str, /, **values: Any) -> web.Response:
    bot = request.app[BOT]
    html = _templates.get_template(template).render(
        {
            "request": request,
            "settings": bot.live.config.settings,
            "navigation": navigation(bot),
            "alerts": bot.alerts.current,
            "csrf_token": request.app[GUARD].csrf_token,
            "version": __version__,
        }
        | values
    )
    return web.Response(text=html, content_type="text/html", headers={"Content-Security-Policy": _POLICY})


def done(message: str = "", **more: Any) -> web.Response:
    """The answer to a button or a form. The message is shown briefly; `go` names a page to open."""
    return web.json_response({"message": message, **more})
