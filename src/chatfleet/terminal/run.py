"""`run`: the bot."""

import argparse
import asyncio
import contextlib
import signal
import threading
import webbrowser
from collections.abc import Awaitable, Callable

from chatfleet import __version__, app
from chatfleet.core.bot import Bot
from chatfleet.datafiles.damage import DatabaseLost
from chatfleet.home import Home
from chatfleet.terminal import Subcommands, whole_number
from chatfleet.terminal.backup import offer_restore


def register(subcommands: Subcommands) -> None:
    parser = subcommands.add_parser("run", help="start the bot (the default)")
    add_server_options(parser)
    parser.set_defaults(command=_run)


def _run(options: argparse.Namespace) -> None:
    home = Home.locate(options.home)
    try:
        asyncio.run(serve(home, options))
    except DatabaseLost as lost:
        offer_restore(home, lost)
        asyncio.run(serve(home, options))


def add_server_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number(0, 65535), help="in place of the one in settings.toml")
    parser.add_argument("--no-browser", action="store_true", help="do not open the control room")
    parser.add_argument("--seed", type=int, help="deal predictable rounds, for testing only")


async def serve(
    home: Home,
    options: argparse.Namespace,
    alongside: Callable[[Bot], Awaitable[None]] | None = None,
    first_page: str = "/",
) -> None:
    """Runs the bot until Ctrl+C or a request to terminate."""
    from chatfleet.web.guard import GUARD
    from chatfleet.web.keys import BOT, PORT

    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))
    async with app.running(home, options.port, options.seed) as server:
        link = server[GUARD].room_link
        print(f"Chatfleet {__version__} is running. Keep this window open; Ctrl+C stops it.")
        print(f"  Control room: {link}")
        print(f"  Overlay:      http://127.0.0.1:{server[PORT]}/overlay")
        print(f"  Home folder:  {home.root}")
        if not options.no_browser:
            threading.Thread(target=_open, args=[link.replace("/?", f"{first_page}?")], daemon=True).start()
        extra = asyncio.ensure_future(alongside(server[BOT])) if alongside else None
        await stopping.wait()
        if extra:
            extra.cancel()


def _open(link: str) -> None:
    with contextlib.suppress(webbrowser.Error):
        webbrowser.open(link)
