import hashlib

import pytest

from chatfleet.games.galaxy.reading import parse_place
from chatfleet.games.galaxy.stars import Place, Stars

STARS = Stars(
    seed="pinned",
    home_distance=90_000,
    core_radius=14,
    core_bonus_percent=150,
    most_planets=4,
    least_resources=20,
    most_resources=100,
    relic_one_in=100,
    relic_bonus_percent=200,
)


def around(x):
    return [STARS.planets(Place(x + across, up)) for across in range(-20, 21) for up in range(-20, 21)]


def test_the_generator_is_pinned():
    """If this fails, every saved galaxy has been rearranged. Fix the generator, never these values."""
    assert STARS.planets(Place(0, 0)) == []
    assert STARS.planets(Place(1, 0)) == [(1, "gas", 69), (2, "ocean", 47), (3, "ocean", 177), (4, "ocean", 47)]
    assert [planet.resources for planet in STARS.planets(Place(100_000, -100_000))] == [24, 60, 56, 24]
    assert STARS.comet("2026-12-25") == (2, 5)
    everything = repr([list(map(tuple, system)) for system in around(0)]).encode()
    assert hashlib.sha256(everything).hexdigest() == "c50242b6667fad7e2cb2e2b759dfa33e41abe09671565b31958ebe29ffc6cc6a"


def test_ordinary_planets_keep_to_the_set_range_and_relics_are_rare():
    planets = [planet for system in around(50_000) for planet in system]
    assert {planet.resources for planet in planets if planet.kind != "relic"} == set(range(20, 101))
    assert 0.005 < sum(planet.kind == "relic" for planet in planets) / len(planets) < 0.02


@pytest.mark.parametrize(
    "typed",
    ["-3 4", "(-3, 4)", "−3,4", "–3 +4", "[-3;4]", "x=-3 y=4", "X: -3, Y: 4", "- 3 4", "－３，４", "-3 , 4!", "-3/4"],
)
def test_coordinates_are_read_as_people_type_them(typed):
    assert parse_place(typed) == (-3, 4)


@pytest.mark.parametrize("typed", ["-90,000 1.000", "(-90,000, 1,000)", "-90000,1000"])
def test_thousands_may_be_grouped(typed):
    assert parse_place(typed) == (-90_000, 1000)


@pytest.mark.parametrize(
    "typed",
    ["", "3", "1 2 3", "1.5 2", "1,5 2", "-90,000", "a b", "1e3 2", "5² 1", "--3 4", "y=4 x=3", "9" * 99 + " 1"],
)
def test_unclear_coordinates_are_not_guessed(typed):
    assert parse_place(typed) is None
