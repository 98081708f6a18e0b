"""Draws of the stand-ins stay inside the known facts, and cover the open doubts."""

import numpy as np
import pytest

from simcore.games.giants.data.drawing import Drawer, unknowns
from simcore.games.giants.data.loading import builtin
from simcore.games.giants.data.model import UNITS, read_face
from simcore.games.giants.packing import pack
from tests.giants.board import load


@pytest.fixture(scope="module")
def draws():
    drawer = Drawer(builtin())
    return [drawer.draw(np.random.default_rng(seed))[0].components for seed in range(100)]


def test_every_draw_keeps_the_known_facts(draws):
    assert len({game.model_dump_json() for game in draws}) == len(draws)
    for game in draws:
        faces = [*game.dice.standard, *(face for race in game.races.values() for face in race.die)]
        assert max(read_face(face).hits for face in faces) == 4
        hill = [unit for name in UNITS if (unit := getattr(game.hill, name))]
        assert any(3 in (unit.fortitude, unit.wounded_fortitude) for unit in hill)
        for race in game.races.values():
            for champion in (race.champion, race.second_champion):
                assert champion.strength >= race.elite.strength
                assert champion.fortitude >= race.elite.fortitude


def test_both_sides_of_each_doubt_are_drawn(draws):
    assert 30 < sum(sum(game.copies().values()) <= 69 for game in draws) < 70
    assert 30 < sum(len(game.small_folk()) == len(game.regions) - 6 for game in draws) < 70


def test_the_switches_reach_the_kernel():
    setup = load(changes=["rules.thin_decks=true", "rules.all_small_folk=true"])
    data = pack(setup.data.components, 6, []).data
    assert sum(data.deck_sizes) == 69
    assert data.small_folk | data.starting_regions == (1 << data.region_count) - 1
    assert not data.small_folk & data.starting_regions


def test_decks_that_an_owner_has_counted_are_not_thinned():
    game = builtin().components
    counted = [f"{deck}.{name}.copies=4" for deck in ("resources", "spells") for name in getattr(game, deck)]
    assert ("rules", "thin_decks") in [each.path for each in unknowns(builtin())]
    assert ("rules", "thin_decks") not in [each.path for each in unknowns(load(changes=counted).data)]


def test_an_owners_values_go_before_a_fact():
    data = load(changes=["hill.elite.strength=9"]).data
    drawn = [Drawer(data).draw(np.random.default_rng(seed))[0].components.hill for seed in range(5)]
    assert all(hill.elite.strength == 9 for hill in drawn)
    assert len({hill.model_dump_json() for hill in drawn}) == 5
