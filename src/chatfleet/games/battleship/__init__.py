"""Battleship. All its modes are one game, which owns `!fire`."""

from chatfleet.chat import Rank
from chatfleet.contract import LOOK_UP_SECONDS, Banned, Command, Erased, Game, NewStream, RulesChanged
from chatfleet.games.battleship import commands, panels
from chatfleet.games.battleship.demo import demo
from chatfleet.games.battleship.settings import BattleshipSettings
from chatfleet.games.battleship.solo import fighting, records, starting
from chatfleet.games.battleship.trials import describe
from chatfleet.games.battleship.view import sketch, view

GAME = Game(
    name="battleship",
    title="Battleship",
    settings=BattleshipSettings,
    commands=[
        Command("battleship", starting.request_battle, plays=True, uses_balance=True),
        Command("fire", commands.fire, "<square>", aliases=["f"], plays=True),
        Command("fleet", commands.fleet, plays=True),
        Command("board", commands.board, cooldown=LOOK_UP_SECONDS),
        Command("leave", commands.leave),
        Command("bstats", records.show_stats, "[name]", cooldown=LOOK_UP_SECONDS),
        Command("ballstats", records.show_leaders, cooldown=LOOK_UP_SECONDS, shared_cooldown=True),
        Command("stopbattle", commands.stop_battle, "[name]", rank=Rank.MODERATOR),
        Command("freegame", commands.free_game, "on|off", rank=Rank.MODERATOR),
    ],
    timers={
        "clock": fighting.time_out,
        "warning": fighting.warn,
        "spotlight": fighting.dim_spotlight,
        "queue": starting.call_next,
    },
    outcomes={"free_game": commands.free_game_saved},
    notices={
        NewStream: starting.empty_queue,
        RulesChanged: starting.call_next,
        Banned: commands.viewer_gone,
        Erased: commands.viewer_gone,
    },
    stop=commands.stop,
    view=view,
    sketch=sketch,
    chat_settings=["free_game"],
    boards=records.BOARDS,
    running_totals=records.RUNNING_TOTALS,
    public_stats=records.public_stats,
    panels=panels.PANELS,
    controls=panels.CONTROLS,
    describe=describe,
    demo=demo,
)
