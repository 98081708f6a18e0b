"""The numbers that an effect can depend on, and its conditions."""

from simcore.ascension.kernel.codes import FACTIONS, KINDS, NO_CARD, Faction, Tally
from simcore.ascension.kernel.data import NO_TEST, GameData, Selector
from simcore.ascension.kernel.rules.journal import instance_of
from simcore.ascension.kernel.rules.selectors import gather
from simcore.ascension.kernel.rules.traits import deed_traits, matches, matches_deed, traits_of
from simcore.ascension.kernel.state import Game, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@kernel
def count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    if selector.tally == Tally.DEEDS:
        return count_deeds(game, data, source, selector)
    if selector.tally == Tally.ENERGY:
        return game.turn.energy
    if selector.tally != Tally.CARDS:
        return count_in_effect(game, data, source, selector)
    gather(game, data, source, selector)
    if not (selector.by_faction or selector.weighted):
        return game.decision.count
    traits = weight = 0
    for index in range(game.decision.count):
        card = game.decision.options[index].card
        traits |= traits_of(data, game.players[source.seat], card)
        weight += data.cards[card].weight
    return count_factions(traits) if selector.by_faction else weight


@kernel
def count_deeds(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """Count the cards that the player played, acquired, defeated or banished in this turn."""
    player = game.players[source.seat]
    cards = traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if entry.verb != selector.verb or entry.seat != source.seat:
            continue
        itself = selector.other and instance_of(game, index) == source.instance
        if not itself and matches_deed(data, player, selector, entry):
            cards += 1
            traits |= deed_traits(data, player, entry)
    return count_factions(traits) if selector.by_faction else cards


@kernel
def count_in_effect(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """What only the effect that is resolving knows: "it", and what is under "this"."""
    frame, player = game.frames[max(game.depth - 1, 0)], game.players[source.seat]
    it = data.cards[frame.it]
    if selector.tally == Tally.ITS_HONOR:
        return max(it.honor, 0)
    if selector.tally == Tally.IT_NAMED:
        return int(frame.it != NO_CARD and it.namesake == data.cards[frame.named].namesake)
    if selector.tally == Tally.IT:
        return int(matches(data, player, selector, frame.it) and has(selector.zones, frame.it_zone))
    found = frame.under
    for position in range(player.tucked.size):
        if player.tucked.instances[position] == source.instance:
            found += matches(data, player, selector, player.tucked.cards[position])
    return found


@inline
def count_factions(traits: int) -> int:
    total = factions = 0
    for kind in range(KINDS):
        factions |= traits >> (kind * FACTIONS)
    for faction in range(Faction.NONE + 1, FACTIONS):
        total += (factions >> faction) & 1
    return total


@kernel
def holds(game: Game, data: GameData, source: Source, test_index: int) -> bool:
    if test_index == NO_TEST:
        return True
    test = data.tests[test_index]
    return test.at_least <= count(game, data, source, data.selectors[test.selector]) <= test.at_most
