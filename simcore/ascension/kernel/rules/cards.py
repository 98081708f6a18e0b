"""What a player does with a card: play, acquire, defeat, move, banish or steal it."""

from simcore.ascension.kernel.codes import DRAWS, TRAITS, Cap, Home, Kind, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_OWNED
from simcore.ascension.kernel.rules.constructs import enter_play, leave_play
from simcore.ascension.kernel.rules.effects import awaited, count_action, stack_triggers, start_effect
from simcore.ascension.kernel.rules.journal import instance_of, note, note_move, trace_move
from simcore.ascension.kernel.rules.market import put_on, send_to_void, vacate
from simcore.ascension.kernel.rules.piles import push, remove
from simcore.ascension.kernel.rules.selectors import zone_of_slot
from simcore.ascension.kernel.state import Game, make_source
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below


@inline
def own(game: Game, data: GameData, seat: int, card: int, change: int) -> None:
    """Count a card into a player's deck (1) or out of it (-1)."""
    player, printed = game.players[seat], data.cards[card]
    player.owned += change
    player.copies[card] += change
    player.census[printed.trait] += change
    player.census[TRAITS + printed.kind] += change
    player.counting[printed.counts] += change
    for part in range(DRAWS + 1):
        player.yields[part] += printed.yields[part] * change
    player.printed_by_trait[printed.trait] += printed.honor * change
    player.printed_honor += printed.honor * change
    player.starters += change * int(printed.home == Home.STARTER)
    if player.owned == MAX_OWNED:
        game.capped = Cap.CAPACITY


@kernel
def play(game: Game, data: GameData, seat: int, card: int) -> None:
    """Play a card that is in no pile: one taken from hand, or a construct put into play."""
    deed = note_move(game, Verb.PLAY, seat, card, Zone.NOWHERE, Zone.PLAYED)
    source = make_source(seat, card, instance_of(game, deed))
    if data.cards[card].kind == Kind.CONSTRUCT:
        game.journal.entries[deed].destination = Zone.PLAY
        enter_play(game, data, source)
    else:
        push(game.players[seat].piles[Zone.PLAYED], card)
    if awaited(data, game.players[seat], Verb.PLAY, card):
        stack_triggers(game, data, deed)
    start_effect(game, data, source, data.cards[card].effect)


@inline
def place(game: Game, data: GameData, seat: int, card: int, destination: int) -> None:
    # Ruling: a construct put straight into play counts as played.
    if destination == Zone.PLAY:
        play(game, data, seat, card)
    else:
        push(game.players[seat].piles[destination], card)


@inline
def take(game: Game, data: GameData, slot: int, destination: int) -> None:
    """Acquire or defeat the card in a market slot, already paid for."""
    if data.cards[game.market.cards[slot]].kind == Kind.MONSTER:
        defeat(game, data, slot)
    else:
        acquire(game, data, slot, destination)


@inline
def acquire(game: Game, data: GameData, slot: int, destination: int) -> None:
    seat, card = game.turn.seat, game.market.cards[slot]
    deed = note_move(game, Verb.ACQUIRE, seat, card, zone_of_slot(data, slot), destination)
    own(game, data, seat, card, 1)
    vacate(game, data, slot)
    if awaited(data, game.players[seat], Verb.ACQUIRE, card):
        stack_triggers(game, data, deed)
    place(game, data, seat, card, destination)


@inline
def defeat(game: Game, data: GameData, slot: int) -> None:
    """In order: the monster leaves, its slot refills, its reward, then "when you defeat" triggers."""
    seat, card = game.turn.seat, game.market.cards[slot]
    deed = note_move(game, Verb.DEFEAT, seat, card, zone_of_slot(data, slot), Zone.VOID)
    if slot < data.row_size:
        put_on(game.void, card)
    vacate(game, data, slot)
    if awaited(data, game.players[seat], Verb.DEFEAT, card):
        stack_triggers(game, data, deed)
    start_effect(game, data, make_source(seat, card, instance_of(game, deed)), data.cards[card].effect)


@kernel
def move(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """Move one of a player's cards, or banish one from the center row, which gives no reward."""
    if origin == Zone.ROW:
        card = game.market.cards[position]
        note_move(game, Verb.BANISH, seat, card, origin, destination)
        put_on(game.void, card)
        vacate(game, data, position)
        return
    card = lift(game, data, seat, origin, position)
    if destination == Zone.VOID:
        note_move(game, Verb.BANISH, seat, card, origin, destination)
        own(game, data, seat, card, -1)
        send_to_void(game, data, card)
    else:
        trace_move(game, seat, card, origin, destination)
        place(game, data, seat, card, destination)


@inline
def lift(game: Game, data: GameData, seat: int, zone: int, position: int) -> int:
    player = game.players[seat]
    if zone == Zone.PLAY:
        return leave_play(game, data, player, position)
    return remove(player.piles[zone], position)


@kernel
def steal(game: Game, data: GameData, thief: int, count: int) -> bool:
    """Take random cards from each opponent's hand, for good. They do not draw back up."""
    stole = False
    for distance in range(1, data.players):
        victim = (thief + distance) % data.players
        hand = game.players[victim].piles[Zone.HAND]
        for _ in range(min(count, hand.size)):
            count_action(game, data)
            if game.capped:
                break
            card = remove(hand, below(game.chance, hand.size))
            own(game, data, victim, card, -1)
            own(game, data, thief, card, 1)
            push(game.players[thief].piles[Zone.HAND], card)
            note(game, Verb.LOSE, victim, card, 0)
            note(game, Verb.STEAL, thief, card, victim)
            stole = True
    return stole
