"""The cards that others are priced against. Editing a card never moves the curve that it is judged by."""

from collections.abc import Mapping
from typing import NamedTuple

from analysis.games.ascension.study.curves import can_fit
from simcore.games.ascension.data.boxes import BOXES
from simcore.games.ascension.data.comparing import is_built_in
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.rules.limits import MAX_CARDS
from simcore.problems import fold

CURRENCIES = ("runes", "power")  # in the kernel's order


class References(NamedTuple):
    data: Data  # the game, with a copy to give of each reference card that the designer has edited
    costs: Mapping[str, Mapping[str, int]]  # by currency and name
    own: frozenset[str]  # the currencies in which the game is priced against its own cards


def currency_of(card: Card) -> str:
    return CURRENCIES[card.kind == "monster"]


def _fixed_price(data: Data, currency: str) -> list[Card]:
    cards = (card for card in data.cards if card.for_sale and card.copies and not card.price_varies)
    return [card for card in cards if currency_of(card) == currency]


def own_currencies(data: Data) -> frozenset[str]:
    """Those in which most built-in cards are removed or edited, so long as the game has enough cards for a curve."""

    def is_own(currency: str) -> bool:
        cards = _fixed_price(data, currency)
        kept = sum(is_built_in(data, card) for card in cards)
        enough = can_fit(sorted(card.full_cost for card in cards)[1:])
        return 2 * kept < len(_fixed_price(builtin(data.sets), currency)) and enough

    return frozenset(filter(is_own, CURRENCIES))


def references_in(data: Data, own: frozenset[str]) -> References:
    """In the other currencies they are the built-in cards as printed, whether or not they are dealt."""
    costs, copies = dict[str, dict[str, int]](), list[Card]()
    for currency in CURRENCIES:
        costs[currency] = {}
        for card in _fixed_price(data if currency in own else builtin(data.sets), currency):
            if not _plays_alike(card, data.by_name[fold(card.name)]):
                if len(data.cards) + len(copies) == MAX_CARDS:
                    continue
                copies.append(card := card.model_copy(update={"name": _unused_name(data, copies, card), "copies": 0}))
            costs[currency][card.name] = card.full_cost
    return References(data.with_cards(copies), costs, own)


def _plays_alike(card: Card, other: Card) -> bool:
    return all(getattr(card, name) == getattr(other, name) for name in ("kind", "faction", "honor", "tree"))


def _unused_name(data: Data, others: list[Card], card: Card) -> str:
    """Marked with a set, so that an effect that names the card means this copy too."""
    taken = {*data.by_name, *(fold(other.name) for other in others)}
    return next(name for code in BOXES if fold(name := f"{card.printed_name} ({code})") not in taken)
