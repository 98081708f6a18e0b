"""Moving a card between a player's piles, banishing it, and transforming it."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.counts import holds
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.events import end_event, lift_event
from simcore.games.ascension.rules.force import enter_play, leave_play
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import instance_of, note_move, trace, trace_move
from simcore.games.ascension.rules.market import bury, lift_top, send_to_void, vacate_apart
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import discard_aside, lift_seen, move_all, shuffle, unshelve
from simcore.games.ascension.rules.plays import place
from simcore.games.ascension.rules.state import NO_INSTANCE, NO_SUBJECT, Frame, Game, make_source
from simcore.games.ascension.rules.takes import take_loose
from simcore.games.ascension.rules.temples import lose_temples
from simcore.games.ascension.rules.thefts import filch
from simcore.games.ascension.rules.triggers import awaited, stack_ability, stack_latent, stack_triggers
from simcore.games.ascension.rules.trophies import lift_trophy
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove
from simcore.kernel.records import as_set

SHARED = as_set([Zone.ROW, Zone.CENTER_DECK, Zone.EVENT, Zone.TEMPLES, Zone.SPILLED])  # no pile of the player's own


@kernel
def move(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """Move a card to one of a player's piles, or banish it."""
    if has(SHARED, origin):
        move_shared(game, data, seat, origin, position, destination)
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
        if destination == Zone.DISCARD:
            after_discard(game, data, seat, card, origin)


@kernel
def move_shared(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """A card that leaves the center row or the center deck like this gives no reward and no treasure."""
    if origin == Zone.EVENT:
        end_event(game, data)
    elif origin == Zone.TEMPLES:
        lose_temples(game, data, seat, 1 << position)
    elif origin == Zone.SPILLED:
        filch(game, data, seat, position)
    else:
        card, deed = game.market.cards[position] if origin == Zone.ROW else lift_top(game), NO_SUBJECT
        if destination == Zone.VOID:
            deed = note_move(game, Verb.BANISH, seat, card, origin, Zone.VOID)
            push(game.void, card)
        else:
            trace_move(game, seat, card, origin, destination)
            bury(game, card)
        if origin == Zone.ROW:
            vacate_apart(game, data, position)
        if deed != NO_SUBJECT:
            after_leaving(game, data, deed)


@inline
def banish(game: Game, data: GameData, seat: int, card: int, origin: int) -> None:
    deed = note_move(game, Verb.BANISH, seat, card, origin, Zone.VOID)
    own_apart(game, data, seat, card, -1)
    send_to_void(game, data, card)
    after_leaving(game, data, deed)


@inline
def after_discard(game: Game, data: GameData, seat: int, card: int, origin: int) -> None:
    if seat != game.turn.seat and (origin == Zone.HAND or origin == Zone.DECK):
        game.turn.spilled |= 1 << seat
    if origin == Zone.HAND or origin == Zone.PLAY:
        after_leaving(game, data, note_move(game, Verb.DISCARD, seat, card, origin, Zone.DISCARD))


@inline
def after_leaving(game: Game, data: GameData, deed: int) -> None:
    entry = game.journal.entries[deed]
    if awaited(data, game.players[entry.seat], entry.verb, entry.card):
        stack_triggers(game, data, deed)
    if has(data.cards[entry.card].tenures, Tenure.LEAVING):
        stack_latent(game, data, entry.card, Tenure.LEAVING, deed, False)


@kernel
def lift(game: Game, data: GameData, seat: int, zone: int, position: int) -> int:
    if zone == Zone.PLAY:
        return leave_play(game, data, seat, position)
    if zone == Zone.SEEN:
        return lift_seen(game.players[seat], position)
    if zone == Zone.UNDER:
        return unshelve(game.players[seat].tucked, position)
    return remove(game.players[seat].piles[Zone.DECK if zone == Zone.WHOLE_DECK else zone], position)


@rare
def shuffle_in(game: Game, frame: Frame, zone: int) -> None:
    """Shuffle a player's deck, with the cards of another of their piles in it."""
    seat, player = frame.seat, game.players[frame.seat]
    deck = player.piles[Zone.DECK]
    if zone != Zone.DECK:
        frame.number = player.piles[zone].size
        move_all(player.piles[zone], deck)
    shuffle(deck, deck.size, player.shuffles)
    player.shuffled, player.seen = deck.size, 0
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
            due = ability.tenure == Tenure.IN_HAND and not ability.remote and game.turn.energy >= ability.energize
            if due and holds(game, data, source, ability.condition):
                stack_ability(game, data, source, index, NO_SUBJECT)
                return True
    return False
