"""Starting effects: fixed gains and draws at once, and the rest on the stack of frames."""

from simcore.ascension.kernel.codes import Cap, Resource, Verb
from simcore.ascension.kernel.data import NO_STEP, Effect, GameData
from simcore.ascension.kernel.limits import MAX_FRAMES
from simcore.ascension.kernel.rules.journal import instance_of, trace
from simcore.ascension.kernel.rules.piles import draw
from simcore.ascension.kernel.rules.selectors import count_deeds, holds, matches, traits_of
from simcore.ascension.kernel.state import NO_SUBJECT, NOT_STARTED, Game, InForce, Player, Source, make_source
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@inline
def count_action(game: Game, data: GameData) -> None:
    game.turn.actions += 1
    if game.turn.actions > data.max_actions:
        game.capped = Cap.ACTIONS


@inline
def gain_honor(game: Game, data: GameData, seat: int, card: int, amount: int) -> None:
    player, giver = game.players[seat], data.cards[card]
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
    frame.did = frame.this_moved = False
    game.depth += 1
    return game.depth - 1


@inline
def collect(game: Game, data: GameData, seat: int, card: int, effect: Effect) -> None:
    """Take the fixed gains that an effect opens with."""
    game.turn.funds[Resource.RUNES] += effect.runes
    game.turn.funds[Resource.POWER] += effect.power
    if effect.honor:
        gain_honor(game, data, seat, card, effect.honor)
    if game.journal.tracing:
        trace_gains(game, seat, card, effect)


@rare
def trace_gains(game: Game, seat: int, card: int, effect: Effect) -> None:
    for resource, amount in enumerate((effect.runes, effect.power, effect.honor)):
        if amount:
            trace(game, Verb.RUNES + resource, seat, card, amount)


@inline
def start_effect(game: Game, data: GameData, source: Source, effect: Effect) -> None:
    collect(game, data, source.seat, source.card, effect)
    if effect.draws:
        draw(game, source.seat, effect.draws)
    if effect.start != NO_STEP:
        push_frame(game, source, effect.start)


@inline
def source_of(data: GameData, seat: int, held: InForce) -> Source:
    return make_source(seat, data.abilities[held.ability].card, held.instance)


@inline
def spend(data: GameData, player: Player, index: int) -> None:
    player.spent |= int(data.abilities[player.in_force[index].ability].once_per_turn) << index


@inline
def awaited(data: GameData, player: Player, verb: int, card: int) -> bool:
    """Might this deed trigger one of the player's abilities?"""
    return player.triggers[verb] & traits_of(data, player, card) != 0


@kernel
def stack_triggers(game: Game, data: GameData, deed: int) -> None:
    """Stack the abilities that a deed triggers. The deed's own effect, started next, resolves before them."""
    seat = game.journal.entries[deed].seat
    player = game.players[seat]
    waiting, set_off = player.triggered & ~player.spent, 0
    while waiting:
        index = lowest_bit(waiting)
        waiting &= waiting - 1
        set_off |= int(triggered(game, data, player.in_force[index], deed)) << index
    # Stacked newest first, so that the construct longest in play resolves first.
    for index in range(player.in_force_count - 1 if set_off else -1, -1, -1):
        if has(set_off, index):
            held = player.in_force[index]
            spend(data, player, index)
            depth = push_frame(game, source_of(data, seat, held), data.abilities[held.ability].effect.start)
            game.frames[depth].ability = held.ability
            game.frames[depth].subject = deed


@inline
def triggered(game: Game, data: GameData, held: InForce, deed: int) -> bool:
    ability, entry = data.abilities[held.ability], game.journal.entries[deed]
    subject, source = data.selectors[ability.subject], source_of(data, entry.seat, held)
    fits = matches(data, game.players[entry.seat], subject, entry.card)
    if not fits & (ability.verb == entry.verb) & has(subject.zones, entry.origin):
        return False
    if subject.other and instance_of(game, deed) == held.instance:
        return False
    # Ruling on Snapdragon and Voidthirster: the turn's first counts even if it came before they were in play.
    if ability.first_only and count_deeds(game, data, source, subject) > 1:
        return False
    return holds(game, data, source, ability.condition)
