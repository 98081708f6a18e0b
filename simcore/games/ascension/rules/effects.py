"""Starting effects: fixed gains and draws at once, and the rest on the stack of frames."""

from simcore.games.ascension.rules.codes import NO_CARD, Cap, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, NO_STEP, Effect, GameData
from simcore.games.ascension.rules.instructions import Rule
from simcore.games.ascension.rules.journal import trace, trace_funds
from simcore.games.ascension.rules.limits import LARGEST_GAIN, MAX_FRAMES
from simcore.games.ascension.rules.piles import draw
from simcore.games.ascension.rules.state import (
    NO_SIDE,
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
from simcore.games.ascension.rules.traits import matches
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
    if has(player.standing, Rule.HONOR):
        amount = doubled(game, data, seat, card, amount)
    player.tokens += amount
    player.tokens_by_giver[giver.giver] += amount
    player.honor_by_faction[giver.faction] += amount
    game.pool -= amount * data.drains
    game.turn.gained[Resource.HONOR] += amount * (seat == game.turn.seat)


@rare
def doubled(game: Game, data: GameData, seat: int, card: int, amount: int) -> int:
    """Rulings: a second Jakeb, Cobra King doubles nothing, but two of Yggdrasil Canopy give four times."""
    player, first = game.players[seat], True
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.rule == Rule.HONOR:
            subject = data.selectors[ability.subject]
            spared = subject.other and (held.card == card or not first)
            if matches(data, player, subject, card) and not spared and amount < LARGEST_GAIN:
                trace(game, Verb.DOUBLE, seat, held.card, amount)
                amount *= 2
            first &= not subject.other
    return amount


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
    frame.subject = frame.defeat = NO_SUBJECT
    frame.ability = NO_ABILITY
    frame.picks_left = NOT_STARTED
    frame.did = frame.this_moved = frame.copied = False
    frame.it = frame.named = NO_CARD
    frame.it_zone, frame.it_went, frame.slot, frame.under = Zone.NOWHERE, Zone.NOWHERE, NO_SLOT, 0
    frame.energy, frame.number, frame.rolled, frame.chosen = game.turn.energy, 0, 0, NO_SIDE
    game.depth += 1
    return game.depth - 1


@inline
def collect(game: Game, data: GameData, seat: int, card: int, effect: Effect) -> None:
    """Take the fixed gains that an effect opens with."""
    game.turn.funds[Resource.RUNES] += effect.runes
    game.turn.funds[Resource.POWER] += effect.power
    game.turn.gained[Resource.RUNES] += effect.runes
    game.turn.gained[Resource.POWER] += effect.power
    game.turn.energy += effect.energy
    if game.journal.tracing:
        trace_gains(game, seat, card, effect)
    if effect.honor:
        gain_honor(game, data, seat, card, effect.honor)


@rare
def trace_gains(game: Game, seat: int, card: int, effect: Effect) -> None:
    for resource, amount in enumerate((effect.runes, effect.power, effect.honor, effect.energy)):
        if amount:
            trace_funds(game, Verb.GAIN, seat, card, resource, amount)


@inline
def start_effect(game: Game, data: GameData, source: Source, effect: Effect) -> None:
    if effect.start != NO_STEP:
        push_frame(game, source, effect.start)
    collect(game, data, source.seat, source.card, effect)
    if effect.draws:
        draw(game, source.seat, effect.draws)


@kernel
def start_effect_apart(game: Game, data: GameData, source: Source, effect: Effect) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    start_effect(game, data, source, effect)


@kernel
def copy_effect(game: Game, data: GameData, source: Source, card: int) -> None:
    """A copy is the effect alone, resolved as the copier's own: no faction, no name, and no play."""
    effect = data.cards[card].effect
    trace(game, Verb.COPY, source.seat, card, 0)
    if data.cards[card].kind == Kind.MONSTER:
        play_monster(game, data, source.seat, card)
        return
    start_effect_apart(game, data, source, effect)
    if effect.start != NO_STEP:
        game.frames[game.depth - 1].copied = True


@rare
def play_monster(game: Game, data: GameData, seat: int, card: int) -> None:
    """It gives no reward. Ruling on Samael the Fallen: as a hero it gives its cost in power."""
    if game.players[seat].recast & data.cards[card].traits:
        game.turn.funds[Resource.POWER] += data.cards[card].cost
        game.turn.gained[Resource.POWER] += data.cards[card].cost
        trace_funds(game, Verb.GAIN, seat, card, Resource.POWER, data.cards[card].cost)


@inline
def frame_source(frame: Frame) -> Source:
    return make_source(frame.seat, frame.card, frame.instance)


@inline
def source_of(seat: int, held: InForce) -> Source:
    return make_source(seat, held.card, held.instance)


@inline
def spend(data: GameData, player: Player, index: int) -> None:
    ability = data.abilities[player.in_force[index].ability]
    player.spent |= int(ability.once_per_turn) << index | int(ability.once_per_turn) << index + ability.twin


@inline
def energized(game: Game, data: GameData, held: InForce) -> bool:
    return game.turn.energy >= data.abilities[held.ability].energize or held.charged
