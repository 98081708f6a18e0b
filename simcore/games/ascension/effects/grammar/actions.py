"""Moving, taking and copying cards."""

from collections.abc import Sequence
from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import IMPLIED, SEEN, THOSE, Picking, narrowed, placed
from simcore.games.ascension.effects.grammar.words import HALF, Quantity, Stock, Zones, phrase, rule, table
from simcore.games.ascension.effects.syntax import Cards, Clause
from simcore.games.ascension.rules.codes import Kind, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Ending, Op, Tally
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

HAND, ROW = frozenset({Zone.HAND}), frozenset({Zone.ROW})


def bound_for(cards: Cards, destination: Zone | None) -> Cards:
    """A card that is named, and goes into play, is taken to be a construct. Loading checks that it is."""
    return replace(cards, kinds=frozenset({Kind.CONSTRUCT})) if cards.names and destination == Zone.PLAY else cards


def perhaps(pick: Clause, quantity: Quantity) -> Clause:
    return s.May(pick) if quantity.up_to else pick


def plainly(picking: Picking) -> int | None:
    """The amount, for an action that takes no more than that."""
    if picking.quantity.keep or picking.quantity.per or picking.chooser not in (Chooser.OWNER, Chooser.ACTIVE_PLAYER):
        raise EffectError('"all but", "half of", "for each" and "at random" are for cards that are moved')
    return picking.quantity.amount


@rule("action", "(move | put | return | add) (<picking> | <picking:bare>) <destination> [<chooser>] [in any order]")
def move(picking: Picking, destination: Zone, chooser: Chooser | None = None, default: Zones = frozenset()) -> Clause:
    (amount, keep, _, _, per), cards = picking.quantity, placed(bound_for(picking.cards, destination), default)
    if not cards.zones:
        raise EffectError(
            'it must say where the cards are, as in "in your hand or discard pile" or "in the center row"'
        )
    moving = s.Move(amount, cards, destination, max(keep, 0), per, chooser or picking.chooser, keep == HALF)
    return perhaps(moving, picking.quantity)


@rule("action", "(move | put) <first:moved> {, <others*:moved>} [,] and <others*:moved>")
def move_several(first: Clause, others: Sequence[Clause]) -> Clause:
    return s.Group((first, *others))


@rule("moved", "(<picking> | <picking:bare>) <destination> [in any order]")
def moved(picking: Picking, destination: Zone) -> Clause:
    return move(picking, destination)


@rule("payment", "(put | return) <picking> <destination>")
def give_back(picking: Picking, destination: Zone) -> Clause:
    return move(picking, destination)


@rule("action", "play <picking>")
def play_from(picking: Picking) -> Clause:
    return move(picking, Zone.PLAY)


@rule("action", "shuffle (<picking> | <_:this>) [back] into deck")
def shuffle_in(picking: Picking | None = None) -> Clause:
    if picking and picking.quantity.amount is None and picking.cards == Cards(zones=HAND):
        return shuffle(Zone.HAND)
    return s.Group((move(picking, Zone.DECK) if picking else s.MoveThis(Zone.DECK), s.Shuffle()))


@rule("payment", "reveal <picking>")
def reveal_from_hand(picking: Picking) -> Clause:
    if picking.cards.zones != HAND or picking.quantity != Quantity(1):
        raise EffectError("what is revealed is one card from your hand, or the top of a deck")
    return s.Name(picking.cards)


@rule("payment", "discard (<picking> | <picking:bare>)")
def discard(picking: Picking) -> Clause:
    return move(picking, Zone.DISCARD, default=HAND)


@rule("payment", "banish (<picking> | <picking:bare>) [[,] and (replace | refill) (it | them)]")
def banish(picking: Picking) -> Clause:
    if picking.cards.zones == IMPLIED:
        picking = picking._replace(cards=Cards(zones=SEEN))
    return move(picking, Zone.VOID)


@rule("payment", "(destroy | sacrifice) <picking>")
def destroy(picking: Picking) -> Clause:
    if picking.cards == Cards(zones=SEEN):
        return move(picking._replace(cards=THOSE), Zone.DISCARD)
    if picking.cards.zones - s.IN_PLAY:
        raise EffectError("only a construct in play is destroyed; any other card is discarded or banished")
    return move(picking._replace(cards=replace(picking.cards, zones=frozenset())), Zone.DISCARD, default=s.IN_PLAY)


@rule("action", "destroy (<quantity> <cards> [that] <victim> control | <quantity> <victim> <cards>)")
@rule("action", "destroy <quantity> <cards> controlled by <victim>")
def destroy_theirs(quantity: Quantity, cards: Cards, victim: Audience) -> Clause:
    return s.Each(destroy(Picking(quantity, cards, Chooser.ACTIVE_PLAYER)), victim)


@rule("action", "destroy all <cards> [that] opponent control | destroy all opponent <cards>")
def destroy_all_theirs(cards: Cards) -> Clause:
    return s.Each(destroy(Picking(Quantity(None), cards)))


@rule(
    "action",
    "search deck for <picking> [,] [and | then] (put | add) (it | them) <destination>"
    " [[,] [and] [then] shuffle [deck]]",
)
@rule("action", "search <origin:zone> for <picking> [,] [and | then] (put | add) (it | them) <destination>")
def search(picking: Picking, destination: Zone, origin: Zone = Zone.WHOLE_DECK) -> Clause:
    found = move(picking, destination, default=frozenset({origin}))
    return s.group(found, s.Shuffle()) if origin == Zone.WHOLE_DECK else found


@rule(
    "payment",
    "(move | put | return) <_:this> [from <origin:zone>] <destination> "
    "[instead of (discarding it | [in | into] discard [pile])]",
)
def move_this(destination: Zone, origin: Zone | None = None) -> Clause:
    return s.MoveThis(destination, None if origin in (Zone.PLAY, Zone.PLAYED) else origin)


@rule("payment", "banish <_:this> [from <origin:zone>]")
def banish_this(origin: Zone | None = None) -> Clause:
    return move_this(Zone.VOID, origin)


@rule("payment", "(destroy | sacrifice | discard) <_:this> [from <origin:zone>]")
def destroy_this(origin: Zone | None = None) -> Clause:
    return move_this(Zone.DISCARD, origin)


@rule("action", "(move | put | return | add) <_:it> <destination> [instead of [<_:destination> | discard pile]]")
def move_it(span: Span, destination: Zone) -> Clause:
    return s.Group() if span.typed[-1] == "back" else s.MoveIt(destination)


table("payment", {"(discard | destroy) <_:it>": s.MoveIt(Zone.DISCARD), "banish <_:it>": s.MoveIt(Zone.VOID)})
table("action", {"draw <_:it>": s.MoveIt(Zone.HAND), "leave it (there | on top [of deck])": s.Group()})
phrase("taken", "<value:picking> [<_:free>]")


@rule(
    "ceiling",
    "with [a] <measure> (up to | at most | no (more | greater) than | (less than or equal | equal) to)"
    " <count> [plus <number>] [or less]",
)
@rule("ceiling", "(costing | that cost) up to <number> more than <_:it>")
def ceiling(span: Span, count: Cards | None = None, measure: bool = False, number: int = 0) -> s.Ceiling:
    if "equal" in span.typed and "less" not in span.typed:
        raise EffectError('a cost has an upper limit: write "with cost up to ..."')
    return s.Ceiling(count or Cards(tally=Tally.ITS_COST), number, measure)


def taking(picking: Picking, cards: Cards, destination: Zone | None, ceiling: s.Ceiling | None) -> Clause:
    take = s.Take(plainly(picking), cards, Zone.DISCARD if destination is None else destination, ceiling)
    return perhaps(take, picking.quantity)


@rule("take", "(acquire | gain) <taken> [<destination>] [<ceiling> [<_:free>]]")
def acquire(taken: Picking, destination: Zone | None = None, ceiling: s.Ceiling | None = None) -> Clause:
    if destination not in (None, Zone.HAND, Zone.DISCARD, Zone.DECK, Zone.PLAY):
        raise EffectError("a card is acquired to hand, discard or top of deck, or into play")
    return taking(taken, narrowed(bound_for(taken.cards, destination), Verb.ACQUIRE, s.MARKET), destination, ceiling)


@rule("take", "defeat <taken> [<destination>] [<ceiling> [<_:free>]] [[,] and gain its reward]")
def defeat(taken: Picking, destination: Zone | None = None, ceiling: s.Ceiling | None = None) -> Clause:
    if destination is not None and (destination != Zone.BOTTOM or taken.cards.zones != {Zone.VOID}):
        raise EffectError("only a monster from the void goes somewhere else: to bottom of center deck")
    return taking(taken, narrowed(taken.cards, Verb.DEFEAT, s.MARKET), destination, ceiling)


@rule("take", "(acquire or defeat | defeat or acquire) <taken> [<ceiling> [<_:free>]]")
def acquire_or_defeat(taken: Picking, ceiling: s.Ceiling | None = None) -> Clause:
    return taking(taken, placed(taken.cards, s.MARKET), None, ceiling)


phrase("action", "<value:take>", "<value:payment>")


@rule("action", "pay to <take> | <take> [,] ([by] paying its cost | as (if | though) it were in center row)")
def paying(take: Clause) -> Clause:
    if not isinstance(take, s.Take) or take.cards.zones != {Zone.VOID}:
        raise EffectError('"pay to" is for cards from void; those in the market can be paid for anyway')
    return replace(take, paying=True)


table("taken_kinds", {"acquire": s.OWNABLE, "defeat": s.ANY_KIND - s.OWNABLE, "acquire or defeat": s.ANY_KIND})


@rule("action", "<kinds:taken_kinds> <_:it> [<_:free>] [<destination>]")
def take_it(kinds: frozenset[Kind], destination: Zone = Zone.DISCARD) -> Clause:
    return s.TakeIt(kinds, destination)


@rule("action", "copy [effect of] <picking> | copy <picking> effect")
def copy(picking: Picking) -> Clause:
    amount, cards = plainly(picking), picking.cards
    if Kind.HERO not in cards.kinds or amount is None:
        raise EffectError("only a hero can be copied, and a stated number of them")
    if not cards.zones:
        raise EffectError('it must say where the hero is, as in "a Hero you played this turn"')
    return perhaps(s.Copy(amount, placed(replace(cards, kinds=frozenset({Kind.HERO})))), picking.quantity)


@rule("action", "copy ([effect of] <_:it> | <_:its> effect)")
def copy_it() -> Clause:
    return s.Plain(Op.COPY_IT)


@rule(
    "action",
    "(steal | take) <number> [random] card [at random] from <victim> [hand] [at random]"
    " [and (put | add) (it | them | that card) (to | in | into) hand]",
)
def steal(number: int, victim: Audience) -> Clause:
    return s.Steal(number, Zone.HAND, victim)


@rule("action", "steal <quantity> discarded card")
def steal_discarded(quantity: Quantity) -> Clause:
    if quantity.amount in (None, s.ANY_NUMBER) or quantity.per:
        raise EffectError("a stated number of discarded cards is stolen")
    cards = Cards(zones=frozenset({Zone.SPILLED}))
    return perhaps(s.Move(quantity.amount, cards, Zone.HAND), quantity)


@rule("action", "(put | add) <number> <counter:card_counter> (on | to | onto) <picking>")
def put_counters_on(number: int, counter: Stock, picking: Picking) -> Clause:
    if picking.cards.zones - s.IN_PLAY:
        raise EffectError("counters go on this, or on constructs that you control")
    marking = s.Mark(plainly(picking), replace(picking.cards, zones=s.IN_PLAY), *counter, number)
    return perhaps(marking, picking.quantity)


@rule("action", "name (a | another) <cards>")
def name(cards: Cards) -> Clause:
    return s.Name(replace(cards, zones=frozenset({Zone.NAMES}), other=False))


@rule("action", "(reveal | look at) top [[<number:numeral>] card] of <deck>")
def reveal_top(deck: Zone, number: int = 1) -> Clause:
    if number != 1 and deck != Zone.DECK:
        raise EffectError("only the top card of the center deck can be revealed")
    return s.Reveal(deck if number == 1 else Zone.SEEN, number)


@rule("action", "shuffle [<zone> [back] into] deck")
def shuffle(zone: Zone = Zone.DECK) -> Clause:
    if zone not in (Zone.DECK, Zone.HAND, Zone.DISCARD):
        raise EffectError("a hand or a discard pile can be shuffled into the deck")
    return s.Shuffle(zone)


@rule("action", "take a mulligan")
def mulligan() -> Clause:
    return s.Group((s.Shuffle(Zone.HAND), s.Draw(1, Cards(tally=Tally.THAT_MANY))))


@rule("action", "roll <number> [<sides:numeral> sided] die | roll [<number>] d <sides:numeral>")
def roll(number: int = 1, sides: int = 6) -> Clause:
    if sides < 2 or number == 0:
        raise EffectError("it takes at least one die, of at least 2 sides")
    return s.Roll(number, sides)


@rule("action", "(flip | toss) a coin")
def flip() -> Clause:
    return s.Roll(1, 2)


@rule("action", "(choose | pick) (a opponent | another player)")
def choose_opponent() -> Clause:
    return s.Plain(Op.POINT)


@rule("action", "take (a extra | another) turn [after this (one | turn)]")
def extra_turn() -> Clause:
    return s.Plain(Op.EXTRA_TURN)


@rule("action", "win [game]")
def win() -> Clause:
    return s.Plain(Op.END_GAME, Ending.AS_WINNER)


@rule("action", "(end game | game end) [at once]")
def end_game() -> Clause:
    return s.Plain(Op.END_GAME, Ending.AT_ONCE)


@rule(
    "action", "(end game | game end) (at end of | after | with) [this | current] round | this is (last | final) round"
)
def last_round() -> Clause:
    return s.Plain(Op.END_GAME, Ending.WITH_THE_ROUND)
