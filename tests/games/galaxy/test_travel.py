"""Warps, scans and searches."""

import pytest

from chatfleet.games.galaxy.stars import Place
from tests.games.galaxy.space import RICH

EVENTS = ("pirate", "wreck", "nebula", "storm")


def test_a_warp_takes_fuel_and_time_by_distance(space):
    space.join("mira")
    assert "10 fuel and 35 s" in space.text("mira", "$lookup 101 0")
    space.say("mira", "$warp (101, 0)")
    assert "in warp, 1 s from" in space.text("mira", "$scan", after=34)
    assert "mira arrives at (101, 0)" in space.wait(1).text
    assert (space.pilot("mira").place, space.pilot("mira").fuel) == ((101, 0), 30)


def test_both_gates_lead_to_the_same_system_and_back(space):
    for name in ("mira", "finn"):
        space.say(name, "$join")
        space.say(name, "$gate", after=20)
    assert "a rival is in your system" in space.wait(60).text
    space.say("finn", "$gate")
    space.wait(60)
    assert (space.pilot("mira").place, space.pilot("finn").place) == ((0, 0), (90_000, 0))


def test_refused_warps_say_why(space):
    space.join("mira", fuel=4)
    assert "$buy fuel 6 costs 120 credits" in space.text("mira", "$warp 101 0")
    assert "your bay holds 40" in space.text("mira", "$warp 0 50000")
    assert "from -100,000 to 100,000" in space.text("mira", "$warp 100001 0")
    assert space.pilot("mira").warp is None


def test_warps_scans_and_searches_finish_across_a_restart(space):
    for name in ("mira", "finn", "ola"):
        space.join(name)
    space.say("kai", "$join legion", platform="kick")
    space.say("mira", "$warp 5 5")
    assert "4 planets for 400 credits. Results in 60 s" in space.text("finn", "$scan")
    space.say("ola", "$find kai")
    assert space.wait(10).replies == []
    told = space.chat.restart(after=120).text
    assert "mira arrives at (5, 5)" in told and "#3 ocean 177, costs 1,312" in told
    assert f"ola, kai is at ({space.pilot('kick:kai').place})" in told
    assert (space.credits("finn"), space.credits("ola")) == (2600, 2000)
    assert space.chat.restart().replies == []


def test_a_scan_of_long_named_owners_fits_youtube(space):
    for planet in range(1, 5):
        space.join(name := f"{'w' * 24}{planet}", "legion")
        space.say(name, f"$colonize {planet}")
    space.say(name, "$scan")
    replies = space.wait(60).replies
    assert max(map(len, replies)) < 200 and "".join(replies).count("(Legion) def 5") == 4


def test_a_whispered_search_is_answered_in_a_whisper(space):
    space.join("mira")
    space.join("finn")
    space.say("mira", "$find finn", private=True)
    assert space.wait(19).whispers == []
    answer = space.wait(31)
    assert answer.replies == [] and "finn is at (1, 0)" in answer.whispers[0]


@pytest.mark.parametrize(("event", "words"), list(zip(EVENTS, ("irates", "🛰️", "nebula", "storm"), strict=True)))
def test_events_pull_a_ship_out_midway(new_space, event, words):
    weights = {f"{name}_weight": int(name == event) for name in EVENTS}
    space = new_space(travel={"most_event_percent": 100, "event_percent_per_block": 100, **weights})
    space.join("mira")
    assert "arriving in 35 s" in space.text("mira", "$warp 101 0")
    told = space.wait(30).text
    pilot = space.pilot("mira")
    assert words in told and told.endswith("$warp 101, 0") and 30 <= pilot.place.x <= 71
    assert (pilot.fuel == 30) == (event == "storm")
    assert (space.credits("mira") != 3000) == (event in ("pirate", "wreck"))


def test_a_stranded_pilot_is_towed_home_and_the_reserve_refills(space):
    space.join("mira", fuel=0, credits=0, place=Place(500, 500))
    assert "tug" in space.text("mira", "$warp home")
    assert "arrives at (-90000, 0)" in space.wait(600).text
    assert "fuel 3/40" in space.text("mira", "$user")
    assert "fuel 8/40" in space.text("mira", "$user", after=86400)


def test_the_comet_pays_once_a_day(space):
    space.join("mira", "legion")
    for line in ("$warp comet", f"$warp {RICH}", "$warp comet", "$warp comet"):
        space.say("mira", line, after=60)
    assert space.earned("mira", "comet") == 100
    space.say("mira", "$warp comet", after=86400)
    space.wait(60)
    assert space.earned("mira", "comet") == 200
