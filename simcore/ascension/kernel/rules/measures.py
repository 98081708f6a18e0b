"""Counting cards: those in some places, and those of this turn's deeds."""

from simcore.ascension.kernel.codes import Faction, Resource
from simcore.ascension.kernel.data import GameData, Selector
from simcore.ascension.kernel.instructions import Measure, Rule
from simcore.ascension.kernel.rules.journal import instance_of
from simcore.ascension.kernel.rules.selectors import add_option, gather
from simcore.ascension.kernel.rules.traits import changed_traits, deed_traits, factions_in, matches_deed
from simcore.ascension.kernel.state import Game, Player, Source
from simcore.kernel.bits import count_bits, has
from simcore.kernel.jit import inline, kernel, rare


@kernel
def count_cards(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """It leaves the decision's options as they are."""
    decision, player, first = game.decision, game.players[source.seat], game.decision.count
    gather(game, data, source, selector)
    found = decision.count - first
    if selector.measure != Measure.NUMBER:
        found = measure(game, data, player, selector.measure, first)
    elif selector.weighted:
        found = phantoms(data, player, selector) if has(player.standing, Rule.PHANTOMS) else 0
        for index in range(first, decision.count):
            found += data.cards[decision.options[index].card].weight
    decision.count = first
    return found


@kernel
def count_deeds(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """Count the cards that the player played, acquired, defeated or banished in this turn."""
    player, first = game.players[source.seat], game.decision.count
    found = traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if not has(selector.verbs, entry.verb) or entry.seat != source.seat:
            continue
        itself = selector.other and instance_of(game, index) == source.instance
        if not itself and matches_deed(data, player, selector, entry):
            found += 1
            traits |= deed_traits(data, player, entry)
            if selector.measure > Measure.FACTIONS:
                add_option(game, entry.origin, index, entry.card)
    if selector.measure > Measure.FACTIONS:
        found, game.decision.count = measure(game, data, player, selector.measure, first), first
    return count_factions(traits) if selector.measure == Measure.FACTIONS else found


@rare
def guises_of(game: Game, data: GameData, seat: int, card: int) -> int:
    """The further traits with which a card has been played in this turn."""
    traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if entry.guise and entry.card == card and entry.seat == seat:
            traits |= deed_traits(data, game.players[seat], entry)
    return traits


@kernel
def measure(game: Game, data: GameData, player: Player, what: int, first: int) -> int:
    """Of the decision's options from `first` on."""
    decision, found = game.decision, 0
    for index in range(first, decision.count):
        option = decision.options[index]
        printed = data.cards[option.card]
        if what == Measure.FACTIONS:
            found |= changed_traits(data, player, option.card, option.zone)
        elif what == Measure.TOTAL_HONOR:
            found += printed.honor
        elif what == Measure.HIGHEST_COST:
            found = max(found, printed.cost * (printed.currency == Resource.RUNES))
        else:
            namesakes = 0
            for other in range(index, decision.count):
                namesakes += data.cards[decision.options[other].card].namesake == printed.namesake
            found = max(found, namesakes)
    return count_factions(found) if what == Measure.FACTIONS else max(found, 0)


@inline
def count_factions(traits: int) -> int:
    return count_bits(factions_in(traits) & ~(1 << Faction.NONE))


@rare
def phantoms(data: GameData, player: Player, selector: Selector) -> int:
    """Ruling on Conduit Monk: they count toward mechana thresholds and toward plain counts of constructs."""
    found = 0
    for index in range(0 if selector.narrow else player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        found += ability.amount * (ability.rule == Rule.PHANTOMS and ability.grants & selector.traits != 0)
    return found
