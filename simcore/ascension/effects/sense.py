"""Refuses effects that are grammatical but could not work as written on their card."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import Kind, Resource, Timing, Verb, Zone
from simcore.inputs.language import EffectError

MAX_NESTING = 12

KINDS_IN = {
    Zone.HAND: s.OWNABLE,
    Zone.DISCARD: s.OWNABLE,
    Zone.PLAYED: {Kind.HERO},
    Zone.PLAY: {Kind.CONSTRUCT},
    Zone.ROW: s.ANY_KIND,
    Zone.SUPPLY: s.ANY_KIND,
}


def check_sense(effect: s.Effect, kind: Kind) -> None:
    if effect.abilities and kind != Kind.CONSTRUCT:
        raise EffectError(
            f'only a construct stays in play, so a {kind.name.lower()} has no "once per turn", '
            '"activate", "when you" or "always"'
        )
    _check_clause(effect.on_play, kind, None, 0)
    for ability in effect.abilities:
        _check_heading(ability)
        _check_clause(ability.body, kind, ability.subject, 0)
    for body in (effect.on_play, *(ability.body for ability in effect.abilities)):
        _check_payments(body, guarded=False)
    if not all(map(possible_kinds, s.selectors(effect))):
        raise EffectError("it looks for a kind of card in a place where that kind never is")


def possible_kinds(cards: s.Cards) -> frozenset[Kind]:
    return cards.kinds & {kind for zone in cards.zones or KINDS_IN for kind in KINDS_IN[zone]}


def _check_payments(clause: s.Clause, guarded: bool) -> None:
    """A payment that could fail must stop what it pays for."""
    if isinstance(clause, s.Pay) and not guarded:
        raise EffectError('a payment can fail, so follow it with "if you did:" or open a "may (...)" with it')
    for place, part in enumerate(s.parts(clause)):
        if isinstance(clause, s.May) and isinstance(part, s.Group):
            for index, inner in enumerate(part.clauses):
                _check_payments(inner, index == 0 and isinstance(inner, s.Pay))
        else:
            attempt = isinstance(clause, s.May | s.IfDid) and place == 0
            _check_payments(part, attempt or (guarded and isinstance(clause, s.If | s.Choose)))


def _check_heading(ability: s.Ability) -> None:
    if ability.timing == Timing.TRIGGERED and (ability.price or ability.sacrifice):
        raise EffectError('a "when" heading takes no payment; write "may pay ...; if you did: ..." after it')
    if isinstance(ability.sacrifice, s.Move):
        if ability.sacrifice.amount is None or ability.sacrifice.cards.zones & s.MARKET:
            raise EffectError("a payment in cards is a stated number of your own cards")
        _check_move(ability.sacrifice)


def _check_clause(clause: s.Clause, kind: Kind, trigger: s.Cards | None, depth: int) -> None:
    if depth > MAX_NESTING:
        raise EffectError(f"its clauses are nested more than {MAX_NESTING} deep")
    for part in s.parts(clause):
        _check_clause(part, kind, trigger, depth + 1)
    match clause:
        case s.Move():
            _check_move(clause)
        case s.Take() if not clause.cards.zones <= s.MARKET:
            raise EffectError("cards are acquired and defeated from center row or supply")
        case s.Take(_, cards, Zone.PLAY) if cards.kinds != {Kind.CONSTRUCT}:
            raise EffectError('only "constructs" can be acquired into play')
        case s.MoveThis() if kind == Kind.MONSTER:
            raise EffectError('a defeated monster is already in the void, so it cannot move "this"')
        case s.MoveThis(Zone.PLAY):
            raise EffectError('"this" has already been played')
        case s.MoveIt() if trigger is None or trigger.deed != Verb.ACQUIRE:
            raise EffectError('"it" is the card just acquired, and needs a "when you acquire" heading')
        case s.MoveIt(Zone.PLAY) if trigger and trigger.kinds != {Kind.CONSTRUCT}:
            raise EffectError('"move it into play" needs a heading about constructs')
        case s.IfDid(s.EachOpponent()):
            raise EffectError('for what an opponent did, write "each opponent: (...; if you did: ...)"')
        case s.EachOpponent(body) if not all(map(_possible_out_of_turn, s.walk(body))):
            raise EffectError(
                "out of turn, an opponent can only gain honor, draw, and discard, destroy, banish or move "
                "their own cards (not into play)"
            )


def _check_move(move: s.Move) -> None:
    zones = move.cards.zones
    if Zone.SUPPLY in zones:
        raise EffectError('a supply card cannot be moved or banished; "acquire" takes one')
    if Zone.ROW in zones and move.destination != Zone.VOID:
        raise EffectError('a center row card cannot be moved; "acquire" takes one')
    if Zone.ROW in zones and move.amount is None:
        raise EffectError('the center row refills as cards leave it, so give a number in place of "all"')
    if move.destination in zones:
        raise EffectError("it moves cards to where they already are")
    if move.destination == Zone.PLAY and move.cards.kinds != {Kind.CONSTRUCT}:
        raise EffectError('only "constructs" can be moved into play')


def _possible_out_of_turn(clause: s.Clause) -> bool:
    match clause:
        case s.Gain():
            return clause.resource == Resource.HONOR
        case s.Move():
            return clause.destination != Zone.PLAY and Zone.ROW not in clause.cards.zones
    return isinstance(clause, s.Draw | s.May | s.If | s.IfDid | s.Choose | s.Group)
