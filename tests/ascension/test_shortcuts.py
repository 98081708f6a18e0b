"""A flag that lets a game pass by a part of the rules never changes how it goes."""

import numpy as np
import pytest

from simcore.arena import Match
from simcore.games.ascension.arena import Arena
from simcore.games.ascension.data.model import UNPRICED
from simcore.games.ascension.effects.compiler import compile_effects
from simcore.games.ascension.packing import shortcuts
from simcore.games.ascension.rules.data import GameData
from simcore.kernel.records import blanks
from tests.ascension.table import Table, card, load
from tests.ascension.test_every_action import CASES, HELPERS

BASE = load(changes=["rules.max_turns=12", "rules.max_actions=100"])
BOTS = [BASE.policy(name) for name in ("random", "tuned")]
FLAGS = [name for name, value in shortcuts(BASE.data, compile_effects(BASE.data), []).items() if value is False]
COPIES = {"temple": 1, "champion": 4}
STANDING = [
    "always: heroes cost 1 less",
    "always: constructs count as void",
    "always: the first hero you play counts as void; when you play a void hero: gain 1 honor",
    "always: monsters are unbanishable",
    "always: honor from other cards is doubled",
    "always: power may pay rune costs",
    "always: heroes you own are constructs",
    "always, if you control 2 constructs: it is also day; once per turn: day: gain 3 honor",
    "once per turn: this turn: monsters cost 1 less",
    "once per turn: this turn: power may pay rune costs",
    "once per turn: banish 1 adjacent card from center row",
    "once per turn: banish all monsters from center row",
    "also costs 2 power",
    "while in center row, if you control a construct: this costs 2 less",
    "while in center row: power may pay for this",
    "dreamborn; once per turn, pay 1 insight: gain 2 honor",
]
DESIGNS = {form: (good.effect, good.fields["kind"]) for form, (good, _) in CASES.items()}
DESIGNS |= {effect: (effect, "construct") for effect in STANDING}


def with_every_rule_on(record):
    copy = blanks(GameData, 1)
    copy[0] = record
    for name in FLAGS:
        copy[0][name] = True
    np.asarray(copy)["selectors"]["narrow"][0, 1:] = True
    return copy[0]


def test_the_base_game_takes_every_shortcut():
    assert set(FLAGS) == set(shortcuts(BASE.data, compile_effects(BASE.data), [])) - {"lurking"}


@pytest.mark.parametrize("design", DESIGNS)
def test_a_card_plays_the_same_with_every_shortcut_off(design):
    """It is alone in the base game, since any other new card could switch on what it needs."""
    effect, kind = DESIGNS[design]
    named = [helper for helper in HELPERS if f'"{helper.name}"' in effect]
    new = card("New", effect, kind, cost=int(kind not in UNPRICED), copies=COPIES.get(kind, 30))
    arena, match = Arena(BASE.data.with_cards([new, *named]), 2, BOTS, measured={}), Match((0, 1), range(40))
    as_packed = arena.seats(0, match)
    arena.packed = arena.packed._replace(data=with_every_rule_on(arena.packed.data))
    assert np.array_equal(arena.seats(0, match), as_packed)


@pytest.mark.parametrize(("dealt", "gains"), [("Sea Tyrant", (0, 9, 0)), ("Landtalker", (9, 0, 0))])
def test_the_first_card_dealt_is_known_in_the_base_game(dealt, gains):
    effect = "banish 1 card from center row; reveal the first card dealt; if it is a monster: gain 9 power"
    scout = card("Scout", f"{effect}; if it is a hero: gain 9 runes")
    assert Table(cards=[scout], hand=["Scout"], deals=[dealt]).play("Scout").pick_at(0).gains == gains
