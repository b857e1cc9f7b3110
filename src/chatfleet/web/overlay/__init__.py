"""The overlay's socket, pages and installed files."""

from aiohttp import web

from chatfleet.web.guard import OVERLAY_SOCKET
from chatfleet.web.overlay.socket import overlay_socket


def set_up(app: web.Application) -> None:
    app.router.add_get(OVERLAY_SOCKET, overlay_socket)
