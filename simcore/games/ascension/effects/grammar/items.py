"""What a card's text is a list of: sentences, headed sentences, standing rules and marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simcore.games.ascension.effects.grammar import amounts, mechanics, players, standing  # noqa: F401 (they add rules)
from simcore.games.ascension.effects.grammar.cards import Settings
from simcore.games.ascension.effects.grammar.clauses import Parts
from simcore.games.ascension.effects.grammar.headings import EVENT_TROPHY, TROPHY, combined
from simcore.games.ascension.effects.grammar.later import is_for_the_turn
from simcore.games.ascension.effects.grammar.words import GRAMMAR, phrase, rule, table
from simcore.games.ascension.effects.joining import grouped
from simcore.games.ascension.effects.syntax import Ability, Clause, Draw, If, MoveIt, MoveThis, Test, rewritten
from simcore.games.ascension.rules.instructions import Audience, Rule, Tally, Tenure, Timing
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

__all__ = ["FATE", "GRAMMAR", "ON_PLAY", "PARAGRAPH", "Item"]  # the grammar is whole once this module is loaded

ON_PLAY, FATE = "on_play", "fate"
PARAGRAPH = "\u00b6"  # stands for a line break after a full stop


@dataclass(frozen=True)
class Item:
    parts: Parts = ()  # of a sentence
    heading: Ability | str | None = None  # it opens an ability, or one of the effect's own bodies
    printed: bool = False  # whether its heading is a part of the sentence
    whole: Ability | None = None  # an ability that has no clauses
    mark: Settings | None = None
    words: tuple[str, ...] = ()  # as typed, after any heading
    after: str = ""  # the sign between it and the item before


table(
    "own_body",
    {
        "reward | when played": ON_PLAY,
        "when (you play <_:this> | you put <_:this> into play)": ON_PLAY,
        "when <_:this> (is played | (enter | come into) play)": ON_PLAY,
        "fate | [fate :] when <_:this> enter center row": FATE,
    },
)


@rule("sentence", "<chain>")
def sentence(span: Span, chain: Parts) -> Item:
    return Item(chain, words=tuple(span.typed))


phrase("item", "<value:sentence>")


@rule("item", "<heading:own_body> (: | ,) <sentence>", "<heading> : <sentence>")
def headed(heading: Ability | str, sentence: Item) -> Item:
    return replace(sentence, heading=heading)


@rule("item", "<heading:lead_in> [,] <sentence>")
def led_in(span: Span, heading: Ability, sentence: Item) -> Item:
    colons = [at for at, token in enumerate(span.tokens) if token.word == ":"]
    length = len(span.typed) - len(sentence.words)
    for colon in (at for at in colons if len(Span(span.tokens[:at], None).typed) > length):
        if GRAMMAR.read("heading", span.tokens[:colon], span.context).values:
            raise EffectError("a heading ends at its colon")
    return replace(sentence, heading=heading, printed=True)


@rule("item", "[<frequency> ,] <body:part> <trigger>")
def trigger_at_the_end(span: Span, body: Clause, trigger: Ability, frequency: Settings | None = None) -> Item:
    return Item((body,), combined([trigger, frequency or {}]), printed=True, words=tuple(span.typed))


@rule("item", "instead of playing <_:this> , <sentence>")
def instead_of_playing(sentence: Item) -> Item:
    parts = rewritten(sentence.parts, lambda node: MoveThis(node.destination) if isinstance(node, MoveIt) else node)
    return replace(sentence, parts=parts, heading=Ability(Timing.ACTIVATED, tenure=Tenure.IN_HAND), printed=True)


@rule("item", "<sentence> [,] <heading:frequency>")
def once_at_the_end(sentence: Item, heading: Settings) -> Item:
    return replace(sentence, heading=combined([heading]), printed=True)


@rule("item", "<heading:opener> , <sentence> [,] <frequency>")
def limited_at_the_end(heading: Ability, sentence: Item, frequency: Settings) -> Item:
    return replace(sentence, heading=combined([heading, frequency]), printed=True)


@rule("item", "<sentence> (<_:each_turn> | at (start | beginning) of [each | each of] turn)")
def each_turn(span: Span, sentence: Item) -> Item:
    timed = {"start", "beginning"} & set(span.typed[len(sentence.words) :])
    heading = Ability(Timing.TURN_START) if timed else Ability(Timing.ACTIVATED, once_per_turn=True)
    return replace(sentence, heading=heading, printed=True)


@rule("item", "<sentence> at end of each [of] turn")
def as_each_turn_ends(sentence: Item) -> Item:
    return replace(sentence, heading=Ability(Timing.TURN_END), printed=True)


@rule("item", "if <test> <heading:turns_edge> , <sentence>")
def if_as_the_turn_turns(test: Test, heading: Ability, sentence: Item) -> Item:
    return replace(sentence, parts=(If(test, grouped(sentence.parts, printed=True)),), heading=heading, printed=True)


table(
    "turns_edge",
    {"at (start | beginning) of turn": Ability(Timing.TURN_START), "at end of turn": Ability(Timing.TURN_END)},
)


@rule("item", "hand size is increased by <number> | increase hand size by <number>")
def larger_hand(number: int) -> Item:
    return Item((Draw(number),), Ability(Timing.TURN_END))


@rule("item", "[you (may | can) [only]] (use | do | activate) this [ability | effect] <mark:frequency>")
@rule("item", "this [ability | effect] [only] trigger <mark:frequency> | [limit] <mark:frequency>")
@rule("item", "<mark>")
def marked(mark: Settings) -> Item:
    return Item(mark=mark)


table(
    "item",
    {
        "(replace | refill) (it | them | center row) [as (normal | usual)] | no (effect | ability)": Item(mark={}),
    },
)


@rule("item", "<heading> : save <number> construct")
def ward(heading: Ability, number: int) -> Item:
    if heading not in (TROPHY, EVENT_TROPHY):
        raise EffectError('"save" stands alone after "trophy:" or "event trophy:"')
    return Item(whole=replace(heading, timing=Timing.WARD, amount=number))


@rule("item", "<heading> : use event trophy")
def borrowing(heading: Ability) -> Item:
    if heading != TROPHY:
        raise EffectError('"use the event trophy" stands alone after "trophy:"')
    return Item(whole=replace(TROPHY, borrows=True))


@rule("while", "(if | while | as long as) <test> | <test:during>")
def while_so(test: Test) -> Settings:
    return {"condition": test}


phrase("terms", "<value:tenure>", "<value:while>", "<value:threshold>")
table("terms", {"always": {}, "trophy": {"tenure": Tenure.ONGOING_TROPHY}})


@rule("item", "{<terms*:terms> (, | :)} <ability:standing> [[,] <terms*:while>]")
def always(ability: Ability, terms: Sequence[Settings] = ()) -> Item:
    ability = combined([ability, *terms])
    test = ability.condition
    simple = test is None or (not test.further and test.cards.tally == Tally.CARDS and test.cards.whose == Audience.OWN)
    sky = ability.rule == Rule.COUNT and ability.subject is not None and ability.subject.tally != Tally.CARDS
    if ability.energize or (test and ability.rule not in (Rule.PRICE, Rule.BAN) and not (sky and simple)):
        raise EffectError('only a price, a ban and "it is also day" take a condition, the last on your own cards')
    return Item(whole=ability)


@rule("standing", "<ability:rule>")
def lasting(span: Span, ability: Ability) -> Ability:
    if is_for_the_turn(span):
        raise EffectError("a rule for this turn is a clause, and takes no heading of its own")
    return ability


@rule("item", "{(<terms*:terms> | <_:frequency>) (, | :)} <ability:own_price> [[,] <terms*:while>]")
def priced(ability: Ability, terms: Sequence[Settings] = ()) -> Item:
    ability = combined([ability, *terms])
    if ability.tenure not in (Tenure.IN_PLAY, Tenure.IN_ROW):
        raise EffectError("a card has a price in the center row, the supply or a dreamscape")
    if ability.rule == Rule.EXCHANGE and (ability.condition or ability.energize):
        raise EffectError('"may pay for this" takes no condition')
    return Item(whole=replace(ability, tenure=Tenure.IN_ROW))


@rule("later_item", "<sign:sign_between> {. | ; | \u00b6} <item>")
def later_item(span: Span, sign: str, item: Item) -> Item:
    return replace(item, after=PARAGRAPH if span.tokens[1].word == PARAGRAPH else sign)


table("sign_between", {sign: sign for sign in (".", ";", PARAGRAPH)})


@rule("card", "{. | ;} <items*:item> {<items*:later_item>} {. | ;}")
def card(items: Sequence[Item]) -> tuple[Item, ...]:
    return tuple(items)
