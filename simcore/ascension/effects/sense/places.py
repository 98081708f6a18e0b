"""What each place can hold, and where its cards can go."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import Kind, Tag, Zone
from simcore.ascension.kernel.instructions import Chooser, Tally
from simcore.inputs.language import EffectError

KINDS_IN = {
    **dict.fromkeys((Zone.HAND, Zone.DISCARD, Zone.DECK, Zone.WHOLE_DECK, Zone.SPILLED), s.ANY_KIND),
    Zone.PLAYED: s.ANY_KIND - {Kind.CONSTRUCT},
    Zone.DREAMSCAPE: {Kind.HERO, Kind.CONSTRUCT},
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
        'a center row card cannot be moved; "acquire" takes one': Zone.ROW in zones and to != Zone.VOID,
        'only "1 treasure from center row" moves, and "to another slot"': (Zone.HOARD in zones or to == Zone.HOARD)
        and not (zones == {to} == {Zone.HOARD} and move.amount == 1),
        'only "trophy monsters from void" move, and "to your trophies"': (Zone.VOID in zones or to == Zone.TROPHIES)
        and not (zones == {Zone.VOID} and to == Zone.TROPHIES and Tag.TROPHY in move.cards.tags),
        "only a defeated monster goes to the bottom of the center deck": to == Zone.BOTTOM,
        "it moves cards to where they already are": to in zones - {Zone.HOARD},
        'only "constructs" can be moved into play': to == Zone.PLAY and move.cards.kinds != {Kind.CONSTRUCT},
        "cards go under a construct, from hand or discard": to == Zone.UNDER
        and (kind != Kind.CONSTRUCT or not zones <= {Zone.HAND, Zone.DISCARD}),
        "a dream or an opponent's discard cannot be moved": zones & {Zone.DREAMSCAPE, Zone.SPILLED},
        'cards from the "whole deck" are banished or discarded': Zone.WHOLE_DECK in zones
        and to not in (Zone.VOID, Zone.DISCARD),
        '"all" takes no "per"': move.amount is None and move.per,
        "the active player cannot see another's hand or deck": move.chooser == Chooser.ACTIVE_PLAYER
        and zones & {Zone.HAND, Zone.DECK, Zone.WHOLE_DECK},
    }
    for complaint, found in faults.items():
        if found:
            raise EffectError(complaint)
