"""Rounds of SpaceWar, for tests."""

from chatfleet.games.spacewar.war import open_war


def war_of(answer):
    return answer.view["spacewar"]


def begin(chat, *names):
    if not open_war(chat.context("spacewar")):
        chat.say("mod", "!spacewar")
    for name in names:
        chat.say(name, "!join")
    return chat.say("mod", "!start")


def planet(chat, name):
    war = open_war(chat.context("spacewar"))
    return war.grid.name(war.player(f"twitch:{name}").planet)


def kill(chat, name, target):
    return chat.say(name, f"!probe {planet(chat, target)}", after=2)
