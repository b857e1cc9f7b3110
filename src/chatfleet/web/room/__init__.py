"""The control room."""

from aiohttp import web


def set_up(app: web.Application) -> None:
    """Adds its routes."""
