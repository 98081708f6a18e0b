"""A card leaves the game, and its other form takes its place for good."""

from simcore.ascension.kernel.codes import Verb, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.instructions import Tenure
from simcore.ascension.kernel.rules.constructs import enter_play
from simcore.ascension.kernel.rules.counts import holds
from simcore.ascension.kernel.rules.events import lift_event
from simcore.ascension.kernel.rules.journal import instance_of, note_move
from simcore.ascension.kernel.rules.moves import lift
from simcore.ascension.kernel.rules.ownership import own_apart
from simcore.ascension.kernel.rules.plays import place
from simcore.ascension.kernel.rules.takes import take_loose
from simcore.ascension.kernel.rules.triggers import stack_ability
from simcore.ascension.kernel.rules.trophies import lift_trophy
from simcore.ascension.kernel.state import NO_INSTANCE, NO_SUBJECT, Frame, Game, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel, rare


@rare
def transform(game: Game, data: GameData, frame: Frame, step: Step, zone: int, position: int) -> None:
    seat = frame.seat
    if zone == Zone.TROPHIES:
        lift_trophy(game, data, seat, frame.instance)
    elif zone == Zone.EVENT:
        lift_event(game, data)
    else:
        own_apart(game, data, seat, lift(game, data, seat, zone, position), -1)
    note_move(game, Verb.TRANSFORM, seat, frame.card, zone, Zone.NOWHERE)
    if step.acquires:
        take_loose(game, data, seat, step.target, Zone.ASIDE, step.destination)
        return
    deed = note_move(game, Verb.BECOME, seat, step.target, Zone.NOWHERE, step.destination)
    own_apart(game, data, seat, step.target, 1)
    # Ruling: a construct stays in play, so its new form is not played.
    if zone == Zone.PLAY and step.destination == Zone.PLAY:
        enter_play(game, data, make_source(seat, step.target, instance_of(game, deed)))
    else:
        place(game, data, seat, step.target, step.destination)


@kernel
def transform_in_hand(game: Game, data: GameData) -> bool:
    """Start the first transform whose condition is met, if there is one."""
    hand = game.players[game.turn.seat].piles[Zone.HAND]
    for position in range(hand.size):
        card = hand.cards[position]
        printed, source = data.cards[card], make_source(game.turn.seat, card, NO_INSTANCE)
        first = printed.first_ability + printed.abilities
        for index in range(first, first + printed.latent * has(printed.tenures, Tenure.IN_HAND)):
            ability = data.abilities[index]
            due = ability.tenure == Tenure.IN_HAND and game.turn.energy >= ability.energize
            if due and holds(game, data, source, ability.condition):
                stack_ability(game, data, source, index, NO_SUBJECT)
                return True
    return False
