"""Turns a policy's weights and the cards' profiles into tables of values, for every situation at once.

Values are in honor at the end of the game. `weights.py` explains the weights.
"""

import math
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


def card_values(
    outlooks: Outlooks,
    cards: Sequence[Card],
    profiles: Sequence[Profile],
    weights: Mapping[str, float],
    measured: Measured,
) -> dict[str, Array]:
    """The fields of the kernel's `Value`, with a column for each card."""
    steady, once, linked, lasting, parting = (
        _priced(outlooks, [getattr(profile, part) for profile in profiles])
        for part in ("steady", "once", "linked", "lasting", "parting")
    )
    hero = np.array([card.kind in ("hero", "treasure") for card in cards])
    construct = np.array([card.kind == "construct" for card in cards])
    uses = np.where(hero, outlooks.hero_plays, np.where(construct, outlooks.construct_turns, 1))
    # Whenever a card is drawn it takes the place of an average one: a hero at each play, a construct once.
    draws = np.where(hero, uses, construct * np.minimum(uses, 1))
    printed = outlooks.printed * np.array([card.honor for card in cards])
    # One strong card does more than two that add up to it, since it brings the dear cards within reach.
    punch = weights["punch"] * hero * np.maximum(steady - outlooks.draw, 0)
    banisher = (hero | construct) & np.array([profile.steady.thinning > 0 for profile in profiles])
    keep = printed + uses * (steady + punch) + np.minimum(uses, 1) * once - draws * outlooks.draw * weights["dilution"]
    keep += lasting * outlooks.construct_turns
    values = {
        "keep": keep + weights["banisher"] * banisher * outlooks.junk_left,
        "uses": uses * (hero | construct),
        "keep_linked": uses * linked,
        "play": steady - parting + hero * once,
        "play_linked": linked,
    }
    for column, card in enumerate(cards):
        if card.name in measured:
            _set_measured(values, column, outlooks.left[:, 0], measured[card.name].worths, card.honor)
    return {name: np.rint(POINT * value).clip(-LARGEST, LARGEST) for name, value in values.items()}


def _set_measured(values: dict[str, Array], column: int, left: Array, worths: Sequence[float], honor: int) -> None:
    """A measured worth allows for the usual support. With the pool empty, the appraisal's is exact."""
    keep, play, uses = (values[name][:, column] for name in ("keep", "play", "uses"))
    beyond = np.interp(left, [0, *MEASURED_AT[::-1]], [keep[0] - honor, *worths[::-1]])
    keep[:], values["keep_linked"][:, column] = honor + beyond, 0
    play[:] = np.maximum(play, beyond / np.maximum(uses, 1))


def _priced(outlooks: Outlooks, worths: Sequence[Worth]) -> Array:
    prices = np.hstack([outlooks.honor, outlooks.rune, outlooks.power, outlooks.draw, outlooks.thinning])
    return np.einsum("sp,cp->sc", prices, np.array([worth.parts() for worth in worths], float))


def supports(link: Link, weights: Mapping[str, float]) -> list[int]:
    """The support that a card has from none, one, two... of the cards that it depends on."""
    if not link.rate:
        return [0] * SUPPORT_LEVELS
    if link.group == ENERGY_GROUP:
        means = [
            ((level << ENERGY_STEP_BITS) + weights["energy_prospects"]) * link.rate for level in range(SUPPORT_LEVELS)
        ]
        return [
            round(POINT * (_reaches(mean, link.threshold) if link.threshold else min(max(mean, 0), link.limit)))
            for mean in means
        ]
    strengths = ((owned + weights["prospects"]) * link.rate for owned in range(SUPPORT_LEVELS))
    return [round(POINT * min(max(strength, 0), link.limit)) for strength in strengths]


def _reaches(mean: float, threshold: int) -> float:
    """The chance that a turn's energy, taken as a Poisson count, is at least the threshold."""
    mean = max(mean, 0)
    return 1 - math.exp(-mean) * sum(mean**count / math.factorial(count) for count in range(threshold))
