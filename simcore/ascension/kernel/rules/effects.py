"""Starting effects: fixed gains and draws at once, and the rest on the stack of frames."""

from simcore.ascension.kernel.codes import NO_CARD, Cap, Kind, Resource, Rule, Verb, Zone
from simcore.ascension.kernel.data import NO_STEP, Effect, GameData
from simcore.ascension.kernel.limits import MAX_FRAMES
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.piles import draw
from simcore.ascension.kernel.state import (
    NO_SLOT,
    NO_SUBJECT,
    NOT_STARTED,
    Frame,
    Game,
    InForce,
    Player,
    Source,
    make_source,
)
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare


@inline
def count_action(game: Game, data: GameData) -> None:
    game.turn.actions += 1
    if game.turn.actions > data.max_actions:
        game.capped = Cap.ACTIONS


@inline
def gain_honor(game: Game, data: GameData, seat: int, card: int, amount: int) -> None:
    player, giver = game.players[seat], data.cards[card]
    if player.doubler and player.doubler != card:
        trace(game, Verb.DOUBLE, seat, player.doubler, amount)
        amount *= 2
    player.tokens += amount
    player.tokens_by_giver[giver.giver] += amount
    player.tokens_by_faction[giver.faction] += amount
    game.pool -= amount


@kernel
def push_frame(game: Game, source: Source, step: int) -> int:
    """Put an effect on top of the stack and return its depth."""
    if game.depth == MAX_FRAMES:
        game.capped = Cap.CAPACITY
        game.depth -= 1
    frame = game.frames[game.depth]
    frame.step = step
    frame.seat = source.seat
    frame.card = source.card
    frame.instance = source.instance
    frame.subject = NO_SUBJECT
    frame.picks_left = NOT_STARTED
    frame.did = frame.this_moved = frame.copied = False
    frame.it = frame.named = NO_CARD
    frame.it_zone, frame.slot, frame.under = Zone.NOWHERE, NO_SLOT, 0
    frame.energy = game.turn.energy
    game.depth += 1
    return game.depth - 1


@inline
def collect(game: Game, data: GameData, seat: int, card: int, effect: Effect) -> None:
    """Take the fixed gains that an effect opens with."""
    game.turn.funds[Resource.RUNES] += effect.runes
    game.turn.funds[Resource.POWER] += effect.power
    game.turn.energy += effect.energy
    if game.journal.tracing:
        trace_gains(game, seat, card, effect)
    if effect.honor:
        gain_honor(game, data, seat, card, effect.honor)


@rare
def trace_gains(game: Game, seat: int, card: int, effect: Effect) -> None:
    for resource, amount in enumerate((effect.runes, effect.power, effect.honor, effect.energy)):
        if amount:
            trace(game, Verb.RUNES + resource, seat, card, amount)


@inline
def start_effect(game: Game, data: GameData, source: Source, effect: Effect) -> None:
    if effect.start != NO_STEP:
        push_frame(game, source, effect.start)
    collect(game, data, source.seat, source.card, effect)
    if effect.draws:
        draw(game, source.seat, effect.draws)


@kernel
def copy_effect(game: Game, data: GameData, source: Source, card: int) -> None:
    """A copy is the effect alone, resolved as the copier's own: no faction, no name, and no play."""
    effect = data.cards[card].effect
    trace(game, Verb.COPY, source.seat, card, 0)
    if data.cards[card].kind == Kind.MONSTER:
        play_monster(game, data, source.seat, card)
        return
    start_effect(game, data, source, effect)
    if effect.start != NO_STEP:
        game.frames[game.depth - 1].copied = True


@rare
def play_monster(game: Game, data: GameData, seat: int, card: int) -> None:
    """It gives no reward, and nothing at all to a player who has not tamed it."""
    if has(game.players[seat].standing, Rule.TAME_MONSTERS):
        game.turn.funds[Resource.POWER] += data.cards[card].cost
        trace(game, Verb.POWER, seat, card, data.cards[card].cost)


@inline
def frame_source(frame: Frame) -> Source:
    return make_source(frame.seat, frame.card, frame.instance)


@inline
def source_of(seat: int, held: InForce) -> Source:
    return make_source(seat, held.card, held.instance)


@inline
def spend(data: GameData, player: Player, index: int) -> None:
    player.spent |= int(data.abilities[player.in_force[index].ability].once_per_turn) << index


@inline
def energized(game: Game, data: GameData, held: InForce) -> bool:
    return game.turn.energy >= data.abilities[held.ability].energize or held.charged
