"""Checks of the cards as a whole: that they fit the kernel, and that each mechanic has what it needs."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence

from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import Resource
from simcore.games.ascension.rules.instructions import Op
from simcore.problems import Problem, fold, nearest, quoted, refuse

log = logging.getLogger("evenhand")

SIZES: list[tuple[str, int, Callable[[Card], int]]] = [
    ("different cards", limits.MAX_CARDS, lambda card: 1),
    (
        "cards in the center deck",
        limits.MAX_CENTER_DECK,
        lambda card: card.copies * (card.pile in ("center", "variant")),
    ),
    ("cards in a starting deck", limits.MAX_STARTING_DECK, lambda card: card.copies * (card.pile == "starter")),
    ("supply piles", limits.MAX_SUPPLY_PILES, lambda card: card.copies > 0 and card.pile == "supply"),
    (
        "treasures in the center deck",
        limits.MAX_TREASURE,
        lambda card: card.copies * ((card.kind, card.pile) == ("treasure", "center")),
    ),
    ("soul gems", limits.MAX_ASIDE, lambda card: card.copies * (card.kind == "soul_gem")),
    ("events", limits.MAX_ASIDE, lambda card: card.copies * ((card.kind, card.pile) == ("event", "center"))),
    ("cards in the dream deck", limits.MAX_DREAMS, lambda card: card.copies * (card.pile == "dream")),
    ("champions", limits.MAX_CHAMPIONS, lambda card: card.copies * (card.kind == "champion")),
    ("temples", limits.MAX_TEMPLES, lambda card: card.copies > 0 and card.kind == "temple"),
]
# The pile that an action draws on.
NEEDS = {
    Op.SOUL_GEM: (
        "soul_gem",
        "the game has no soul gems, so it gains none. Add ih to --sets, or cards of the kind soul_gem",
    ),
    Op.DREAM: (
        "dream",
        "the game has no dream deck, so it dreams nothing. Add ds to --sets, or cards to the pile dream",
    ),
}


def too_many(what: str, limit: int) -> str:
    return f"the kernel holds at most {limit:,} {what}"


def check_sizes(cards: Sequence[Card], place_of: Callable[[Card], str | None]) -> Iterator[Problem]:
    """The blame goes to the largest of the cards that the designer has touched."""
    for what, limit, size in SIZES:
        if (total := sum(map(size, cards))) > limit:
            culprit = max(filter(place_of, reversed(cards)), key=size)
            yield Problem(str(place_of(culprit)), f"{too_many(what, limit)}, and there are {total:,}")


def check_mix(data: Data, rule_places: Mapping[str, str], card_places: Mapping[str, str]) -> None:
    if data.rules.new_event and not any(card.pile == "variant" for card in data.cards):
        raise refuse(rule_places["new_event"], "the New Event variant needs its cards, so add ih to --sets")
    if data.rules.starting_event and not any(card.kind == "event" for card in data.cards):
        raise refuse(rule_places["starting_event"], "there is no event to start with, so add sos or ih to --sets")
    piles = {card.pile for card in data.cards}
    for op, (pile, cause) in NEEDS.items():
        for card in () if pile in piles else data.cards:
            if card.tree.uses(op):
                log.warning("%s", Problem(card_places[fold(card.name)], cause))


def check_counters(data: Data, effects: Sequence[tuple[s.Effect, str]]) -> Iterator[Problem]:
    """Each effect comes with its place. A counter that nothing gives is a slip."""
    uses = [(node, place) for effect, place in effects if effect.counters for node in s.nodes(effect)]
    counters = [
        (node, vars(node)["counter"], vars(node)["resource"], place)
        for node, place in uses
        if getattr(node, "counter", "")
    ]
    given = {(name, resource) for node, name, resource, _ in counters if isinstance(node, s.Gain | s.Mark)}
    for name, resource, place in dict.fromkeys(each[1:] for each in counters if each[1:3] not in given):
        elsewhere = ' Those on a card are "on this".' * ((name, Resource.CARD_COUNTER) in given)
        guess = nearest(name, {other for other, _ in given} - {name})
        cause = f"nothing gives {'a card' if resource == Resource.CARD_COUNTER else 'a player'} any {quoted(name)}."
        problem = Problem(place, cause + (elsewhere or (f" Did you mean {quoted(guess)}?" if guess else "")))
        if name in dict(data.vocabulary.resources):
            log.warning("%s", problem)
        else:
            yield problem
    if len(data.counters) > limits.MAX_COUNTERS:
        place = counters[-1][3] if counters else "resources"
        yield Problem(
            place, f"{too_many('counters and resources', limits.MAX_COUNTERS)}, and there are {len(data.counters)}"
        )
