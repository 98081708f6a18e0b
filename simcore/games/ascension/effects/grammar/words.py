"""Numbers, resources, places and the small words that other phrases share."""

from collections.abc import Sequence
from typing import NamedTuple

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.syntax import Cards
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Tally
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Grammar, Span

GRAMMAR = Grammar()
rule, table, phrase = GRAMMAR.rule, GRAMMAR.table, GRAMMAR.phrase

Zones = frozenset[Zone]

HALF = -1  # to keep
UNNAMED = "counter"
THAT_MANY = Cards(tally=Tally.THAT_MANY)
NO_LABELS = {"a", "an", "all", "any", "each", "no", "many", "more", "of", "another", "those", "that", "additional"}


class Stock(NamedTuple):
    """Something that is gained and paid."""

    resource: Resource
    counter: str = ""

    @property
    def held(self) -> Cards:
        return Cards(tally=Tally.HOLDING, resource=self.resource, counter=self.counter)


class Amount(NamedTuple):
    number: int
    per: Cards | None = None


class Quantity(NamedTuple):
    """Of cards to pick."""

    amount: int | None  # or all
    keep: int = 0
    up_to: bool = False
    other: bool = False
    per: Cards | None = None


phrase("number", "<value:numeral>")
table("number", {"a": 1})
table("ordinal", {word: place for place, word in enumerate(["first", "second", "third", "fourth", "fifth"], 1)})
table("amount", {"that (many | much)": Amount(1, THAT_MANY), "twice that (many | much)": Amount(2, THAT_MANY)})
table(
    "quantity",
    {
        "all [of] | each | every": Quantity(None),
        "any number of": Quantity(s.ANY_NUMBER, up_to=True),
        "half [of]": Quantity(None, HALF),
        "another": Quantity(1, other=True),
        "any": Quantity(1),
        "both [of]": Quantity(None),
        "that many": Quantity(1, per=THAT_MANY),
    },
)


@rule("amount", "<number> [extra | more] | a extra <number>")
def amount(number: int) -> Amount:
    return Amount(number)


@rule("quantity", "<number> [of | extra | more]")
def so_many(number: int) -> Quantity:
    return Quantity(number)


@rule("quantity", "up to <number> [of]")
def up_to(number: int) -> Quantity:
    return Quantity(number, up_to=True)


@rule("quantity", "all (but | except) <number> [of] | down to <number>")
def all_but(number: int) -> Quantity:
    return Quantity(None, number)


table(
    "resource",
    {
        "rune": Stock(Resource.RUNES),
        "[point of] power": Stock(Resource.POWER),
        "[point of] honor [point | token]": Stock(Resource.HONOR),
        "[point of] energy": Stock(Resource.ENERGY),
        "[point of] insight [token]": Stock(Resource.INSIGHT),
        "reputation": Stock(Resource.REPUTATION),
        "life keystone": Stock(Resource.LIFE_KEYSTONE),
        "death keystone": Stock(Resource.DEATH_KEYSTONE),
    },
)


@rule("resource", "<name:own_resource> [counter | token]")
def own_resource(name: str) -> Stock:
    return Stock(Resource.COUNTER, name)


@rule("counter", "[<label:word>] (counter | token)")
def counter(span: Span, label: str = "") -> str:
    first = span.tokens[0]
    if label in NO_LABELS or first.symbol == "numeral":
        raise EffectError("a counter is named by one word, as in a Tide counter")
    if label and span.tokens[-1].word == "token" and first.word in ("honor", "insight"):
        raise EffectError(f"{label} tokens are no counters, and cannot be put on a card")
    return str(first.value) if first.symbol == "own_resource" else f"{label} {UNNAMED}".strip()


@rule("resource", "<counter>")
def player_counter(counter: str) -> Stock:
    if counter == UNNAMED:
        raise EffectError('a counter needs a place, as in "on this", or a name, as in "a Curse counter"')
    return Stock(Resource.COUNTER, counter)


@rule("card_counter", "<counter>")
def card_counter(counter: str) -> Stock:
    return Stock(Resource.CARD_COUNTER, counter)


table(
    "zone",
    {
        "hand": Zone.HAND,
        "discard [pile]": Zone.DISCARD,
        "played card | play area": Zone.PLAYED,
        "play": Zone.PLAY,
        "[center] row": Zone.ROW,
        "supply": Zone.SUPPLY,
        "void": Zone.VOID,
        "top of deck": Zone.DECK,
        "[whole] deck": Zone.WHOLE_DECK,
        "dreamscape": Zone.DREAMSCAPE,
        "discarded card": Zone.SPILLED,
    },
)
table(
    "destination",
    {
        "[back] (to | in | into) hand": Zone.HAND,
        "[back] (to | in | into) discard [pile]": Zone.DISCARD,
        "[back] ((to | on | onto) top of deck | on top | (on | onto) deck) | back": Zone.DECK,
        "[back] ((to | on | at) bottom [of deck] | under deck)": Zone.DECK_BOTTOM,
        "[back] [directly] (into | in) play": Zone.PLAY,
        "(to | on | at) bottom of center deck": Zone.BOTTOM,
        "(to | in | into) void": Zone.VOID,
        "to trophy": Zone.TROPHIES,
        "to another slot": Zone.HOARD,
    },
)
phrase("destination", "<value:under_this>")
table("under_this", {"[face (down | up)] (under | beneath | underneath) <_:this>": Zone.UNDER})


@rule("zones", "<zones*:zone> {(or | , | , or | and or) [from | in] <zones*:zone>}")
def zones(zones: Sequence[Zone]) -> Zones:
    return frozenset(zones)


phrase("origin", "(from | in) <value:zones>")
phrase("this", "this [card | hero | construct | monster | trophy | one]")
phrase(
    "it",
    "it",
    "that (card | hero | construct | monster)",
    "(revealed | banished | discarded | drawn | acquired | defeated | destroyed) (card | hero | construct | monster)",
    "card (revealed | banished | discarded | drawn)",
)
phrase("its", "its | <_:it>")
phrase("you", "you | they")
phrase("this_turn", "[so far | earlier | already] this turn")
phrase("all_turn", "this turn | until end of [this] turn | for rest of [this] turn")
phrase("each_turn", "(each | per | every) turn | (in | on | during) (a | each | each of) turn")
phrase("once", "[only] once (per turn | a turn | each turn | (during | on | in) [each | each of] turn)")
phrase(
    "free",
    "[,] ([for] free | without paying [[its] [rune | power] cost | for it] | at no cost)",
)
table("measure", {"[rune | power] cost | power": False, "[printed] honor [value]": True})
table("verb", {"play": Verb.PLAY, "acquire | buy": Verb.ACQUIRE, "defeat": Verb.DEFEAT})


@rule("name", "<name:card_name>")
def name(name: str) -> str:
    return name
