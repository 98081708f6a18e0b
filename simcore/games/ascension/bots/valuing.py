"""Turns a policy's weights and the cards' profiles into tables of values, for every situation at once.

Values are in honor at the end of the game. `weights.py` explains the weights.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_type_hints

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
    Value,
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
    """The fields of the kernel's `Value`, with a column for the blank and for each card.

    Training does this for thousands of policies. Cards of a kind that lack the same parts of a profile are valued
    together, so that most of the terms are the same for them all.
    """
    prices = np.hstack([outlooks.honor, outlooks.rune, outlooks.power, outlooks.draw, outlooks.thinning]).T.copy()
    parts = np.array([getattr(profiles, part).parts() for part in Gains._fields])
    along = Outlooks(*(price.ravel() for price in outlooks))
    tables = {name: np.zeros((1 + len(cards.hero), len(along.left)), np.int16) for name in get_type_hints(Value)}
    for members, (hero, construct, thins, *has) in _alike(
        cards.hero, cards.construct, profiles.steady.thinning > 0, *np.asarray(parts.any(axis=1))
    ):
        each = (
            np.einsum("pc,ps->cs", part[:, members], prices) if it else 0 for part, it in zip(parts, has, strict=True)
        )
        values = _values(along, Gains(*each), cards.honor[members, None], hero, construct, thins, weights)
        _set_measured(values, along.left, cards, members)
        for name, value in values.items():
            if np.any(value):
                tables[name][1 + members] = in_points(value)
    return {name: table.T for name, table in tables.items()}


def _alike(*traits: Array) -> Iterator[tuple[Array, list[bool]]]:
    """Each group of cards that agree in all these traits, with its value of each."""
    by_card = np.transpose(traits)
    groups = by_card @ (1 << np.arange(len(traits)))
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        yield members, by_card[members[0]].tolist()


class Gains(NamedTuple):
    """The parts of some cards' profiles at each situation's prices, with a row for each card; or 0."""

    steady: Array
    once: Array
    linked: Array
    lasting: Array
    parting: Array


def _values(
    outlooks: Outlooks,
    gains: Gains,
    honor: Array,
    hero: bool,
    construct: bool,
    thins: bool,
    weights: Mapping[str, float],
) -> dict[str, Array]:
    uses = outlooks.hero_plays if hero else outlooks.construct_turns if construct else np.ones_like(outlooks.left)
    # Whenever a card is drawn it takes the place of an average one: a hero at each play, a construct once.
    draws = uses if hero else construct * np.minimum(uses, 1)
    # One strong card does more than two that add up to it, since it brings the dear cards within reach.
    punch = weights["punch"] * np.maximum(gains.steady - outlooks.draw, 0) if hero else 0
    keep = outlooks.printed * honor + uses * (gains.steady + punch)
    keep += np.minimum(uses, 1) * gains.once
    keep -= draws * outlooks.draw * weights["dilution"]
    keep += gains.lasting * outlooks.construct_turns
    keep += weights["banisher"] * ((hero or construct) and thins) * outlooks.junk_left
    return {
        "keep": keep,
        "uses": uses * (hero or construct),
        "keep_linked": uses * gains.linked,
        "play": gains.steady - gains.parting + (gains.once if hero else 0),
        "play_linked": gains.linked,
    }


def in_points(honor: Array) -> Array:
    points = np.multiply(POINT, honor, dtype=float)
    return np.rint(points, out=points).clip(-LARGEST, LARGEST, out=points).astype(np.int16)


def _set_measured(values: dict[str, Array], left: Array, cards: Cards, members: Array) -> None:
    """A measured worth allows for the usual support. With the pool empty, the appraisal's is exact."""
    measured = {row: card for row, card in enumerate(members.tolist()) if card in cards.measured}
    for name in ("keep_linked", "play") if measured else ():
        values[name] = np.broadcast_to(values[name], values["keep"].shape).astype(float)
    for row, card in measured.items():
        keep, play, honor = values["keep"][row], values["play"][row], cards.honor[card]
        beyond = np.interp(left, [0, *MEASURED_AT[::-1]], [keep[0] - honor, *cards.measured[card][::-1]])
        keep[:], values["keep_linked"][row] = honor + beyond, 0
        play[:] = np.maximum(play, beyond / np.maximum(values["uses"], 1))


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
