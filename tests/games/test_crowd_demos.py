from random import Random

import pytest

from chatfleet.contract import Rehearsal
from chatfleet.games import minesweeper, spacewar


@pytest.mark.parametrize(
    ("game", "is_over"),
    [(minesweeper.GAME, lambda view: view["result"]), (spacewar.GAME, lambda view: view["phase"] == "results")],
    ids=["minesweeper", "spacewar"],
)
def test_simulated_viewers_play_a_round_to_its_end_and_give_up_the_stage(new_chat, game, is_over):
    chat = new_chat(points={"starting_balance_giftable": True})
    cast, random, views = ["twitch:boss", *(f"twitch:v{number}" for number in range(19))], Random(1), []
    for second in range(120):
        for viewer, text in game.demo(chat.context(game.name), Rehearsal(cast, random, None if second else 0)):
            chat.say(viewer.removeprefix("twitch:"), text)
        views.append(chat.wait(1).view[game.name])
    assert any(view and is_over(view) for view in views)
    assert views[-1] is None
