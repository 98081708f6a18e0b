"""What each place can hold, where its cards can go, and what a player can do in another's turn."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Kind, Resource, Tag, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op, Tally, Timing
from simcore.inputs.language import EffectError

KINDS_IN = {
    **dict.fromkeys((Zone.HAND, Zone.DISCARD, Zone.DECK, Zone.WHOLE_DECK, Zone.SPILLED), s.ANY_KIND),
    **dict.fromkeys((Zone.SEEN, Zone.UNDER, Zone.CENTER_DECK), s.ANY_KIND),
    Zone.PLAYED: s.ANY_KIND - {Kind.CONSTRUCT},
    Zone.DREAMSCAPE: {Kind.HERO, Kind.CONSTRUCT},
    Zone.TROPHIES: {Kind.MONSTER},
    Zone.TEMPLES: {Kind.TEMPLE},
    Zone.PLAY: {Kind.CONSTRUCT},
    Zone.ROW: s.ANY_KIND - s.TREASURE,
    Zone.SUPPLY: s.ANY_KIND,
    Zone.VOID: s.ANY_KIND,
    Zone.HOARD: s.TREASURE,
    Zone.EVENT: {Kind.EVENT},
    Zone.NAMES: s.ANY_KIND,
}
OWN_PLACES = {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.PLAY, Zone.DECK}
SHARED = {Zone.ROW, Zone.CENTER_DECK}


def possible_kinds(cards: s.Cards) -> frozenset[Kind]:
    return cards.kinds & {kind for zone in cards.zones or KINDS_IN for kind in KINDS_IN[zone]}


def check_selector(cards: s.Cards) -> None:
    if not possible_kinds(cards):
        raise EffectError("it looks for a kind of card in a place where that kind never is")
    if cards.tags & cards.lacks:
        raise EffectError("no card both has a mark and lacks it")
    if cards.present and (cards.zones != {Zone.ROW} or cards.tally != Tally.CARDS):
        raise EffectError('only cards "from center row" are "present"')
    if Tag.TROPHY in cards.tags and Kind.MONSTER not in cards.kinds:
        raise EffectError("only a monster can be a trophy")
    if cards.covering and cards.zones - {Zone.ROW, Zone.SUPPLY}:
        raise EffectError("only a card in the center row covers treasure")
    if cards.adjacent and (cards.zones != {Zone.ROW} or cards.tally != Tally.CARDS):
        raise EffectError('only cards "from center row" are adjacent')
    if cards.extreme and (cards.tally != Tally.CARDS or not cards.zones):
        raise EffectError('"dearest" and "cheapest" are for cards in a place')


def check_take(take: s.Take) -> None:
    zones = take.cards.zones
    if not zones <= s.SOURCES | {Zone.HOARD}:
        raise EffectError("cards are acquired and defeated from center row or supply, or from void or dreamscape")
    if take.destination == Zone.PLAY and take.cards.kinds != {Kind.CONSTRUCT}:
        raise EffectError('only "constructs" can be acquired into play')
    if take.amount is None and not zones <= {Zone.ROW, Zone.HOARD}:
        raise EffectError('"all" can be taken only from center row')


def check_move(move: s.Move, kind: Kind) -> None:
    zones, to = move.cards.zones, move.destination
    faults = {
        'a supply card cannot be moved or banished; "acquire" takes one': Zone.SUPPLY in zones,
        'a center row card cannot be moved; "acquire" takes one': zones & SHARED and to not in (Zone.VOID, Zone.BOTTOM),
        'only "1 treasure from center row" moves, and "to another slot"': (Zone.HOARD in zones or to == Zone.HOARD)
        and not (zones == {to} == {Zone.HOARD} and move.amount == 1),
        'only "trophy monsters from void" move, and "to your trophies"': (Zone.VOID in zones or to == Zone.TROPHIES)
        and not (zones == {Zone.VOID} and to == Zone.TROPHIES and Tag.TROPHY in move.cards.tags),
        "only a center card goes to the bottom of the center deck": to == Zone.BOTTOM and not zones <= SHARED,
        "it moves cards to where they already are": to in zones - {Zone.HOARD},
        'only "constructs" can be moved into play': to == Zone.PLAY and move.cards.kinds != {Kind.CONSTRUCT},
        "cards go under a construct, from hand, discard or top of deck": to == Zone.UNDER
        and (kind != Kind.CONSTRUCT or not zones <= {Zone.HAND, Zone.DISCARD, Zone.DECK, Zone.SEEN}),
        "only a construct has cards under it to take back": Zone.UNDER in zones and kind != Kind.CONSTRUCT,
        "a dream or an opponent's discard cannot be moved": Zone.DREAMSCAPE in zones
        or (Zone.SPILLED in zones and (len(zones) > 1 or to != Zone.HAND)),
        'cards from the "whole deck" are banished, discarded or taken into hand': Zone.WHOLE_DECK in zones
        and to not in (Zone.VOID, Zone.DISCARD, Zone.HAND),
        '"all" takes no "per"': move.amount is None and move.per,
        "the active player cannot see another's hand or deck": move.chooser == Chooser.ACTIVE_PLAYER
        and zones & {Zone.HAND, Zone.DECK, Zone.WHOLE_DECK},
    }
    for complaint, found in faults.items():
        if found:
            raise EffectError(complaint)


OUT_OF_TURN = (
    "out of turn, a player can only gain or lose what is kept between turns, draw, dream, acquire from the supply, "
    "and discard, destroy, banish or move their own cards (not into play)"
)


def possible_out_of_turn(body: s.Clause) -> bool:
    return all(map(_needs_no_turn, _own_clauses(body)))


def looks_at_old_hand(ability: s.Ability) -> bool:
    """Whether its text may well mean the hand or the played cards of a turn that has just been cleared away."""
    places = (cards.zones for cards in s.selectors(ability) if cards.tally == Tally.CARDS)
    return ability.timing == Timing.TURN_END and any(zones & {Zone.HAND, Zone.PLAYED} for zones in places)


def possible_on_leaving(body: s.Clause) -> bool:
    """Runes and power are gained if it is the player's own turn, and are else of no use."""
    return all(_suits_a_fate(clause) or _gains_funds(clause) for clause in _own_clauses(body))


def _gains_funds(clause: s.Clause) -> bool:
    return isinstance(clause, s.Gain) and clause.resource <= Resource.POWER and not clause.only_for


def possible_as_fate(body: s.Clause) -> bool:
    return all(map(_suits_a_fate, _own_clauses(body)))


def _own_clauses(clause: s.Clause) -> list[s.Clause]:
    """Without those that are left to the active player."""
    if isinstance(clause, s.Each) and clause.audience == Audience.ACTIVE:
        return []
    return [clause, *(inner for part in s.parts(clause) for inner in _own_clauses(part))]


def _needs_no_turn(clause: s.Clause) -> bool:
    match clause:
        case s.Gain() | s.Pay():
            return clause.resource in (Resource.HONOR, Resource.INSIGHT) or clause.resource >= Resource.POOL
        case s.Plain(op):
            return op == Op.DREAM
        case s.MoveIt(destination) | s.Recruit(_, destination):
            return destination != Zone.PLAY
        case s.Move(_, cards, destination):
            return destination not in (Zone.PLAY, Zone.UNDER, Zone.TROPHIES, Zone.HOARD) and not cards.zones & {
                *SHARED,
                Zone.EVENT,
                Zone.SPILLED,
            }
        case s.Take(_, cards, destination):
            return cards.zones == {Zone.SUPPLY} and cards.kinds <= s.OWNABLE and destination != Zone.PLAY
    return isinstance(
        clause, s.Draw | s.Reveal | s.Roll | s.Shuffle | s.Name | s.May | s.If | s.IfDid | s.Choose | s.Repeat | s.Group
    )


def _suits_a_fate(clause: s.Clause) -> bool:
    from_table = isinstance(clause, s.Move) and clause.cards.zones <= {*SHARED, Zone.EVENT}
    return from_table or clause == s.Plain(Op.ADD_SLOT) or isinstance(clause, s.Each) or _needs_no_turn(clause)
