"""Turns a policy's weights and the cards' profiles into tables of values, for every situation at once.

Values are in honor at the end of the game. `weights.py` explains the weights.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from simcore.games.ascension.bots.appraising.worths import Link, Profile, Worth
from simcore.games.ascension.bots.kernel.tables import (
    DECK_SIZES,
    LARGEST,
    POINT,
    SCALE_BITS,
    STAGES,
    STARTER_LEVELS,
    SUPPORT_LEVELS,
)
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.rules.codes import ENERGY_GROUP

LARGEST_DECK = 4  # in starting decks; a larger one is valued as if it were this size

ENERGY_STEP_BITS = 1  # support from energy is tabulated for every second point
CELLS_AT_ONCE = 1 << 14  # of a table, so that they stay in the processor's cache

MEASURED_AT = (1.0, 0.8, 0.4, 0.15)  # shares of the pool that are left

Array = Any  # with a row for each situation


class Measurement(NamedTuple):
    worths: Sequence[float]  # beyond the card's printed honor, at each of MEASURED_AT
    aim: int | None = None  # the currency that its owner should build towards


Measured = Mapping[str, Measurement]  # by card


class Outlooks(NamedTuple):
    left: Array  # the share of the pool
    printed: Array
    honor: Array
    rune: Array
    power: Array
    draw: Array
    thinning: Array
    construct_turns: Array
    clog: Array
    hero_plays: Array  # how often a hero gained now will be played
    junk_left: Array  # from 0 to 1: whether there are starters that it is still worth banishing


def scales(data: Data, players: int) -> dict[str, int]:
    """What the kernel multiplies by to find the situation that `look_ahead` tabulates."""
    one = 1 << SCALE_BITS
    return {
        "stage_scale": one * (STAGES - 1) // data.rules.honor_pool(players),
        "deck_scale": one * DECK_SIZES // (LARGEST_DECK * _starting_deck(data)) + 1,
        "starter_scale": one * (STARTER_LEVELS - 1) // _starting_deck(data),
    }


def _starting_deck(data: Data) -> int:
    return max(sum(card.copies for card in data.pile("starter")), 1)


def look_ahead(data: Data, players: int, weights: Mapping[str, float], starter: Worth) -> Outlooks:
    """Prices that follow from the stage of the game and the player's own deck."""
    stage, size, level = np.indices((STAGES, DECK_SIZES, STARTER_LEVELS)).reshape(3, -1, 1)
    hand, starting_deck = data.rules.hand_size, _starting_deck(data)
    left = np.maximum(stage - 0.5, 0) / (STAGES - 1)
    deck = np.maximum((size + 0.5) / DECK_SIZES * LARGEST_DECK * starting_deck, hand)
    starters = np.minimum(level / (STARTER_LEVELS - 1) * starting_deck, deck)

    # The pool drains slowly at first and then fast, so half of the pool is less than half of the game.
    pace = weights["even_pace"] + (1 - weights["even_pace"]) * left
    turns = weights["turns_per_honor"] * left * data.rules.honor_pool(players) / players * pace
    turns = data.rules.rounds * left if data.rules.rounds else turns
    hero_plays = np.maximum(turns * hand / deck - weights["hero_delay"], 0)
    construct_turns = np.maximum(turns - weights["construct_delay"] * deck / hand, 0) * weights["construct_life"]

    rune, power = (_by_stage(weights, name, left) for name in ("rune", "power"))
    honor = 1 + (weights["honor_late"] + (weights["honor_early"] - weights["honor_late"]) * left) * (stage > 0) * (
        not data.rules.rounds
    )
    bought = weights["bought_card"] + weights["bought_early"] * left
    junk = starter.honor + starter.runes * rune + starter.power * power + starter.draws * bought
    draw = bought - (bought - junk) * weights["starter_drag"] * starters / deck
    at_hand = np.minimum(starters / max(weights["enough_starters"], 1), 1)
    thinning = weights["thinning"] * hero_plays * np.maximum(draw - junk, 0) * at_hand
    clog = hero_plays * draw * weights["dilution"]
    printed = 1 + (weights["printed_early"] - 1) * left
    return Outlooks(
        left,
        printed,
        honor,
        rune,
        power,
        draw,
        thinning,
        construct_turns,
        clog,
        hero_plays,
        at_hand * np.minimum(hero_plays, 1),
    )


def _by_stage(weights: Mapping[str, float], name: str, left: Array) -> Array:
    early, late = weights[f"{name}_early"], weights[f"{name}_late"]
    return np.maximum(late + (early - late) * left + weights[f"{name}_middle"] * 4 * left * (1 - left), 0)


class Cards(NamedTuple):
    """What holds for each card whatever the weights."""

    hero: Array  # or treasure
    construct: Array
    honor: Array
    measured: Mapping[int, Sequence[float]]  # by a card's place among them

    @classmethod
    def of(cls, cards: Sequence[Card], measured: Measured) -> "Cards":
        kinds, honor = np.array([card.kind for card in cards]), np.array([card.honor for card in cards])
        worths = {at: measured[card.name].worths for at, card in enumerate(cards) if card.name in measured}
        return cls(np.isin(kinds, ("hero", "treasure")), kinds == "construct", honor, worths)


def card_values(outlooks: Outlooks, cards: Cards, profiles: Profile, weights: Mapping[str, float]) -> dict[str, Array]:
    """The fields of the kernel's `Value`, with a column for each card. So has each figure of `profiles`."""
    rows = max(CELLS_AT_ONCE // max(len(cards.honor), 1), 1)
    blocks, at_the_end = list[dict[str, Array]](), None
    for first in range(0, len(outlooks.left), rows):
        some = Outlooks(*(price[first : first + rows] for price in outlooks))
        values = _values(some, cards, profiles, weights)
        at_the_end = values["keep"][0].copy() if at_the_end is None else at_the_end
        for column, worths in cards.measured.items():
            honor = cards.honor[column]
            _set_measured(values, column, some.left[:, 0], [at_the_end[column] - honor, *worths[::-1]], honor)
        blocks.append({name: in_points(value) for name, value in values.items()})
    return {name: np.vstack([block[name] for block in blocks]) for name in blocks[0]}


def _values(outlooks: Outlooks, cards: Cards, profiles: Profile, weights: Mapping[str, float]) -> dict[str, Array]:
    prices = np.hstack([outlooks.honor, outlooks.rune, outlooks.power, outlooks.draw, outlooks.thinning])
    steady, once, linked, lasting, parting = (
        np.einsum("sp,pc->sc", prices, np.array(getattr(profiles, part).parts()))
        for part in ("steady", "once", "linked", "lasting", "parting")
    )
    hero, construct = cards.hero, cards.construct
    uses = np.where(hero, outlooks.hero_plays, np.where(construct, outlooks.construct_turns, 1))
    # Whenever a card is drawn it takes the place of an average one: a hero at each play, a construct once.
    draws = np.where(hero, uses, construct * np.minimum(uses, 1))
    printed = outlooks.printed * cards.honor
    # One strong card does more than two that add up to it, since it brings the dear cards within reach.
    punch = weights["punch"] * hero * np.maximum(steady - outlooks.draw, 0)
    banisher = (hero | construct) & (profiles.steady.thinning > 0)
    keep = printed + uses * (steady + punch) + np.minimum(uses, 1) * once - draws * outlooks.draw * weights["dilution"]
    keep += lasting * outlooks.construct_turns
    return {
        "keep": keep + weights["banisher"] * banisher * outlooks.junk_left,
        "uses": uses * (hero | construct),
        "keep_linked": uses * linked,
        "play": steady - parting + hero * once,
        "play_linked": linked,
    }


def in_points(honor: Array) -> Array:
    points = np.multiply(POINT, honor, dtype=float)
    return np.rint(points, out=points).clip(-LARGEST, LARGEST, out=points).astype(np.int16)


def _set_measured(values: dict[str, Array], column: int, left: Array, worths: Sequence[float], honor: int) -> None:
    """A measured worth allows for the usual support. The first is the appraisal's, exact with the pool empty."""
    keep, play, uses = (values[name][:, column] for name in ("keep", "play", "uses"))
    beyond = np.interp(left, [0, *MEASURED_AT[::-1]], worths)
    keep[:], values["keep_linked"][:, column] = honor + beyond, 0
    play[:] = np.maximum(play, beyond / np.maximum(uses, 1))


def supports(links: Link, weights: Mapping[str, float]) -> Array:
    """For each card, the support that it has from none, one, two... of the cards that it depends on."""
    group, rate, limit, threshold = (np.array(figure)[:, None] for figure in vars(links).values())
    levels, energy = np.arange(SUPPORT_LEVELS), group == ENERGY_GROUP
    owned = np.where(energy, (levels << ENERGY_STEP_BITS) + weights["energy_prospects"], levels + weights["prospects"])
    strength = np.maximum(owned * rate, 0)
    return in_points(np.where(threshold > 0, _reaches(strength, threshold), np.minimum(strength, limit)))


def _reaches(mean: Array, threshold: Array) -> Array:
    """The chance that a turn's energy, taken as a Poisson count, is at least the threshold."""
    term, fewer = np.exp(-mean), 0.0
    for count in range(int(threshold.max(initial=0))):
        fewer, term = fewer + term * (count < threshold), term * mean / (count + 1)
    return 1 - fewer
