"""Selectors, counts and conditions."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import CHOSEN
from simcore.games.ascension.effects.grammar.conditions import STATES, negated
from simcore.games.ascension.effects.grammar.words import UNNAMED
from simcore.games.ascension.effects.syntax import Cards, Test
from simcore.games.ascension.effects.vocabulary import plural, singular
from simcore.games.ascension.rules.codes import Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Margin, Measure, Tally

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
    Zone.WHOLE_DECK: "your deck",
    Zone.DREAMSCAPE: "your dreamscape",
    Zone.TROPHIES: "your trophies",
    Zone.SPILLED: "the discarded cards",
}
# As after "you", and as after "you have".
DEEDS = {
    Verb.PLAY: ("play", "played"),
    Verb.ACQUIRE: ("acquire", "acquired"),
    Verb.DEFEAT: ("defeat", "defeated"),
    Verb.BANISH: ("banish", "banished"),
    Verb.DISCARD: ("discard", "discarded"),
}
IMPLIED_KINDS = {Verb.ACQUIRE: s.OWNABLE, Verb.DEFEAT: frozenset({Kind.MONSTER})}
EXTREMES = {0: "", 1: "highest-cost", -1: "lowest-cost"}
PARITIES = {None: "", 0: "with an even cost", 1: "with an odd cost"}
ORDINALS = ("first", "second", "third", "fourth", "fifth")
POINTS = {
    Tally.ITS_HONOR: "its printed Honor",
    Tally.ITS_COST: "its cost",
    Tally.ITS_REWARD: "its Honor reward",
    Tally.ROLLED: "the result",
    Tally.THAT_MANY: "the amount paid",
}
MEASURES = {
    Measure.FACTIONS: "different faction",
    Measure.NAMESAKES: "namesake",
    Measure.HIGHEST_COST: "the highest cost",
    Measure.TOTAL_HONOR: "the total Honor",
}
YES_OR_NO = (Tally.IT, Tally.IT_NAMED, Tally.DAY, Tally.NIGHT)
RIVALS = {Margin.OVER_BEST: ("an opponent", "each opponent"), Margin.OVER_WORST: ("each opponent", "an opponent")}


def article(words: str) -> str:
    return f"{'an' if words.lstrip(chr(34))[:1].lower() in 'aeiou' else 'a'} {words}"


def either(items: Sequence[str]) -> str:
    return " or ".join(items)


def name_of(resource: Resource, counter: str = "", number: int | None = 2) -> str:
    if counter.endswith(UNNAMED):
        return (counter if counter == UNNAMED else counter.capitalize()) + "s" * (number != 1)
    name = counter or resource.name.lower().replace("_", " ").replace("keystone", "keystones")
    return (singular(name) if number == 1 else name).title()


def amount_of(amount: int, resource: Resource, counter: str = "") -> str:
    return f"{amount} {name_of(resource, counter, amount)}"


def faction_of(factions: frozenset[str]) -> str:
    return either(["the chosen faction" if each == CHOSEN else each.title() for each in sorted(factions)])


def deed_of(cards: Cards, past: bool = False) -> str:
    if cards.deed == Verb.DISCARD and cards.zones == s.IN_PLAY:
        return "destroyed" if past else "destroy"
    return either([DEEDS[verb][past] for verb in (cards.deed, Verb.DEFEAT)[: 1 + cards.or_defeat] if verb is not None])


def noun(cards: Cards, number: int | None, implied: frozenset[Kind] = s.ANY_KIND) -> str:
    """The `implied` kinds are those that a plain "card" means where it stands."""
    if cards.deed is not None and not cards.or_defeat:
        implied = IMPLIED_KINDS.get(cards.deed, implied)
    plain = cards.kinds == implied and (len(implied) > 1 or bool(cards.names))
    kinds = (
        ["card"]
        if plain
        else ["non-Monster card"]
        if cards.kinds == s.OWNABLE
        else [kind.name.title() for kind in sorted(cards.kinds)]
    )
    names = either([f'"{name}"' for name in cards.names])
    words = [
        "other" * cards.other,
        EXTREMES[cards.extreme],
        "adjacent" * cards.adjacent,
        "present" * cards.present,
        *(tag.name.title() for tag in sorted(cards.tags)),
        *(f"non-{tag.name.title()}" for tag in sorted(cards.lacks)),
        *(f"non-{each.title().replace(CHOSEN, 'chosen')}" for each in sorted(cards.other_factions - {s.EVERY_FACTION})),
        faction_of(cards.factions) * (CHOSEN not in cards.factions),
        names if plain and names else either([kind if number == 1 else plural(kind) for kind in kinds]),
        f"named {names}" * bool(names and not plain),
        f"of {faction_of(cards.factions)}" * (CHOSEN in cards.factions),
        "with no faction" * (s.EVERY_FACTION in cards.other_factions),
        *_costs(cards),
        PARITIES[cards.parity],
        "covering Treasure" * cards.covering,
    ]
    return " ".join(filter(None, words))


def _costs(cards: Cards) -> Iterator[str]:
    if cards.lowest_cost == cards.highest_cost and cards.lowest_cost:
        yield f"with cost {cards.lowest_cost}"
        return
    if cards.lowest_cost:
        yield f"with cost {cards.lowest_cost} or more"
    if cards.highest_cost is not None:
        yield "with cost less than 0" if cards.highest_cost < 0 else f"with cost {cards.highest_cost} or less"


def some(cards: Cards, number: int, implied: frozenset[Kind] = s.ANY_KIND) -> str:
    if number == 1:
        return f"an{noun(cards, 1, implied)}" if cards.other else article(noun(cards, 1, implied))
    return f"{number} {noun(cards, number, implied)}"


def where(cards: Cards, preposition: str = "in", usual: frozenset[Zone] = frozenset()) -> str:
    if cards.zones == usual or not cards.zones or cards.deed == Verb.DISCARD:
        return ""
    if cards.zones in (s.IN_PLAY, {Zone.TEMPLES}) and cards.deed is None:
        return " you control"
    if cards.zones == {Zone.PLAYED} and cards.tally == Tally.CARDS and preposition == "from":
        return " you played this turn"
    if cards.zones in ({Zone.SEEN}, {Zone.UNDER}):
        return " from among them" if Zone.SEEN in cards.zones else " from under this"
    places = [PLACES[zone] for zone in sorted(cards.zones)]
    return f" {preposition} " + either(
        [each.removeprefix("your ") if at and places[0][0] == "y" else each for at, each in enumerate(places)]
    )


def counted(cards: Cards, number: int) -> str:
    """What follows "for each", or a number."""
    if cards.tally in POINTS or cards.measure > Measure.NAMESAKES:
        return f"point{'s' * (number != 1)} of {count(cards)}"
    if cards.measure:
        return (
            f"{MEASURES[cards.measure]}{'s' * (number != 1)} among {counted(replace(cards, measure=Measure.NUMBER), 2)}"
        )
    stock = name_of(cards.resource, cards.counter, number)
    match cards.tally:
        case Tally.ENERGY:
            return "Energy you have"
        case Tally.HOLDING if cards.resource in (Resource.POOL, Resource.CARD_COUNTER):
            return "Honor in the pool" if cards.resource == Resource.POOL else f"{stock} on this"
        case Tally.HOLDING | Tally.GAINED:
            return f"{stock} you have{' gained this turn' * (cards.tally == Tally.GAINED)}"
        case Tally.DRAWN:
            return f"{noun(Cards(), number)} you have drawn this turn"
        case Tally.UNDER:
            return f"{noun(cards, number)} under this"
        case Tally.DEEDS:
            return f"{noun(cards, number)} you have {deed_of(cards, True)}{where(cards, 'from')} this turn"
    if cards.zones == {Zone.TROPHIES}:
        return f"{'Trophy' if number == 1 else 'Trophies'} you have"
    if cards.whose == Audience.OWN:
        return noun(cards, number) + where(cards)
    if cards.whose == Audience.ACTIVE:
        return f"{noun(cards, number)} the active player controls"
    theirs = "your opponents control" if Zone.PLAY in cards.zones else f"in opponents' {PLACES[min(cards.zones)][5:]}s"
    return f"{noun(cards, number)} {theirs}"


def count(cards: Cards) -> str:
    """What follows "equal to"."""
    if cards.measure > Measure.NAMESAKES:
        return f"{MEASURES[cards.measure]} among {counted(replace(cards, measure=Measure.NUMBER), 2)}"
    amount = cards.tally in (Tally.HOLDING, Tally.GAINED, Tally.ENERGY)
    return POINTS.get(cards.tally) or f"the {'number of ' * (not amount)}{counted(cards, 2)}"


def per(cards: Cards | None, each: int = 1) -> str:
    if cards is None:
        return ""
    most = ", rounded up" * cards.rounds_up
    most += "" if cards.most is None else f", up to a maximum of {cards.most * each}"
    return f" for {'each' if cards.every == 1 else f'every {cards.every}'} {counted(cards, cards.every)}{most}"


def condition(test: Test) -> str:
    return _fact(test) + (f" {'or if' if test.either else 'and'} {condition(test.further)}" if test.further else "")


def state_of(test: Test) -> str | None:
    return next((name.title() for name, state in STATES.items() if state == test), None)


def turns(test: Test) -> str:
    if test.at_most is None:
        return f"from turn {test.at_least} on"
    if test.at_least != test.at_most:
        return f"in your first {test.at_most} turns"
    return (
        f"in your {ORDINALS[test.at_most - 1]} turn" if 0 < test.at_most <= len(ORDINALS) else f"in turn {test.at_most}"
    )


def _range(test: Test, fewer: str = "fewer") -> str:
    if test.at_most is None:
        return f"{test.at_least} or more"
    if test.at_least:
        return f"exactly {test.at_most}" if test.at_least == test.at_most else f"{test.at_least} to {test.at_most}"
    return "fewer than 0" if test.at_most < 0 else f"{test.at_most} or {fewer}"


def _bounded(test: Test, words: Callable[[int], str]) -> str:
    if (test.at_least, test.at_most) == (1, None) and test.cards.tally in (Tally.CARDS, Tally.DEEDS, Tally.UNDER):
        return f"an{words(1)}" if words(1).startswith("other ") else article(words(1))
    return f"{'no' if test.at_most == 0 else _range(test)} {words(2)}"


def _fact(test: Test) -> str:
    cards = test.cards
    if cards.margin:
        return _compared(test)
    if cards.tally == Tally.IT_NAMED and test.at_most is None:
        return "it is the named card"
    odd_or_even = cards.tally == Tally.ROLLED and cards.parity is not None
    if (odd_or_even or cards.tally in YES_OR_NO) and test.at_most is not None:
        plain = cards.tally == Tally.IT and not cards.zones
        return f"it is not {some(cards, 1)}" if plain else f"it is not true that {_fact(Test(cards, 1))}"
    if cards.tally in (Tally.DAY, Tally.NIGHT):
        return f"it is {cards.tally.name.lower()}"
    if cards == Cards(zones=cards.zones, tally=Tally.IT) and cards.zones and cards.zones <= PLACES.keys():
        return f"it came{where(cards, 'from').replace(' you control', ' from play')}"
    if cards.tally == Tally.IT:
        return f"it is {some(cards, 1)}{where(cards)}"
    if cards.tally == Tally.TURN:
        return f"it is {turns(test).removeprefix('in ')}"
    if cards.tally == Tally.ROLLED:
        return f"the result is {_range(test, 'less') if cards.parity is None else ('even', 'odd')[cards.parity]}"
    if Zone.EVENT in cards.zones:
        return f"{'it is not true that ' * (test.at_most is not None)}the current event is {faction_of(cards.factions)}"
    if cards.tally in POINTS or cards.measure > Measure.NAMESAKES:
        return f"{count(cards)} is {_range(test, 'less')}"
    return _numerous(test)


def more_or_fewer(test: Test) -> str:
    what = counted(replace(test.cards, margin=Margin.NONE), 2).removesuffix(" you have").removesuffix(" you control")
    return f"{'more' if test.at_least else 'fewer' if what.endswith('s') or ' ' in what else 'less'} {what}"


def _compared(test: Test) -> str:
    if (test.at_least, test.at_most) not in ((1, None), (0, -1)):
        return f"it is not true that {_compared(negated(test))}"
    return f"you have {more_or_fewer(test)} than {RIVALS[test.cards.margin][test.at_least]}"


def _numerous(test: Test) -> str:
    cards = test.cards
    if cards.zones == {Zone.TEMPLES} and len(cards.names) == 1 and (test.at_least, test.at_most) == (1, None):
        return f'you hold "{cards.name}"'
    if cards.tally == Tally.DEEDS and not cards.measure:
        return f"you have {deed_of(cards, True)} {_bounded(test, partial(noun, cards))}{where(cards, 'from')} this turn"
    if (
        cards.tally == Tally.CARDS
        and where(cards) == " you control"
        and cards.whose == Audience.OWN
        and not cards.measure
    ):
        return f"you control {_bounded(test, partial(noun, cards))}"
    words = _bounded(test, partial(counted, cards))
    if own := re.fullmatch(r"(.*) you have( gained| drawn)?( this turn)?", words):
        return f"you have{own[2] or ''} {own[1]}{own[3] or ''}"
    return f"there {'is' if words.startswith('a') else 'are'} {words}"


def agreeing(text: str) -> str:
    """With the language's own nouns in the singular or the plural, as the number before each is."""

    def agree(found: re.Match[str]) -> str:
        return f"{found[1]}{singular(found[3]) if found[2] == '1' else plural(found[3])}"

    return re.sub(
        r"(?i)\b((\d+) (?:\w+ (?=counter))?)((?:rune|card|hero|construct|monster|counter)(?:e?s)?)\b", agree, text
    )
