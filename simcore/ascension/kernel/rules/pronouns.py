"""Steps that act on "this" card, or on "it": the card that set off a trigger, or was just revealed."""

from simcore.ascension.kernel.codes import Kind, Op, Tenure, Verb, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.rules.cards import lift, move, place
from simcore.ascension.kernel.rules.effects import frame_source
from simcore.ascension.kernel.rules.journal import note_move
from simcore.ascension.kernel.rules.ownership import own_apart
from simcore.ascension.kernel.rules.piles import ABSENT, find, find_on
from simcore.ascension.kernel.rules.selectors import position_of
from simcore.ascension.kernel.rules.treasure import acquire_treasure, find_treasure
from simcore.ascension.kernel.rules.trophies import lift_trophy
from simcore.ascension.kernel.rules.void import acquire_defeated, find_defeated
from simcore.ascension.kernel.state import NO_SUBJECT, Frame, Game
from simcore.kernel.jit import inline, kernel, rare


@inline
def named_zone(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    """Where the card should be."""
    if step.op == Op.MOVE_IT:
        entry = game.journal.entries[frame.subject]
        return Zone.NOWHERE if entry.moved_on else entry.destination
    kind = data.cards[frame.card].kind
    # Ruling: a copied effect never transforms anything.
    if frame.this_moved or (step.op == Op.TRANSFORM and frame.copied):
        return Zone.NOWHERE
    if frame.subject != NO_SUBJECT and data.abilities[frame.ability].tenure == Tenure.IN_DISCARD:
        return Zone.DISCARD
    if kind == Kind.MONSTER:
        # Ruling: when Tarik copies "banish this", there is nothing to banish.
        return Zone.TROPHIES if step.op == Op.TRANSFORM else Zone.NOWHERE
    return Zone.PLAY if kind == Kind.CONSTRUCT else Zone.PLAYED


@kernel
def named_position(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    if step.op == Op.TAKE_IT:
        return position_of_it(game, data, frame)
    player, zone = game.players[frame.seat], named_zone(game, data, frame, step)
    if zone == Zone.NOWHERE or (zone == step.destination and step.op != Op.TRANSFORM):
        return ABSENT
    if zone == Zone.TROPHIES:
        return find_on(player.trophies, frame.instance)
    if step.op != Op.MOVE_IT:
        return (
            find(player.piles[zone], frame.card)
            if zone == Zone.DISCARD
            else position_of(player, frame_source(frame), zone)
        )
    position = find(player.piles[zone], game.journal.entries[frame.subject].card)
    # A card that has been drawn, or covered in the deck, is no longer where it was put.
    return ABSENT if zone == Zone.DECK and position != player.piles[zone].size - 1 else position


@rare
def position_of_it(game: Game, data: GameData, frame: Frame) -> int:
    if frame.it_zone == Zone.HOARD:
        return find_treasure(game, frame.it, frame.it_position)
    defeated = frame.subject != NO_SUBJECT and game.journal.entries[frame.subject].verb == Verb.DEFEAT
    return find_defeated(game, data, frame.subject) if defeated else ABSENT


@kernel
def act_on_named_card(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    position = named_position(game, data, frame, step)
    if step.op == Op.TAKE_IT:
        if frame.it_zone == Zone.HOARD:
            acquire_treasure(game, data, frame.seat, position, Zone.DISCARD)
        else:
            acquire_defeated(game, data, frame.subject)
        return
    zone = named_zone(game, data, frame, step)
    if step.op == Op.MOVE_IT:
        game.journal.entries[frame.subject].moved_on = True
    else:
        frame.this_moved = True
    if step.op == Op.TRANSFORM:
        transform(game, data, frame, step, zone, position)
    else:
        move(game, data, frame.seat, zone, position, step.destination)


@rare
def transform(game: Game, data: GameData, frame: Frame, step: Step, zone: int, position: int) -> None:
    """The card leaves the game, and its other form takes its place for good."""
    seat = frame.seat
    if zone == Zone.TROPHIES:
        lift_trophy(game, data, seat, frame.instance)
    else:
        own_apart(game, data, seat, lift(game, data, seat, zone, position), -1)
    note_move(game, Verb.TRANSFORM, seat, frame.card, zone, Zone.NOWHERE)
    note_move(game, Verb.BECOME, seat, step.target, Zone.NOWHERE, step.destination)
    own_apart(game, data, seat, step.target, 1)
    place(game, data, seat, step.target, step.destination)
