"""What a player can do in another's turn."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.sense.places import OWN_PLACES
from simcore.ascension.kernel.codes import Resource, Zone
from simcore.ascension.kernel.instructions import Audience, Op

OUT_OF_TURN = (
    "out of turn, a player can only gain honor or insight, draw, dream, acquire from the supply, and discard, "
    "destroy, banish or move their own cards (not into play)"
)


def possible_out_of_turn(body: s.Clause) -> bool:
    return all(map(_needs_no_turn, _own_clauses(body)))


def possible_as_fate(body: s.Clause) -> bool:
    return all(map(_suits_a_fate, _own_clauses(body)))


def _own_clauses(clause: s.Clause) -> list[s.Clause]:
    """Without those that are left to the active player."""
    if isinstance(clause, s.Each) and clause.audience == Audience.ACTIVE:
        return []
    return [clause, *(inner for part in s.parts(clause) for inner in _own_clauses(part))]


def _needs_no_turn(clause: s.Clause) -> bool:
    match clause:
        case s.Gain():
            return clause.resource in (Resource.HONOR, Resource.INSIGHT)
        case s.Plain(op):
            return op in (Op.DREAM, Op.LOSE_TEMPLES, Op.SHUFFLE)
        case s.Move():
            return clause.destination in OWN_PLACES - {Zone.PLAY} | {Zone.VOID} and Zone.ROW not in clause.cards.zones
        case s.Take(_, cards, destination):
            return cards.zones == {Zone.SUPPLY} and cards.kinds <= s.OWNABLE and destination != Zone.PLAY
    return isinstance(clause, s.Draw | s.Reveal | s.May | s.If | s.IfDid | s.Choose | s.Repeat | s.Group)


def _suits_a_fate(clause: s.Clause) -> bool:
    from_row = isinstance(clause, s.Move) and clause.cards.zones == {Zone.ROW}
    on_table = clause in (s.Plain(Op.ADD_SLOT), s.Plain(Op.END_EVENT)) or isinstance(clause, s.AddToPool | s.Each)
    return from_row or on_table or _needs_no_turn(clause)
