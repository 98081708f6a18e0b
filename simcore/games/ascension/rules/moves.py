"""Moving a card between a player's piles, banishing it, and transforming it."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.counts import holds
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.events import lift_event
from simcore.games.ascension.rules.force import enter_play, leave_play
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import instance_of, note_move, trace, trace_move
from simcore.games.ascension.rules.market import send_to_void, vacate_apart
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import discard_aside, move_all, shuffle
from simcore.games.ascension.rules.plays import place
from simcore.games.ascension.rules.state import NO_INSTANCE, NO_SUBJECT, Frame, Game, make_source
from simcore.games.ascension.rules.takes import take_loose
from simcore.games.ascension.rules.triggers import awaited, stack_ability, stack_latent, stack_triggers
from simcore.games.ascension.rules.trophies import lift_trophy
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove


@kernel
def move(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """Move one of a player's cards, or banish one from the center row, for no reward and no treasure."""
    if origin == Zone.ROW:
        banish_from_row(game, data, seat, position)
        return
    card = lift(game, data, seat, origin, position)
    if data.cards[card].kind == Kind.SOUL_GEM:
        trace_move(game, seat, card, origin, Zone.DISCARD)
        discard_aside(game.gems, card)
    elif destination == Zone.VOID:
        banish(game, data, seat, card, origin)
    else:
        trace_move(game, seat, card, origin, destination)
        place(game, data, seat, card, destination)
        if origin == Zone.HAND and destination == Zone.DISCARD:
            after_discard(game, data, seat, card)
        elif origin == Zone.DECK and destination == Zone.DISCARD and seat != game.turn.seat:
            game.turn.spilled |= 1 << seat


@inline
def banish_from_row(game: Game, data: GameData, seat: int, slot: int) -> None:
    card = game.market.cards[slot]
    deed = note_move(game, Verb.BANISH, seat, card, Zone.ROW, Zone.VOID)
    push(game.void, card)
    vacate_apart(game, data, slot)
    if has(data.cards[card].tenures, Tenure.BANISHED):
        stack_latent(game, data, card, Tenure.BANISHED, deed, False)


@inline
def banish(game: Game, data: GameData, seat: int, card: int, origin: int) -> None:
    deed = note_move(game, Verb.BANISH, seat, card, origin, Zone.VOID)
    own_apart(game, data, seat, card, -1)
    send_to_void(game, data, card)
    if has(data.cards[card].tenures, Tenure.BANISHED):
        stack_latent(game, data, card, Tenure.BANISHED, deed, False)


@inline
def after_discard(game: Game, data: GameData, seat: int, card: int) -> None:
    if seat != game.turn.seat:
        game.turn.spilled |= 1 << seat
    elif awaited(data, game.players[seat], Verb.DISCARD, card):
        stack_triggers(game, data, note_move(game, Verb.DISCARD, seat, card, Zone.HAND, Zone.DISCARD))


@kernel
def lift(game: Game, data: GameData, seat: int, zone: int, position: int) -> int:
    if zone == Zone.PLAY:
        return leave_play(game, data, seat, position)
    return remove(game.players[seat].piles[Zone.DECK if zone == Zone.WHOLE_DECK else zone], position)


@rare
def shuffle_deck(game: Game, seat: int, with_discard: bool) -> None:
    player = game.players[seat]
    deck = player.piles[Zone.DECK]
    if with_discard:
        move_all(player.piles[Zone.DISCARD], deck)
    shuffle(deck, deck.size, player.shuffles)
    player.shuffled = deck.size
    trace(game, Verb.SHUFFLE, seat, NO_CARD, 0)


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
