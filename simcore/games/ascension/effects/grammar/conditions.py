"""Counts and conditions."""

from collections.abc import Sequence
from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import CHOSEN, CHOSEN_KIND, PLAYED, Deed, Settings, placed
from simcore.games.ascension.effects.grammar.words import THAT_MANY, Stock, Zones, phrase, rule, table
from simcore.games.ascension.effects.syntax import Cards, Test
from simcore.games.ascension.rules.codes import Kind, Resource, Zone
from simcore.games.ascension.rules.instructions import Audience, Margin, Measure, Tally
from simcore.inputs.language import EffectError

IN_DISCARD = Cards(zones=frozenset({Zone.DISCARD}))
TROPHIES = Cards(zones=frozenset({Zone.TROPHIES}))
ROLLED, TURN = Cards(tally=Tally.ROLLED), Cards(tally=Tally.TURN)
STATES = {
    "day": Test(Cards(tally=Tally.DAY), 1),
    "night": Test(Cards(tally=Tally.NIGHT), 1),
    "echo": Test(replace(IN_DISCARD, factions=frozenset({"void"})), 1),
    "serenity": Test(IN_DISCARD, at_most=0),
}
HONOR = Stock(Resource.HONOR).held
LEADS = Test(replace(HONOR, margin=Margin.OVER_BEST), 1)
TRAILS = Test(LEADS.cards, at_most=-1)
PILES = {Zone.DECK, Zone.WHOLE_DECK}


def bounded(bounds: Test, cards: Cards) -> Test:
    if cards.tally == Tally.ITS_COST:
        return it_is(Cards(lowest_cost=bounds.at_least, highest_cost=bounds.at_most))
    another = bounds.cards.other and cards.tally in (Tally.CARDS, Tally.DEEDS, Tally.UNDER) and cards != TROPHIES
    return replace(bounds, cards=replace(cards, other=cards.other or another))


def negated(test: Test) -> Test:
    if test.further or (test.at_least and test.at_most is not None):
        raise EffectError('this condition cannot be negated; write "If ..., ... Otherwise, ..."')
    return Test(test.cards, at_most=test.at_least - 1) if test.at_most is None else Test(test.cards, test.at_most + 1)


def controlled(cards: Cards) -> Cards:
    if cards.zones - s.IN_PLAY:
        raise EffectError("a card that you control is in play")
    return placed(replace(cards, zones=s.IN_PLAY))


# Counts.

table(
    "count",
    {
        "<_:its> [rune | power] cost | <_:its> power | cost of <_:it>": Cards(tally=Tally.ITS_COST),
        "<_:its> [printed] honor [value] | [printed] honor [value] (of | on) <_:it>": Cards(tally=Tally.ITS_HONOR),
        "<_:its> honor reward": Cards(tally=Tally.ITS_REWARD),
        "[die] (result | roll) | (number | amount) rolled | result of (roll | die)": ROLLED,
        "trophy [[that] <_:you> (have | hold | control)] | trophy monster [that] <_:you> (have | hold)": TROPHIES,
        "honor [left | remaining] in [honor] pool": Stock(Resource.POOL).held,
        "card [that] [<_:you> [have]] (drew | drawn) <_:this_turn>": Cards(tally=Tally.DRAWN),
        "(number | amount) (removed | paid | spent | discarded | banished | destroyed) [this way]": THAT_MANY,
        "<_:resource> [that] [you] (removed | paid | spent | lost) [this way]": THAT_MANY,
        "counter [that] [you] removed [this way]": THAT_MANY,
    },
)
phrase("count", "(number | amount) of <value:count>", "point of <value:points>")
table(
    "measured",
    {
        "[different] faction": Measure.FACTIONS,
        "namesake": Measure.NAMESAKES,
        "highest cost": Measure.HIGHEST_COST,
        "total [printed] honor": Measure.TOTAL_HONOR,
    },
)


@rule("points", "<count>")
def points(count: Cards) -> Cards:
    if count.tally in (Tally.CARDS, Tally.DEEDS) and not count.measure:
        raise EffectError("cards are counted as cards, and not in points")
    return count


@rule("count", "<cards>")
def in_place(cards: Cards) -> Cards:
    if cards.zones & PILES:
        raise EffectError('the top of the deck is hidden; write "Reveal the top card of your deck. If it is a ..."')
    if not cards.zones:
        raise EffectError(
            "cards are counted in a place or in this turn: "
            'add "you control", "in your discard pile" or "you played this turn"'
        )
    return placed(cards)


@rule("count", "<cards> [that] <_:you> have <origin>")
def held_in(cards: Cards, origin: Zones) -> Cards:
    if cards.zones:
        raise EffectError("it says twice where the cards are")
    return in_place(replace(cards, zones=origin))


@rule("count", "<cards> [that] <_:you> [have] [already] <past> [<origin>] [<_:this_turn>]")
@rule("count", "<cards> <past> [<origin>] <_:this_turn>")
def done_this_turn(cards: Cards, past: Deed, origin: Zones = frozenset()) -> Cards:
    return past.of(replace(cards, zones=cards.zones or origin))


@rule("count", "<cards> [that] [you] (<_:deed> | <_:past>) this way | <cards> (banished | discarded | destroyed)")
def picked_this_way(cards: Cards) -> Cards:
    if cards != Cards(cards.kinds) or cards.kinds not in (s.ANY_KIND, {Kind.CONSTRUCT}):
        raise EffectError('all the cards that were picked are counted; for one card, write "If it is a ..."')
    return THAT_MANY


@rule("count", "<cards> <_:under_this> | <cards> under it")
def under_this(cards: Cards) -> Cards:
    if cards.zones:
        raise EffectError("it says twice where the cards are")
    return replace(cards, tally=Tally.UNDER)


@rule("count", "<cards> active player control")
def the_active_players(cards: Cards) -> Cards:
    return replace(controlled(cards), whose=Audience.ACTIVE)


@rule("count", "<cards> ([that] opponent control | controlled by opponent | in opponent <zone>)")
def the_opponents(cards: Cards, zone: Zone = Zone.PLAY) -> Cards:
    if zone not in (Zone.HAND, Zone.DISCARD, Zone.PLAY) or cards.zones or cards.measure:
        raise EffectError("an opponent's cards are counted in hand, in the discard pile or in play")
    return replace(cards, zones=frozenset({zone}), whose=Audience.OPPONENTS)


@rule("count", "<measured> [represented] (among | of) <count>")
def measure_of(measured: Measure, count: Cards) -> Cards:
    if count.tally not in (Tally.CARDS, Tally.DEEDS) or count.measure or count.whose == Audience.OPPONENTS:
        raise EffectError("factions and the like are counted among cards in a place, or among this turn's")
    return replace(count, measure=measured)


@rule("count", "[different] faction ([that] you [have] played [<_:this_turn>] | [represented] <origin>)")
def factions_among(origin: Zones = frozenset()) -> Cards:
    return measure_of(Measure.FACTIONS, in_place(Cards(zones=origin)) if origin else PLAYED.of(Cards()))


@rule("count", "[unspent] <resource> [[that] <_:you> have]")
def holding(resource: Stock) -> Cards:
    return Cards(tally=Tally.ENERGY) if resource.resource == Resource.ENERGY else resource.held


@rule("count", "<counter:card_counter> [left | remaining | that (is | are | was | were)] on (<_:this> | it)")
def counters(counter: Stock) -> Cards:
    return counter.held


@rule("count", "<resource> [that] [you [have]] gained <_:this_turn>")
def gained(resource: Stock) -> Cards:
    if resource.resource == Resource.ENERGY:
        return holding(resource)
    return replace(resource.held, tally=Tally.GAINED)


table("this_too", {"[,] (including | counting) <_:this>": False})
table("this_too", {"[,] (excluding | not including | not counting) <_:this>": True})


@rule("tally", "<count> [<other:this_too>]")
def with_or_without_this(count: Cards, other: bool | None = None) -> Cards:
    if other is not None and (count.other or count.tally not in (Tally.CARDS, Tally.DEEDS)):
        raise EffectError('"including this" follows a count of cards')
    return replace(count, other=bool(other) or count.other)


@rule("per", "(per | for each | for every) <count:tally>")
@rule("per", "(per | for each | for every) <every:numeral> <count:tally> [<up:rounding>]")
def per(count: Cards, every: int = 1, up: bool = False) -> Cards:
    if every == 0:
        raise EffectError('"for every 0" counts nothing')
    return replace(count, every=every, rounds_up=up and every > 1)


@rule("equal", "equal to [<half:half>] <count:tally> [<up:rounding>]")
def equal(count: Cards, half: bool = False, up: bool | None = None) -> Cards:
    if half and up is None:
        raise EffectError('half of a count needs "rounded up" or "rounded down"')
    return per(count, 1 + half, bool(up))


phrase("half", "half [of]")
phrase("maximum", "[,] ([up] to a maximum of | up to | maximum [of]) <value:numeral> [<_:resource> | card]")

# Conditions.

table("bounds", {"no": Test(Cards(), at_most=0), "any": Test(Cards(), 1), "another": Test(Cards(other=True), 1)})
phrase("bounds", "<value:range>")


@rule("bounds", "<number>")
@rule("range", "<number> (or (more | higher | greater | above) | +) | at least <number>")
def at_least(number: int) -> Test:
    return Test(Cards(), number)


@rule("range", "<number> or (less | fewer | lower | below) | (at most | no more than) <number>")
def at_most(number: int) -> Test:
    return Test(Cards(), at_most=number)


@rule("range", "(more | greater | higher) than <number>")
def more_than(number: int) -> Test:
    return at_least(number + 1)


@rule("range", "(less | fewer | lower) than <number>")
def fewer_than(number: int) -> Test:
    return at_most(number - 1)


@rule("range", "exactly <low:numeral> | <low:numeral> (- | to | through) <high:numeral>")
@rule("faces", "<low:numeral>")
def between(low: int, high: int | None = None) -> Test:
    return Test(Cards(), low, low if high is None else high)


phrase("faces", "<value:range>")


@rule("faces", "<faces*:numeral> {, <faces*:numeral>} [,] or [a] <faces*:numeral>")
def some_faces(faces: Sequence[int]) -> Test:
    if list(faces) != list(range(faces[0], faces[-1] + 1)):
        raise EffectError('the results must follow each other, as in "1 or 2", or be "odd" or "even"')
    return between(faces[0], faces[-1])


@rule("rolled", "[a] <faces>")
def rolled(faces: Test) -> Test:
    return bounded(faces, ROLLED)


table(
    "rolled",
    {
        "heads": Test(ROLLED, 1, 1),
        "tails": Test(ROLLED, 2, 2),
    },
)
phrase(
    "fact",
    "<value:parity>",
    "(you (roll | rolled) | (result | roll | die | it) (is | was | show | come up | land [on])) <value:rolled>",
)
table(
    "parity",
    {f"[a] {word} [number | result]": Test(replace(ROLLED, parity=odd), 1) for odd, word in enumerate(["even", "odd"])},
)
phrase("rolled", "<value:parity>")
table("state", STATES)
phrase("fact", "[it is] <value:state>", "it is (<value:turns> | <value:during>)")
table(
    "fact",
    {
        "heads": Test(ROLLED, 1, 1),
        "tails": Test(ROLLED, 2, 2),
        "<_:it> is named card": Test(Cards(tally=Tally.IT_NAMED), 1),
        "this cover treasure": Test(Cards(s.TREASURE, tally=Tally.UNDER), 1),
        "<_:you> (lead in honor | have most honor [token])": LEADS,
        "<_:you> (trail in honor | are behind in honor | do not have most honor)": TRAILS,
        "<_:you> have (least | fewest) honor [token]": Test(replace(HONOR, margin=Margin.OVER_WORST), at_most=-1),
        "<_:this> is (last | only) card in hand [when you play it]": Test(
            Cards(zones=frozenset({Zone.HAND})), at_most=0
        ),
        "<_:this> is only construct you control": Test(
            Cards(frozenset({Kind.CONSTRUCT}), other=True, zones=s.IN_PLAY), at_most=0
        ),
    },
)


table("more", {"more": True, "less | fewer": False})
table("all_rivals", {"(each | every | all) [other] (opponent | player) | any other player": True})
table("all_rivals", {"(a | another) (opponent | player) | opponent": False})


@rule("compared", "<count> | <count:cards>")
def compared(count: Cards) -> Cards:
    if count.tally == Tally.CARDS and not count.zones and count.kinds == {Kind.CONSTRUCT}:
        return controlled(count)
    if (
        count.tally not in (Tally.CARDS, Tally.HOLDING)
        or count.whose != Audience.OWN
        or (count.tally == Tally.CARDS and not (count.zones and count.zones <= s.OWN_CARDS - PILES))
    ):
        raise EffectError("players are compared by what they hold, or by their cards in a place")
    return count


@rule("fact", "<_:you> (have | control) <more> <compared> than <all_rivals> [do]")
def you_have_more(more: bool, compared: Cards, all_rivals: bool) -> Test:
    cards = replace(compared, margin=Margin.OVER_BEST if more == all_rivals else Margin.OVER_WORST)
    return Test(cards, 1) if more else Test(cards, at_most=-1)


@rule("fact", "(a | any | another) (opponent | player) (have | control) <more> <compared> than you [do]")
def a_rival_has_more(more: bool, compared: Cards) -> Test:
    return you_have_more(not more, compared, False)


@rule("some", "<bounds> <cards>")
def some(bounds: Test, cards: Cards) -> Test:
    return bounded(bounds, cards)


@rule("some", "<bounds> different faction")
def some_factions(bounds: Test) -> Test:
    return bounded(bounds, Cards(measure=Measure.FACTIONS))


@rule("some", "<cards> (of | from) <bounds> [different] faction")
def of_some_factions(cards: Cards, bounds: Test) -> Test:
    return bounded(bounds, replace(cards, measure=Measure.FACTIONS))


@rule("several", "[both] <tests*:some> {and <tests*:some>}")
def several(tests: Sequence[Test]) -> tuple[Test, ...]:
    return tuple(tests)


@rule("fact", "<_:you> control <several> [<other:this_too>]")
def you_control(several: Sequence[Test], other: bool = False) -> Test:
    return all_of([bounded(test, controlled(replace(test.cards, other=other or test.cards.other))) for test in several])


@rule("fact", "(a | any) opponent control <some>")
def an_opponent_controls(some: Test) -> Test:
    if (some.at_least, some.at_most) != (1, None):
        raise EffectError('opponents\' cards are counted together: write "if your opponents control ..."')
    return opponents_control(some)


@rule("fact", "opponent control <some>")
def opponents_control(some: Test) -> Test:
    return replace(some, cards=the_opponents(some.cards))


@rule("fact", "<_:you> [have] [already | also] <past> <several> [<_:this_turn>]")
def you_did(past: Deed, several: Sequence[Test]) -> Test:
    return all_of([replace(test, cards=past.of(test.cards)) for test in several])


@rule("fact", "you (<_:past> | removed | paid | spent) <bounds:range> [[card | <_:counter>] this way]")
def you_did_so_many(bounds: Test) -> Test:
    return bounded(bounds, THAT_MANY)


@rule("fact", "<some> (was | were | have been) <past> <_:this_turn>")
def was_done(some: Test, past: Deed) -> Test:
    return you_did(past, [some])


@rule("fact", "<_:you> (have not [yet] <past> | did not <past:deed>) <some> [yet] [<_:this_turn>]")
def you_did_not(past: Deed, some: Test) -> Test:
    return negated(you_did(past, [some]))


@rule("fact", "it is not true that <fact>")
def is_not_true(fact: Test) -> Test:
    return negated(fact)


@rule("fact", "<_:you> do not control <some>")
def you_do_not_control(some: Test) -> Test:
    return negated(you_control([some]))


@rule("fact", "this is <ordinal> <cards> [that] you [have] (play | played) <_:this_turn>")
def is_played_as(ordinal: int, cards: Cards) -> Test:
    return bounded(between(ordinal - 1), PLAYED.of(replace(cards, other=True)))


@rule("fact", "<zone> (hold | have | contain) <some>")
def zone_holds(zone: Zone, some: Test) -> Test:
    return replace(some, cards=held_in(some.cards, frozenset({zone})))


@rule("fact", "<zone> is empty")
def is_empty(zone: Zone) -> Test:
    return zone_holds(zone, at_most(0))


@rule(
    "fact",
    "(there (is | are) | <_:you> have) <bounds> <count> [left | afterward | <_:to_take>]",
    "<bounds> <count:is_in>",
)
def there_are(bounds: Test, count: Cards) -> Test:
    return bounded(bounds, count)


@rule("fact", "<count> is <bounds:range>")
def count_is(count: Cards, bounds: Test) -> Test:
    return bounded(bounds, count)


@rule("is_in", "<cards> (is | are) <origin>")
def lies_in(cards: Cards, origin: Zones) -> Cards:
    return held_in(cards, origin)


@rule("fact", "(<_:this> | it) have <bounds> <counter:card_counter> [left | remaining] [on it]")
def has_counters(bounds: Test, counter: Stock) -> Test:
    return bounded(bounds, counter.held)


@rule("fact", "<_:you> [have] [already] gained [<bounds>] <resource> [<_:this_turn>]")
def you_gained(resource: Stock, bounds: Test | None = None) -> Test:
    return bounded(bounds or at_least(1), gained(resource))


@rule("fact", "<_:you> (have not gained | did not gain) [<bounds>] <resource> [<_:this_turn>]")
def you_did_not_gain(resource: Stock, bounds: Test | None = None) -> Test:
    return negated(you_gained(resource, bounds))


@rule("fact", "<_:you> (drew | have drawn) <bounds> [extra] card [<_:this_turn>]")
def you_drew(bounds: Test) -> Test:
    return bounded(bounds, Cards(tally=Tally.DRAWN))


@rule("fact", "current event is <factions>")
def event_is(factions: frozenset[str]) -> Test:
    return Test(Cards(frozenset({Kind.EVENT}), factions, zones=frozenset({Zone.EVENT})), 1)


@rule("fact", "<_:it> (is | was) a <cards>", "a <cards> (is | was) (<_:past> | revealed | drawn) this way")
@rule("fact", "you (<_:deed> | <_:past> | draw | drew | reveal | revealed) a <cards> this way")
def it_is(cards: Cards) -> Test:
    return Test(replace(cards, tally=Tally.IT, other=False), 1)


table("fact", {"<_:it> (is | was) [of] (chosen | named | that) type": it_is(Cards(CHOSEN_KIND))})
# Only the one that suits what was named makes sense.
table("fact", {"<_:guessed>": it_is(Cards(CHOSEN_KIND))})
table("fact", {"<_:guessed>": it_is(Cards(factions=frozenset({CHOSEN})))})
phrase("guessed", "you ((guess | guessed) (right | correctly) | (are | were) (right | correct))")


@rule("fact", "<_:it> (is | was) not a <cards>")
def it_is_not(cards: Cards) -> Test:
    return negated(it_is(cards))


@rule("fact", "<_:it> (is | was | belong to | is of) <factions>")
def it_is_of(factions: frozenset[str]) -> Test:
    return it_is(Cards(factions=factions))


@rule("fact", "(<_:it> (cost | have a cost of) | <_:its> cost (is | was)) <cost>")
def it_costs(cost: Settings) -> Test:
    return it_is(Cards(**cost))


@rule("fact", "<_:it> (came | was) <origin>")
def it_came(origin: Zones) -> Test:
    return it_is(Cards(zones=origin))


@rule("fact", "you hold <name>")
def you_hold(name: str) -> Test:
    return Test(controlled(Cards(frozenset({Kind.TEMPLE}), names=(name,))), 1)


@rule("turns", "<ordinal> turn | turn <ordinal:numeral>")
def one_turn(ordinal: int) -> Test:
    return Test(TURN, ordinal, ordinal)


@rule("turns", "[each of] first <number:numeral> turn")
def first_turns(number: int) -> Test:
    return Test(TURN, 1, number)


phrase("during", "(in | on | during) <value:turns>")


@rule("during", "from (turn <number:numeral> | <number:ordinal> turn) on")
def from_turn(number: int) -> Test:
    return Test(TURN, number)


@rule("test", "<facts*:fact> {[,] and [if] <facts*:fact>}")
def all_of(facts: Sequence[Test]) -> Test:
    first, *rest = facts
    if first.further:
        rest = [first.further, *rest]
    return replace(first, further=all_of(rest)) if rest else first


@rule("test", "<facts*:fact> [,] or [if] <facts*:fact> {[,] or [if] <facts*:fact>}")
def any_of(facts: Sequence[Test]) -> Test:
    first, *rest = facts
    if any(fact.further for fact in facts):
        raise EffectError('conditions are joined by "and" or by "or", and not by both')
    return replace(first, further=any_of(rest), either=True) if rest else first
