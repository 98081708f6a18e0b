"""Selectors, counts and conditions in plain English."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import Resource, Tally, Verb, Zone
from simcore.problems import listing

PLACES = {
    Zone.HAND: "your hand",
    Zone.DISCARD: "your discard pile",
    Zone.PLAYED: "your played cards",
    Zone.PLAY: "play",
    Zone.DECK: "the top of your deck",
    Zone.ROW: "the center row",
    Zone.HOARD: "the center row",
    Zone.SUPPLY: "the supply",
    Zone.VOID: "the void",
    Zone.TROPHIES: "your trophies",
    Zone.BOTTOM: "the bottom of the center deck",
}
PAST = {Verb.PLAY: "played", Verb.ACQUIRE: "acquired", Verb.DEFEAT: "defeated", Verb.BANISH: "banished"}
PLURALS = {"hero": "heroes"}
EXTREMES = {0: "", 1: "dearest", -1: "cheapest"}
PARITIES = {None: "", 0: "of even cost", 1: "of odd cost"}
POINTS = {Tally.ENERGY: "energy", Tally.ITS_HONOR: "that card's printed honor"}


def amount_of(amount: int, resource: Resource) -> str:
    return f"{amount} {'rune' if (resource, amount) == (Resource.RUNES, 1) else resource.name.lower()}"


def origin(cards: s.Cards) -> str:
    return f" from {_places(cards)}" if cards.zones else ""


def per(cards: s.Cards | None) -> str:
    if cards is None:
        return ""
    if cards.tally in POINTS:
        return f" for each point of {POINTS[cards.tally]}"
    what = f"different faction among the {noun(cards, 2)}" if cards.by_faction else noun(cards, 1)
    return f" for each {what} {_whereabouts(cards)}"


def count(cards: s.Cards) -> str:
    factions = "different factions among the " * cards.by_faction
    return POINTS.get(cards.tally) or f"the number of {factions}{noun(cards, 2)} {_whereabouts(cards)}"


def condition(test: s.Test) -> str:
    cards = test.cards
    if cards.tally == Tally.IT_NAMED:
        return "that is the card named"
    if cards.tally == Tally.IT:
        return f"that card came{origin(cards)}" if cards.zones else f"that card is {some(cards, 1)}"
    if Zone.EVENT in cards.zones:
        return f"the current event is {_factions(cards)}"
    bound, number = ("at least", test.at_least) if test.at_most is None else ("at most", test.at_most)
    return f"there {'is' if number == 1 else 'are'} {bound} {some(cards, number)} {_whereabouts(cards)}"


def some(cards: s.Cards, number: int) -> str:
    return f"{'any number of' if number == s.ANY_NUMBER else number} {noun(cards, number)}"


def noun(cards: s.Cards, number: int) -> str:
    # Where any card that can be owned is meant, treasure goes without saying.
    kinds = cards.kinds - s.TREASURE if cards.kinds >= s.OWNABLE else cards.kinds
    names = ["card"] if cards.name or cards.kinds == s.ANY_KIND else [kind.name.lower() for kind in sorted(kinds)]
    words = [
        "other" * cards.other,
        EXTREMES[cards.extreme],
        "adjacent" * cards.adjacent,
        _factions(cards),
        "trophy" * cards.trophy,
        " or ".join(name if number == 1 else PLURALS.get(name, name + "s") for name in names),
        f'named "{cards.name}"' if cards.name else "",
        f"costing {cards.lowest_cost} or more" if cards.lowest_cost else "",
        f"costing {cards.highest_cost} or less" if cards.highest_cost is not None else "",
        PARITIES[cards.parity],
        "with treasure under it" * cards.covering,
    ]
    return " ".join(filter(None, words))


def _factions(cards: s.Cards) -> str:
    return " or ".join(faction.name.lower() for faction in sorted(cards.factions))


def _places(cards: s.Cards) -> str:
    return listing([PLACES[zone] for zone in sorted(cards.zones)], "or")


def _whereabouts(cards: s.Cards) -> str:
    if cards.deed is not None:
        return f"that you have {PAST[cards.deed]}{origin(cards)} so far this turn"
    if cards.tally != Tally.CARDS:
        return "under this" if cards.tally == Tally.UNDER else "that you own at the end of the game"
    return "that you control" if cards.zones == s.IN_PLAY else f"in {_places(cards)}"
