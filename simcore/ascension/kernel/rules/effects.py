"""Starting effects: at once if they are plain, otherwise on the stack of frames."""

from simcore.ascension.kernel.codes import Cap, Resource, Timing, Verb
from simcore.ascension.kernel.data import Effect, GameData
from simcore.ascension.kernel.limits import MAX_FRAMES
from simcore.ascension.kernel.rules.journal import instance_of, note, trace
from simcore.ascension.kernel.rules.piles import draw
from simcore.ascension.kernel.rules.selectors import count_deeds, covers, holds, matches
from simcore.ascension.kernel.state import NO_SUBJECT, NOT_STARTED, Game, InForce, Source, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@inline
def count_action(game: Game, data: GameData) -> None:
    game.turn.actions += 1
    if game.turn.actions > data.max_actions:
        game.capped = Cap.ACTIONS


@inline
def gain_honor(game: Game, source: Source, amount: int) -> None:
    game.players[source.seat].tokens += amount
    game.pool -= amount
    note(game, Verb.HONOR, source.seat, source.card, amount)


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
    frame.did = False
    game.depth += 1
    return game.depth - 1


@inline
def collect(game: Game, source: Source, effect: Effect) -> None:
    """Take a plain effect's gains."""
    game.turn.funds[Resource.RUNES] += effect.runes
    game.turn.funds[Resource.POWER] += effect.power
    if game.journal.tracing:
        trace_gains(game, source, effect.runes, effect.power)
    if effect.honor:
        gain_honor(game, source, effect.honor)


@kernel
def trace_gains(game: Game, source: Source, runes: int, power: int) -> None:
    if runes:
        trace(game, Verb.RUNES, source.seat, source.card, runes)
    if power:
        trace(game, Verb.POWER, source.seat, source.card, power)


@inline
def start_effect(game: Game, source: Source, effect: Effect) -> None:
    if not effect.plain:
        push_frame(game, source, effect.start)
        return
    collect(game, source, effect)
    if effect.draws:
        draw(game, source.seat, effect.draws)


@inline
def source_of(data: GameData, seat: int, held: InForce) -> Source:
    return make_source(seat, data.abilities[held.ability].card, held.instance)


@inline
def spent(game: Game, data: GameData, held: InForce) -> bool:
    return data.abilities[held.ability].once_per_turn and held.used_in == game.turn.number


@inline
def announce(game: Game, data: GameData, deed: int) -> None:
    """Stack the abilities that a deed triggers. The deed's own effect, started next, resolves before them."""
    entry = game.journal.entries[deed]
    if has(game.players[entry.seat].triggers, entry.verb):
        stack_triggers(game, data, deed)


@kernel
def stack_triggers(game: Game, data: GameData, deed: int) -> None:
    seat = game.journal.entries[deed].seat
    player = game.players[seat]
    # Stacked newest first, so that the construct longest in play resolves first.
    for index in range(player.in_force_count - 1, -1, -1):
        held = player.in_force[index]
        if not spent(game, data, held) and triggered(game, data, held, deed):
            held.used_in = game.turn.number
            depth = push_frame(game, source_of(data, seat, held), data.abilities[held.ability].effect.start)
            game.frames[depth].ability = held.ability
            game.frames[depth].subject = deed


@kernel
def triggered(game: Game, data: GameData, held: InForce, deed: int) -> bool:
    ability, entry = data.abilities[held.ability], game.journal.entries[deed]
    if ability.timing != Timing.TRIGGERED or ability.verb != entry.verb:
        return False
    subject, source = data.selectors[ability.subject], source_of(data, entry.seat, held)
    if not covers(subject, entry.origin) or not matches(data, game.players[entry.seat], subject, entry.card):
        return False
    if subject.other and instance_of(game, deed) == held.instance:
        return False
    # Ruling on Snapdragon and Voidthirster: the turn's first counts even if it came before they were in play.
    if ability.first_only and count_deeds(game, data, source, subject) > 1:
        return False
    return holds(game, data, source, ability.condition)
