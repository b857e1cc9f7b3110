from tests.support.battleship import battle_of, lose, win


def test_a_victory_pays_for_each_ship_sunk(new_chat):
    chat = new_chat(battleship={"level": "ensign"})
    answer = win(chat)
    assert answer.balance == 600 - battle_of(chat).lost
    assert "VICTORY in 10 shots" in answer.text


def test_a_defeat_costs_the_fleet(new_chat):
    assert lose(new_chat(battleship={"level": "fleet_admiral"})).balance == 400


async def test_the_api_plays(server):
    assert (await server.say("mira", "!battleship"))["view"]["battleship"]["size"] == 8
