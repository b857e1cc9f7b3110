from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chatfleet.games.battleship.layout import placements, random_layout, tight_layout
from chatfleet.games.battleship.settings import BattleshipSettings
from chatfleet.games.battleship.shooters import Intel, choose_shot
from chatfleet.games.battleship.trials import clear_board, describe, odds
from chatfleet.games.battleship.waters import Hull, Waters

LEVELS = ["ensign", "captain", "admiral", "fleet_admiral"]
fleets = st.lists(st.integers(1, 5), min_size=1, max_size=6)


def hulls(lengths):
    return [Hull(kind="x", length=length, colour="#ffffff", value=1) for length in lengths]


def mean_shots(level, games, blunder_percent=0):
    random, (size, fleet) = Random(3), BattleshipSettings().board("quick")

    def shoot(intel):
        return choose_shot(level, intel, random, blunder_percent)

    return fmean(clear_board(size, fleet, shoot, random)[-1][0] for _ in range(games))


@pytest.mark.parametrize(("level", "shots"), list(zip(LEVELS, [59, 35, 29, 26.4], strict=True)))
def test_each_level_s_strength(level, shots):
    assert mean_shots(level, 300) == pytest.approx(shots, abs=1.5)


def test_always_blundering_is_firing_blind():
    assert mean_shots("admiral", 150, blunder_percent=100) == pytest.approx(59, abs=1.5)


@given(st.sampled_from(LEVELS), st.integers(6, 9), fleets, st.integers(0, 60), st.integers(0, 10**6))
def test_any_fleet_is_cleared_without_repeating_a_square(level, size, lengths, blunder_percent, seed):
    random = Random(seed)
    waters = Waters.deploy(size, hulls(lengths), random)
    while waters.afloat():
        cell = choose_shot(level, waters.intel(), random, blunder_percent)
        assert cell in range(size * size) and cell not in waters.shots
        waters.fire(cell)


@pytest.mark.parametrize("level", LEVELS[1:])
def test_a_damaged_ship_is_remembered_when_its_neighbour_sinks(level):
    intel = Intel(8, hits=frozenset({27}), spent=frozenset({19, 20}), afloat=(3, 5))
    assert {choose_shot(level, intel, Random(seed)) for seed in range(30)} <= {26, 28, 35}


def test_the_admiral_skips_a_gap_too_small():
    intel = Intel(5, hits=frozenset(), spent=frozenset({1, 5}), afloat=(2,))
    assert 0 not in {choose_shot("admiral", intel, Random(seed)) for seed in range(200)}


def test_intel_is_the_same_for_layouts_that_fit_the_same_results():
    def after_shots(*layout):
        ships = [dict(hull) | {"cells": cells} for hull, cells in zip(hulls([2, 3]), layout, strict=True)]
        return Waters(size=5, ships=ships, shots=[0, 24]).intel()

    assert after_shots((0, 1), (10, 11, 12)) == after_shots((20, 21), (0, 5, 10))


@given(st.integers(5, 8), st.lists(st.integers(1, 5), min_size=1, max_size=9), st.integers(0, 10**6))
def test_a_fleet_that_fits_is_placed_without_overlap(size, lengths, seed):
    if tight_layout(size, tuple(lengths)):
        layout = random_layout(size, lengths, Random(seed))
        assert all(ship in placements(size, length) for ship, length in zip(layout, lengths, strict=True))
        assert len({cell for ship in layout for cell in ship}) == sum(lengths)
    else:
        assert sum(lengths) > size * size * 0.7


def test_fitting_is_more_than_counting_squares():
    assert tight_layout(5, (4,) * 6)
    assert tight_layout(6, (4,) * 9) is None


def test_the_odds_follow_the_level():
    easy, hard = odds(BattleshipSettings(level="ensign")), odds(BattleshipSettings(level="admiral"))
    assert easy[0] > 0.9 and easy[1] > 50
    assert 0.3 < hard[0] < 0.45 and hard[1] < 0


def test_the_rules_are_spelled_out():
    sentences = describe(BattleshipSettings(preset="blitz", warning_seconds=[15, 200, 30]), 0)
    assert "60 s to open fire, then 90 s a turn, with warnings at 30 and 15 s left." in sentences
