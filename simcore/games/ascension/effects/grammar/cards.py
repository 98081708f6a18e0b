"""Which cards, and where."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.words import HALF, Quantity, Zones, phrase, rule, table
from simcore.games.ascension.effects.syntax import Cards
from simcore.games.ascension.rules.codes import Kind, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import Chooser, Tally
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

Settings = dict[str, Any]  # of the fields of a node

CHOSEN = "?"  # a faction, until "choose a faction" puts each in its place
CHOSEN_KIND = frozenset({Kind.BLANK})  # likewise
IMPLIED = frozenset({Zone.NOWHERE})  # the cards that were looked at if there are any, and else the hand
SEEN = frozenset({Zone.SEEN})
THOSE = Cards(frozenset({Kind.CONSTRUCT}), zones=SEEN)  # constructs that a condition has just counted
TAKEN_BY = {Verb.ACQUIRE: s.OWNABLE, Verb.DEFEAT: frozenset({Kind.MONSTER})}
ADDED_UP = ("tags", "lacks", "other_factions")


class Picking(NamedTuple):
    """So many of some cards, and who picks them."""

    quantity: Quantity
    cards: Cards
    chooser: Chooser = Chooser.OWNER


def placed(cards: Cards, default: Zones = frozenset()) -> Cards:
    """Treasure in the center row lies under its cards, and the heroes in play are those that were played."""
    zones = cards.zones or default
    if cards.kinds == s.TREASURE and Zone.ROW in zones:
        zones = zones - {Zone.ROW} | {Zone.HOARD}
    if cards.zones == s.IN_PLAY and cards.kinds in ({Kind.HERO}, {Kind.TEMPLE}):
        zones = frozenset({Zone.PLAYED if Kind.HERO in cards.kinds else Zone.TEMPLES})
    return replace(cards, zones=zones)


def narrowed(cards: Cards, verb: Verb, default: Zones = frozenset()) -> Cards:
    """The cards that a verb can apply to: "defeat 1 card" means a monster."""
    kinds = cards.kinds & TAKEN_BY.get(verb, s.ANY_KIND)
    if not kinds:
        raise EffectError("heroes and constructs are acquired and played, and only monsters are defeated")
    if verb in TAKEN_BY and not cards.zones <= s.SOURCES:
        raise EffectError("cards are acquired and defeated from center row or supply, or from void or dreamscape")
    if verb == Verb.PLAY and cards.zones:
        raise EffectError('a play is counted wherever its card came from, so it takes no "from"')
    return placed(replace(cards, kinds=kinds), default)


class Deed(NamedTuple):
    verb: Verb
    zones: Zones = frozenset()
    or_defeat: bool = False

    def of(self, cards: Cards) -> Cards:
        if self.or_defeat:
            taken = Deed(Verb.ACQUIRE).of(replace(cards, kinds=s.ANY_KIND))
            return replace(taken, kinds=cards.kinds, or_defeat=True)
        if self.zones and cards.zones - self.zones:
            raise EffectError("a card is discarded from hand, and destroyed from play")
        return replace(narrowed(cards, self.verb, self.zones), deed=self.verb, tally=Tally.DEEDS)


PLAYED, ACQUIRED, DEFEATED, BANISHED = map(Deed, (Verb.PLAY, Verb.ACQUIRE, Verb.DEFEAT, Verb.BANISH))
DISCARDED, DESTROYED = Deed(Verb.DISCARD, frozenset({Zone.HAND})), Deed(Verb.DISCARD, s.IN_PLAY)
TAKEN = Deed(Verb.ACQUIRE, or_defeat=True)
DEEDS = {
    ("play | put into play", "played"): PLAYED,
    ("acquire | buy", "acquired | bought"): ACQUIRED,
    ("defeat", "defeated"): DEFEATED,
    ("banish", "banished"): BANISHED,
    ("discard", "discarded"): DISCARDED,
    ("destroy", "destroyed"): DESTROYED,
    ("acquire or defeat", "acquired or defeated"): TAKEN,
}
table("deed", {present: deed for (present, _), deed in DEEDS.items()})
table("past", {past: deed for (_, past), deed in DEEDS.items()})

table("kind", {kind.name.lower(): frozenset({kind}) for kind in (*s.ANY_KIND, Kind.TEMPLE)})
table("tag", {tag.name.lower(): tag for tag in Tag} | {"starter": Tag.STARTING})
phrase("faction", "<value:faction_name>")
table("faction", {"chosen [faction] | (that | named) faction": CHOSEN})


@rule("factions", "<factions*:faction> {(or | , | , or | and or) <factions*:faction>}")
def factions(factions: Sequence[str]) -> frozenset[str]:
    return frozenset(factions)


@rule("kinds", "<kinds*:kind> {(or [a] | , | , or | and | and or) <kinds*:kind>} [card]")
def kinds(kinds: Sequence[frozenset[Kind]]) -> frozenset[Kind]:
    return frozenset().union(*kinds)


@rule("kinds", "{<_:kind> or} card {or (<_:kind> | card)}")
def any_kind() -> frozenset[Kind]:
    return s.ANY_KIND


table("limit", {"of (chosen | named | that) type": {"kinds": CHOSEN_KIND}})


@rule("names", "<names*:name> {(or | , | , or) [a] <names*:name>} [card]")
def names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(names)


# What stands before the noun.

table(
    "adjective",
    {
        "other": {"other": True},
        "adjacent": {"adjacent": True},
        "present": {"present": True},
        "dearest | most expensive | highest cost": {"extreme": 1},
        "cheapest | least expensive | lowest cost": {"extreme": -1},
        "center row": {"zones": frozenset({Zone.ROW})},
        "revealed": {"zones": SEEN},
    },
)


@rule("adjective", "<tag>")
def tagged(tag: Tag) -> Settings:
    return {"tags": frozenset({tag})}


@rule("adjective", "non <tag>")
def untagged(tag: Tag) -> Settings:
    return {"lacks": frozenset({tag})}


@rule("adjective", "non <faction>")
def of_another_faction(faction: str) -> Settings:
    return {"other_factions": frozenset({faction})}


@rule("adjective", "non <kind>")
@rule("limit", "(other than | except | that is not) [a] <kind>")
def of_another_kind(kind: frozenset[Kind]) -> Settings:
    return {"not_kinds": kind}


@rule("adjective", "<factions>")
@rule("limit", "of <factions> [faction]")
def of_faction(factions: frozenset[str]) -> Settings:
    return {"factions": factions}


# What follows it.

phrase(
    "costing", "costing | (that | which) cost | of cost", "(with | that have) [a] ([rune | power] cost | power) [of]"
)
phrase("unit", "rune | power")
phrase("limit", "<_:costing> <value:cost> [<_:unit>]", "(with | that have) <value:cost_in_power>")
table(
    "limit",
    {
        "(of | with [a]) odd cost": {"parity": 1},
        "(of | with [a]) even cost": {"parity": 0},
        "with highest cost": {"extreme": 1},
        "with lowest cost": {"extreme": -1},
        "covering treasure | with treasure under it": {"covering": True},
        "other than <_:this>": {"other": True},
        "(next | adjacent) to (<_:this> | it)": {"adjacent": True, "zones": frozenset({Zone.ROW})},
        "[that] <_:you> control": {"zones": s.IN_PLAY},
        "[from] among (them | those card) | revealed [this way]": {"zones": SEEN},
        "with no faction": {"other_factions": frozenset({s.EVERY_FACTION})},
    },
)


@rule("cost", "<number:numeral> [<_:unit>] or (less | fewer | lower) | (at most | up to | no more than) <number>")
def cost_at_most(number: int) -> Settings:
    return {"highest_cost": number}


@rule("cost", "<number:numeral> ([<_:unit>] or (more | higher | greater) | +) | at least <number>")
def cost_at_least(number: int) -> Settings:
    return {"lowest_cost": number}


@rule("cost", "less than <below:numeral> | (more | greater) than <above:numeral> | [exactly] <exactly:numeral>")
def cost_between(below: int | None = None, above: int | None = None, exactly: int = 0) -> Settings:
    if below is not None:
        return {"highest_cost": below - 1}
    return {"lowest_cost": exactly, "highest_cost": exactly} if above is None else {"lowest_cost": above + 1}


@rule("cost_in_power", "<cost> [power]")
def cost_in_power(span: Span, cost: Settings) -> Settings:
    if not any(token.word == "power" for token in span.tokens):
        raise EffectError('it must say what the number is, as in "with cost 3 or less"')
    return cost


@rule("limit", "[that is] <origin>")
def in_place(origin: Zones) -> Settings:
    return {"zones": origin}


@rule("limit", "with <tag>")
def with_tag(tag: Tag) -> Settings:
    return tagged(tag)


@rule("limit", "named <names>")
def of_name(names: tuple[str, ...]) -> Settings:
    return {"names": names}


@rule("cards", "{<details*:adjective>} (<kinds> | <names>) {<details*:limit>}")
def cards(
    span: Span, kinds: frozenset[Kind] = s.ANY_KIND, names: tuple[str, ...] = (), details: Sequence[Settings] = ()
) -> Cards:
    settings: Settings = {"names": names} if names else {}
    for field, value in (each for detail in details for each in detail.items()):
        if field in settings and field not in ADDED_UP and settings[field] != value:
            raise EffectError("it says twice where the cards are, or what they are like")
        settings[field] = settings.get(field, frozenset()) | value if field in ADDED_UP else value
    words = [token.word for token in span.tokens]
    if "factions" in settings and len(kinds) > 1 and ("or", "a") in pairwise(words) and kinds != s.ANY_KIND:
        raise EffectError('a faction goes for all the kinds after it, as in "a Void Hero or Construct"')
    return Cards(settings.pop("kinds", kinds) - settings.pop("not_kinds", frozenset()), **settings)


# The cards that an action picks.

phrase("picked", "<value:cards>")
table("chooser", {"at random": Chooser.CHANCE, "(picked | chosen) by active player": Chooser.ACTIVE_PLAYER})
table("random", {"random": Chooser.CHANCE})
table("deck", {"deck": Zone.DECK, "center deck": Zone.CENTER_DECK})


@rule("chooser", "of choice")
def of_choice(span: Span) -> Chooser:
    """Who "your" is depends on the clause around it, which corrects this."""
    return Chooser.ACTIVE_PLAYER if "your" in span.typed else Chooser.OWNER


@rule("picked", "<cards> [that] [you [have]] [already] played [<_:this_turn>] {<details*:limit>}")
def played(cards: Cards, details: Sequence[Settings] = ()) -> Cards:
    settings = {field: value for detail in details for field, value in detail.items()}
    if cards.zones or settings.keys() & {"zones", "kinds", "not_kinds", *ADDED_UP}:
        raise EffectError("it says twice where the cards are, or what they are like")
    return replace(cards, zones=frozenset({Zone.PLAYED}), **settings)


@rule("picked", "<cards> [from] <_:under_this>")
def tucked(cards: Cards) -> Cards:
    if cards.zones:
        raise EffectError("it says twice where the cards are")
    return replace(cards, zones=frozenset({Zone.UNDER}))


@rule("picked", "them | those [card]")
def seen() -> Cards:
    return Cards(zones=SEEN)


@rule("picking", "<quantity> [<chooser:random>] <picked> [<per>] [<chooser> [<origin>]] [<up:rounding>]")
def picking(
    quantity: Quantity,
    picked: Cards,
    per: Cards | None = None,
    chooser: Chooser = Chooser.OWNER,
    origin: Zones = frozenset(),
    up: bool | None = None,
) -> Picking:
    if (up is not None and not (up and quantity.keep == HALF)) or (per and quantity.per) or (origin and picked.zones):
        raise EffectError('"half" of some cards is rounded up, and cards have one count and one place')
    picked = replace(picked, other=picked.other or quantity.other, zones=picked.zones or origin)
    return Picking(quantity._replace(per=per or quantity.per), picked, chooser)


@rule("picking", "<cards>")
def extreme(span: Span, cards: Cards) -> Picking:
    both = cards.adjacent and any(word.endswith("s") and word != "this" for word in span.typed)
    if not (cards.extreme or cards.names or both):
        raise EffectError('it needs a number, such as "a" or "all", before the cards')
    return Picking(Quantity(None if both else 1), cards)


@rule("picking", "top [<number:numeral>] card (of | from) <deck>")
def top_cards(deck: Zone, number: int = 1) -> Picking:
    return Picking(Quantity(number), Cards(zones=frozenset({deck})), Chooser.NOBODY)


table("rounding", {"[,] (rounded | rounding) up": True, "[,] (rounded | rounding) down": False})
table(
    "picking",
    {
        "rest | other | them | those card | (remaining | other) card": Picking(Quantity(None), Cards(zones=SEEN)),
        "[entire | whole] hand": Picking(Quantity(None), Cards(zones=frozenset({Zone.HAND}))),
        "[entire | whole] center row": Picking(Quantity(None), Cards(zones=frozenset({Zone.ROW}))),
    },
)


@rule("bare", "<quantity> [<per>] [<chooser>]")
def bare(quantity: Quantity, per: Cards | None = None, chooser: Chooser = Chooser.OWNER) -> Picking:
    return Picking(quantity._replace(per=per or quantity.per), Cards(zones=IMPLIED), chooser)
