"""Abilities that a deed or the turn's course sets off."""

from simcore.games.ascension.rules.codes import Zone
from simcore.games.ascension.rules.counts import count_deeds, holds
from simcore.games.ascension.rules.data import Ability, GameData
from simcore.games.ascension.rules.effects import energized, push_frame, source_of, spend
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import instance_of
from simcore.games.ascension.rules.state import NO_INSTANCE, NO_SUBJECT, Frame, Game, Player, Source, make_source
from simcore.games.ascension.rules.traits import deed_traits, matches_deed, traits_of
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@inline
def awaited(data: GameData, player: Player, verb: int, card: int) -> bool:
    """Might this deed trigger one of the player's abilities?"""
    return player.triggers[verb] & traits_of(data, player, card) != 0


@kernel
def stack_triggers(game: Game, data: GameData, deed: int) -> None:
    """Stack the abilities that a deed triggers. The deed's own effect, started next, resolves before them."""
    entry = game.journal.entries[deed]
    player = game.players[entry.seat]
    if entry.seat != game.turn.seat:
        return
    if data.lurking[entry.verb] and data.lurking[entry.verb] & deed_traits(data, player, entry):
        stack_from_discard(game, data, deed)
    if player.triggered & ~player.spent:
        stack_in_force(game, data, set_off(game, data, player.triggered, deed), deed)


@kernel
def set_off(game: Game, data: GameData, indexes: int, deed: int) -> int:
    """Which of these abilities of the active player's are unspent and wait for this deed."""
    player = game.players[game.turn.seat]
    waiting, due = indexes & ~player.spent, 0
    while waiting:
        index = lowest_bit(waiting)
        waiting &= waiting - 1
        held = player.in_force[index]
        if triggered(game, data, source_of(game.turn.seat, held), data.abilities[held.ability], deed):
            due |= int(energized(game, data, held)) << index
    return due


@kernel
def stack_in_force(game: Game, data: GameData, indexes: int, deed: int) -> None:
    """Stacked newest first, so that the card longest in play resolves first."""
    player = game.players[game.turn.seat]
    for index in range(player.in_force_count - 1 if indexes else -1, -1, -1):
        if has(indexes, index):
            held = player.in_force[index]
            if not data.steps[data.abilities[held.ability].effect.start].optional:
                spend(data, player, index)
            stack_ability(game, data, source_of(game.turn.seat, held), held.ability, deed)


@kernel
def stack_ability(game: Game, data: GameData, source: Source, ability: int, deed: int) -> None:
    frame = game.frames[push_frame(game, source, data.abilities[ability].effect.start)]
    frame.ability, frame.subject = ability, deed
    if deed != NO_SUBJECT:
        frame.it, frame.it_zone = game.journal.entries[deed].card, game.journal.entries[deed].origin


@inline
def triggered(game: Game, data: GameData, source: Source, ability: Ability, deed: int) -> bool:
    entry, subject = game.journal.entries[deed], data.selectors[ability.subject]
    if not has(subject.verbs, entry.verb) or not matches_deed(data, game.players[entry.seat], subject, entry):
        return False
    if subject.other and instance_of(game, deed) == source.instance:
        return False
    # Ruling on Snapdragon and Voidthirster: the turn's first counts even if it came before they were in play.
    if ability.first_only and count_deeds(game, data, source, subject) > 1:
        return False
    return holds(game, data, source, ability.condition)


@kernel
def stack_from_discard(game: Game, data: GameData, deed: int) -> None:
    discard = game.players[game.turn.seat].piles[Zone.DISCARD]
    for position in range(discard.size):
        if has(data.cards[discard.cards[position]].tenures, Tenure.IN_DISCARD):
            stack_latent(game, data, discard.cards[position], Tenure.IN_DISCARD, deed, False)


@kernel
def stack_latent(game: Game, data: GameData, card: int, tenure: int, deed: int, prompt: bool) -> None:
    """Stack what a deed triggers on a card that is not in play: one in the discard pile, or the deed's own."""
    printed, source = data.cards[card], make_source(game.journal.entries[deed].seat, card, NO_INSTANCE)
    first, energy = printed.first_ability + printed.abilities, game.turn.energy * (source.seat == game.turn.seat)
    for index in range(first, first + printed.latent):
        ability = data.abilities[index]
        due = ability.tenure == tenure and ability.prompt == prompt and not ability.rally and energy >= ability.energize
        if due and triggered(game, data, source, ability, deed):
            stack_ability(game, data, source, index, deed)


@kernel
def stack_timed(game: Game, data: GameData, timing: int) -> None:
    """Stack the active player's abilities for the start or the end of the turn."""
    player, due = game.players[game.turn.seat], 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if data.abilities[held.ability].timing == timing and energized(game, data, held):
            condition = data.abilities[held.ability].condition
            due |= int(holds(game, data, source_of(game.turn.seat, held), condition)) << index
            held.uses += data.abilities[held.ability].tenure == Tenure.NEXT_TURN
    stack_in_force(game, data, due, NO_SUBJECT)


@kernel
def copies_in_force(player: Player, frame: Frame) -> int:
    """The indexes of the ability that a frame resolves. A copied effect can grant it twice."""
    found = 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        found |= int(held.instance == frame.instance and held.ability == frame.ability) << index
    return found


@kernel
def claim_use(game: Game, data: GameData, frame: Frame) -> bool:
    """An optional once-per-turn trigger waits unspent, so that a deed which resolves sooner can use it instead."""
    player = game.players[frame.seat]
    copies = copies_in_force(player, frame)
    if copies & ~player.spent:
        spend(data, player, lowest_bit(copies & ~player.spent))
        return True
    return copies == 0


@kernel
def refund(game: Game, data: GameData, frame: Frame) -> None:
    """Ruling on Rocket Courier: an optional once-per-turn trigger is spent only if it is used."""
    player = game.players[frame.seat]
    spent = 0 if frame.did else copies_in_force(player, frame) & player.spent
    if spent:
        index = lowest_bit(spent)
        player.spent &= ~(1 << index | 1 << index + data.abilities[frame.ability].twin)
