"""What a player does with a card: play, acquire, defeat, move or banish it."""

from simcore.ascension.kernel.codes import Kind, Rule, Tenure, Verb, Zone
from simcore.ascension.kernel.data import NO_STEP, GameData
from simcore.ascension.kernel.rules.constructs import enter_play, leave_play
from simcore.ascension.kernel.rules.effects import play_monster, start_effect
from simcore.ascension.kernel.rules.journal import instance_of, note_move, trace_move
from simcore.ascension.kernel.rules.market import send_to_void, vacate, vacate_apart
from simcore.ascension.kernel.rules.ownership import own
from simcore.ascension.kernel.rules.piles import discard_aside, push, put_on, remove
from simcore.ascension.kernel.rules.standing import adopt_first_play
from simcore.ascension.kernel.rules.traits import zone_of_slot
from simcore.ascension.kernel.rules.treasure import collect_treasure
from simcore.ascension.kernel.rules.triggers import awaited, stack_latent, stack_triggers
from simcore.ascension.kernel.rules.trophies import keep_trophy
from simcore.ascension.kernel.state import Game, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@kernel
def play(game: Game, data: GameData, seat: int, card: int) -> None:
    """Play a card that is in no pile: one taken from hand, or a construct put into play."""
    player, printed = game.players[seat], data.cards[card]
    sheds = 0 < printed.transforms_at <= game.turn.energy and not data.transforming_is_playing
    deed = note_move(game, Verb.SHED if sheds else Verb.PLAY, seat, card, Zone.NOWHERE, Zone.PLAYED)
    source = make_source(seat, card, instance_of(game, deed))
    if printed.kind == Kind.CONSTRUCT:
        game.journal.entries[deed].destination = Zone.PLAY
        enter_play(game, data, source)
    else:
        push(player.piles[Zone.PLAYED], card)
    if awaited(data, player, Verb.PLAY, card) and not sheds:
        if has(player.standing, Rule.FACTION_OF_FIRST):
            adopt_first_play(game, data, deed)
        stack_triggers(game, data, deed)
    if printed.kind == Kind.MONSTER:
        play_monster(game, data, seat, card)
    else:
        start_effect(game, data, source, printed.effect)


@inline
def place(game: Game, data: GameData, seat: int, card: int, destination: int) -> None:
    # Ruling: a construct put straight into play counts as played.
    if destination == Zone.PLAY:
        play(game, data, seat, card)
    else:
        push(game.players[seat].piles[destination], card)


@inline
def take(game: Game, data: GameData, seat: int, slot: int, destination: int) -> None:
    """Acquire or defeat the card in a market slot, already paid for."""
    card = game.market.cards[slot]
    printed = data.cards[card]
    verb, where = (Verb.DEFEAT, Zone.VOID) if printed.kind == Kind.MONSTER else (Verb.ACQUIRE, destination)
    deed = note_move(game, verb, seat, card, zone_of_slot(data, slot), where)
    if verb == Verb.ACQUIRE:
        own(game, data, seat, card, 1)
    elif printed.stays:
        keep_trophy(game, data, make_source(seat, card, instance_of(game, deed)))
    elif slot < data.row_size:
        put_on(game.void, card)
    if game.market.under[slot]:
        collect_treasure(game, data, slot, deed)
    vacate(game, data, slot)
    follow_up(game, data, deed, slot)


@inline
def follow_up(game: Game, data: GameData, deed: int, slot: int) -> None:
    """Once the slot is refilled: the card is placed or its reward is given, and then come the triggers."""
    entry = game.journal.entries[deed]
    seat, card, effect = entry.seat, entry.card, data.cards[entry.card].effect
    if awaited(data, game.players[seat], entry.verb, card):
        stack_triggers(game, data, deed)
    if entry.verb == Verb.ACQUIRE:
        place(game, data, seat, card, entry.destination)
        return
    start_effect(game, data, make_source(seat, card, instance_of(game, deed)), effect)
    if effect.start != NO_STEP:
        game.frames[game.depth - 1].slot, game.frames[game.depth - 1].under = slot, entry.amount


@kernel
def move(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """Move one of a player's cards, or banish one from the center row, for no reward and no treasure."""
    if origin == Zone.ROW:
        card = game.market.cards[position]
        note_move(game, Verb.BANISH, seat, card, origin, destination)
        put_on(game.void, card)
        vacate_apart(game, data, position)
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


@inline
def banish(game: Game, data: GameData, seat: int, card: int, origin: int) -> None:
    deed = note_move(game, Verb.BANISH, seat, card, origin, Zone.VOID)
    own(game, data, seat, card, -1)
    send_to_void(game, data, card)
    if has(data.cards[card].tenures, Tenure.BANISHED):
        stack_latent(game, data, card, Tenure.BANISHED, deed)


@inline
def after_discard(game: Game, data: GameData, seat: int, card: int) -> None:
    if seat != game.turn.seat:
        game.turn.spilled |= 1 << seat
    elif awaited(data, game.players[seat], Verb.DISCARD, card):
        stack_triggers(game, data, note_move(game, Verb.DISCARD, seat, card, Zone.HAND, Zone.DISCARD))


@inline
def lift(game: Game, data: GameData, seat: int, zone: int, position: int) -> int:
    if zone == Zone.PLAY:
        return leave_play(game, data, seat, position)
    return remove(game.players[seat].piles[zone], position)
