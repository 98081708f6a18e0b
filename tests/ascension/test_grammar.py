"""Texts made at random from the grammar's own patterns are read back as they are, and lose no card and no honor."""

from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from pydantic import ValidationError

import simcore
from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.effects.vocabulary import Vocabulary
from tests.ascension.table import card
from tests.ascension.watched_games import audit
from tests.ascension.wordings import words_for
from tests.stored import play

VOCABULARY = Vocabulary(resources=(("pearls", "lasts"),))
BEFORE = ["", "roll a die; ", "draw 1; ", "may ", "once per turn: ", "when you defeat a monster: "]
BEFORE += ["reveal the top card of the center deck; ", "look at the top 2 cards of your deck; "]
# The texts in which a phrase of each symbol is tried.
SETTINGS = {
    **{symbol: [before + "{}" for before in BEFORE] for symbol in ("action", "payment", "take", "tail")},
    **{symbol: ["{}: draw 1"] for symbol in ("opener", "trigger", "tenure", "proviso")},
    **{symbol: ["{}"] for symbol in ("item", "own_price", "mark")},
    "fact": ["draw 1; if {}: gain 1 rune", "roll a die; if {}: draw 1"],
    "count": ["gain 1 rune per {}", "discard 1; gain 1 rune per {}"],
    "rule": ["{}", "this turn: {}"],
}
LONGEST, TRIES, CARDS_A_GAME = 200, 8, 40


def first_card(texts, random):
    """Of the first text that some kind of card can have."""
    for text in (text for text in texts if len(text) <= LONGEST):
        for kind in random.sample(["hero", "construct", "monster"], 3):
            try:
                return card("New", text, kind, VOCABULARY, faction="none" if kind == "monster" else "void")
            except ValidationError:
                continue
    return None


@cache
def cards_for(symbol):
    """For each of its rules, a card that was made from it, or None."""
    random, settings = Random(symbol), SETTINGS[symbol]
    phrases = ([" ".join(words_for(rule.pattern, random)) for _ in range(TRIES)] for rule in GRAMMAR.rules[symbol])
    return [first_card((random.choice(settings).format(text) for text in texts), random) for texts in phrases]


@pytest.mark.parametrize("symbol", SETTINGS)
def test_a_read_back_loads_as_the_same_effect(symbol):
    made = list(filter(None, cards_for(symbol)))
    assert len(made) >= len(GRAMMAR.rules[symbol]) / 3
    for each in made:
        assert parse(each.reading, each.kind_code, VOCABULARY) == each.tree, each.effect


@patch("simcore.games.ascension.bots.measuring.DEALS", range(8))  # how well the bots know these cards is not at issue
def test_the_cards_conserve_cards_and_honor():
    made = [
        each for symbol in SETTINGS for each in cards_for(symbol) if each and "laim" not in each.reading
    ]  # no temples
    base = simcore.load("ascension", players=3, changes=["rules.max_turns=15", "rules.max_actions=200"])
    for first in range(0, len(made), CARDS_A_GAME):
        some = made[first : first + CARDS_A_GAME]
        cards = [each.model_copy(update={"name": f"New {at}", "copies": 4}) for at, each in enumerate(some)]
        data = base.data.changed(cards=(*base.data.cards, *cards), vocabulary=VOCABULARY)
        setup = simcore.Setup(base.game, data, base.policies)
        assert not audit(setup, 100, 100).faults.any()
        assert len(play(setup, 30)["players"]) == 30 * setup.players
        # A person is asked in words about every one of them.
        live = setup.game.engine(data, setup.policies).live(first, 0)
        prompt, chance = live.deal(), Random(first)
        while prompt.moves:
            prompt = live.answer(prompt.hint if chance.random() < 0.7 else chance.randrange(len(prompt.moves)))
