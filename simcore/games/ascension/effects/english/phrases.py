"""Selectors, counts and conditions in plain English."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Measure, Tally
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
    Zone.WHOLE_DECK: "anywhere in your deck",
    Zone.DREAMSCAPE: "your dreamscape",
    Zone.SPILLED: "the cards that opponents have just discarded",
}
PAST = {Verb.PLAY: "played", Verb.ACQUIRE: "acquired", Verb.DEFEAT: "defeated", Verb.BANISH: "banished"}
PLURALS = {"hero": "heroes"}
EXTREMES = {0: "", 1: "dearest", -1: "cheapest"}
PARITIES = {None: "", 0: "of even cost", 1: "of odd cost"}
POINTS = {Tally.ENERGY: "energy", Tally.ITS_HONOR: "that card's printed honor", Tally.ITS_COST: "that card's cost"}
MEASURES = {
    Measure.NUMBER: "the number of",
    Measure.FACTIONS: "the number of different factions among the",
    Measure.NAMESAKES: "the largest number with one name among the",
    Measure.HIGHEST_COST: "the highest cost in runes among the",
    Measure.TOTAL_HONOR: "the total printed honor of the",
}
FACTS = {
    Tally.IT_NAMED: "that is the card named",
    Tally.LEAD: "you have more honor tokens than each opponent",
    Tally.DAY: "it is day",
    Tally.NIGHT: "it is night",
}


def name_of(resource: Resource) -> str:
    return resource.name.lower().replace("_", " ")


def amount_of(amount: int, resource: Resource) -> str:
    name = name_of(resource).removesuffix("s")
    return f"{amount} {name}{'s' * (amount != 1 and name.endswith(('rune', 'keystone')))}"


def origin(cards: s.Cards) -> str:
    return f" from {_places(cards)}" if cards.zones else ""


def per(cards: s.Cards | None) -> str:
    if cards is None:
        return ""
    if cards.tally in POINTS:
        return f" for each point of {POINTS[cards.tally]}"
    if cards.tally == Tally.HOLDING or cards.measure > Measure.FACTIONS:
        return f" times {count(cards)}"
    what = f"different faction among the {noun(cards, 2)}" if cards.measure else noun(cards, 1)
    return f" for each {what} {_whereabouts(cards)}"


def count(cards: s.Cards) -> str:
    if cards.tally == Tally.HOLDING:
        return f"the {name_of(cards.resource)} that you have"
    if cards.tally == Tally.GAINED:
        return "the honor that you have gained this turn"
    return POINTS.get(cards.tally) or f"{MEASURES[cards.measure]} {noun(cards, 2)} {_whereabouts(cards)}"


def condition(test: s.Test) -> str:
    return _fact(test) + (f", {'or' if test.either else 'and'} {condition(test.further)}" if test.further else "")


def _fact(test: s.Test) -> str:
    cards = test.cards
    if cards.tally in FACTS:
        return FACTS[cards.tally]
    if cards.tally == Tally.IT:
        return f"that card came{origin(cards)}" if cards.zones else f"that card is {some(cards, 1)}"
    if Zone.EVENT in cards.zones:
        return f"the current event is {_factions(cards)}"
    bound, number = ("at least", test.at_least) if test.at_most is None else ("at most", test.at_most)
    if cards.measure or cards.tally not in (Tally.CARDS, Tally.DEEDS, Tally.UNDER):
        return f"{count(cards)} is {bound} {number}"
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
        *(tag.name.lower() for tag in sorted(cards.tags)),
        *(f"non-{tag.name.lower()}" for tag in sorted(cards.lacks)),
        " or ".join(name if number == 1 else PLURALS.get(name, name + "s") for name in names),
        f'named "{cards.name}"' if cards.name else "",
        f'or "{cards.other_name}"' if cards.other_name else "",
        f"costing {cards.lowest_cost} or more" if cards.lowest_cost else "",
        f"costing {cards.highest_cost} or less" if cards.highest_cost is not None else "",
        PARITIES[cards.parity],
        "with treasure under it" * cards.covering,
        "already there" * cards.present,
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
    if cards.whose != Audience.OWN:
        return "that the active player controls" if cards.whose == Audience.ACTIVE else "in opponents' hands"
    return "that you control" if cards.zones <= s.IN_PLAY | {Zone.TEMPLES} else f"in {_places(cards)}"
