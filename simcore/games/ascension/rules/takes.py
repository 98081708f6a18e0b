"""Acquiring and defeating cards, and the order in which things then happen."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.counts import sky_for
from simcore.games.ascension.rules.data import NO_STEP, OWN_EFFECT_STEP, REFILL_STEP, Card, GameData
from simcore.games.ascension.rules.effects import push_frame, start_effect, start_effect_apart
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import instance_of, note_move
from simcore.games.ascension.rules.market import make_room, send_to_void, show_apart, vacate, vacate_apart
from simcore.games.ascension.rules.ownership import own, own_apart
from simcore.games.ascension.rules.plays import place
from simcore.games.ascension.rules.prices import offer_at, use_credits
from simcore.games.ascension.rules.state import NO_SLOT, Frame, Game, Player, Source, make_offer, make_source
from simcore.games.ascension.rules.traits import traits_of, zone_of_slot
from simcore.games.ascension.rules.treasure import collect_treasure
from simcore.games.ascension.rules.triggers import awaited, set_off, stack_in_force, stack_latent, stack_triggers
from simcore.games.ascension.rules.trophies import keep_trophy
from simcore.kernel.jit import inline, kernel
from simcore.kernel.piles import push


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
        push(game.void, card)
    if game.market.under[slot]:
        collect_treasure(game, data, slot, deed)
    if data.staged:
        note_sky(game, data, deed)
        if is_staged(data, game.players[seat], card):
            stage(game, data, deed, slot)
            return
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
        reward = game.frames[game.depth - 1]
        reward.defeat, reward.slot, reward.under = deed, slot, entry.amount


@kernel
def take_free(game: Game, data: GameData, seat: int, slot: int, destination: int) -> None:
    """It still uses up any discount on the next such card."""
    if seat == game.turn.seat and game.turn.credit_count:
        use_credits(game, data, offer_at(game, data, slot), 0)
    take(game, data, seat, slot, destination)


@kernel
def take_loose(game: Game, data: GameData, seat: int, card: int, origin: int, destination: int) -> None:
    """Acquire or defeat a card that comes from no slot, and is in no pile."""
    printed = data.cards[card]
    verb, where = (Verb.DEFEAT, Zone.VOID) if printed.kind == Kind.MONSTER else (Verb.ACQUIRE, destination)
    deed = note_move(game, verb, seat, card, origin, Zone.NOWHERE if printed.kind == Kind.VISION else where)
    if seat == game.turn.seat:
        use_credits(game, data, make_offer(card, origin, 0), 0)
    if printed.stays:
        keep_trophy(game, data, make_source(seat, card, instance_of(game, deed)))
    elif rewards(printed):
        send_to_void(game, data, card)
    else:
        own_apart(game, data, seat, card, 1)
    conclude(game, data, deed, NO_SLOT)


@kernel
def conclude(game: Game, data: GameData, deed: int, slot: int) -> None:
    """All that follows a deed off the hot path. Its card has gone from the slot, but still shows there."""
    note_sky(game, data, deed)
    stage(game, data, deed, slot)


@inline
def rewards(printed: Card) -> bool:
    """Whether its effect happens as it is taken."""
    return printed.kind == Kind.MONSTER or printed.kind == Kind.VISION


@inline
def note_sky(game: Game, data: GameData, deed: int) -> None:
    entry = game.journal.entries[deed]
    entry.sky, entry.further_honor = sky_for(game, data, entry.seat) if rewards(data.cards[entry.card]) else 0, 0


@kernel
def stage(game: Game, data: GameData, deed: int, slot: int) -> None:
    """The official order, stacked last first. The card is placed; then come Dreamborn insight, Empower and
    reputation; the refill and any Rally; the reward; and the triggers.
    """
    entry = game.journal.entries[deed]
    seat, card, printed = entry.seat, entry.card, data.cards[entry.card]
    source, player = make_source(seat, card, instance_of(game, deed)), game.players[seat]
    waits = 0 <= slot < data.row_size and is_staged(data, player, card)
    hole = make_room(game, data, slot) if waits else slot
    if waits:
        show_apart(game, data, hole, NO_CARD)
    elif slot != NO_SLOT:
        vacate_apart(game, data, slot)
    stack_triggers(game, data, deed)
    stack_latent(game, data, card, Tenure.TAKEN, deed, False)
    if rewards(printed):
        reward = game.frames[push_frame(game, source, OWN_EFFECT_STEP)]
        reward.defeat, reward.slot, reward.under = deed, slot, entry.amount
    if waits:
        refill = game.frames[push_frame(game, source, REFILL_STEP)]
        refill.subject, refill.slot = deed, hole
    if seat == game.turn.seat:
        stack_in_force(game, data, set_off(game, data, player.prompt, deed), deed)
    stack_latent(game, data, card, Tenure.TAKEN, deed, True)
    if entry.verb == Verb.ACQUIRE and entry.destination != Zone.NOWHERE and not entry.moved_on:
        place(game, data, seat, card, entry.destination)


@inline
def is_staged(data: GameData, player: Player, card: int) -> bool:
    return data.cards[card].staged or player.staging & traits_of(data, player, card) != 0


@kernel
def start_own_effect(game: Game, data: GameData, frame: Frame, source: Source, defeat: int) -> None:
    """A card's effect or reward, on behalf of another frame."""
    effect, slot, under = data.cards[source.card].effect, frame.slot, frame.under
    start_effect_apart(game, data, source, effect)
    if effect.start != NO_STEP:
        own = game.frames[game.depth - 1]
        own.defeat, own.slot, own.under = defeat, slot, under
