"""Finding and counting the cards that an effect speaks of."""

from simcore.ascension.kernel.codes import FACTIONS, KINDS, NO_CARD, OWN_ZONES, Faction, Tally, Zone
from simcore.ascension.kernel.data import NO_TEST, GameData, Selector
from simcore.ascension.kernel.rules.journal import instance_of
from simcore.ascension.kernel.rules.piles import ABSENT, find
from simcore.ascension.kernel.state import Game, Option, Player, Source
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@inline
def traits_of(data: GameData, player: Player, card: int) -> int:
    """A card's kind with its printed faction, and with any that an ability adds for this player."""
    printed = data.cards[card]
    return printed.traits | (player.granted & printed.traits_of_kind)


@inline
def matches(data: GameData, player: Player, selector: Selector, card: int) -> bool:
    fits = selector.traits & traits_of(data, player, card) != 0
    if not selector.narrow:
        return fits
    # Here and in the policies, & and | stand for `and` and `or` where a branch could not be predicted.
    cost, named = data.cards[card].cost, (selector.card == NO_CARD) | (selector.card == card)
    return fits & named & (selector.lowest_cost <= cost) & (cost <= selector.highest_cost)


@inline
def zone_of_slot(data: GameData, slot: int) -> int:
    return Zone.ROW if slot < data.row_size else Zone.SUPPLY


@inline
def write_option(option: Option, zone: int, position: int, card: int) -> None:
    option.zone = zone
    option.position = position
    option.card = card


@kernel
def gather(game: Game, data: GameData, source: Source, selector: Selector) -> None:
    """List the matching cards as the decision's options."""
    game.decision.count = 0
    zones = selector.zones
    while zones:
        zone = lowest_bit(zones)
        zones &= zones - 1
        if zone < OWN_ZONES:
            gather_pile(game, data, source, selector, zone)
        else:
            gather_slots(game, data, source, selector, zone)


@inline
def gather_pile(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player, found = game.players[source.seat], game.decision.count
    pile = player.piles[zone]
    own = position_of(player, source, zone) if selector.other else ABSENT
    for position in range(pile.size):
        card = pile.cards[position]
        write_option(game.decision.options[found], zone, position, card)
        found += int(matches(data, player, selector, card) & (position != own))
    game.decision.count = found


@inline
def gather_slots(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player, found = game.players[source.seat], game.decision.count
    first, end = (0, data.row_size) if zone == Zone.ROW else (data.row_size, data.slots)
    for slot in range(first, end):
        card = game.market.cards[slot]
        write_option(game.decision.options[found], zone, slot, card)
        found += int(matches(data, player, selector, card))
    game.decision.count = found


@kernel
def position_of(player: Player, source: Source, zone: int) -> int:
    """Where "this" card is in a zone, or ABSENT. Played heroes of one name are all alike."""
    if zone == Zone.PLAYED:
        return find(player.piles[zone], source.card)
    for position in range(player.piles[zone].size if zone == Zone.PLAY else 0):
        if player.instances[position] == source.instance:
            return position
    return ABSENT


@kernel
def count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    if selector.tally == Tally.DEEDS:
        return count_deeds(game, data, source, selector)
    gather(game, data, source, selector)
    if not selector.by_faction:
        return game.decision.count
    traits = 0
    for index in range(game.decision.count):
        traits |= traits_of(data, game.players[source.seat], game.decision.options[index].card)
    return count_factions(traits)


@kernel
def count_deeds(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """Count the cards that the player played, acquired, defeated or banished in this turn."""
    player = game.players[source.seat]
    cards = traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if entry.verb != selector.verb or entry.seat != source.seat or not has(selector.zones, entry.origin):
            continue
        itself = selector.other and instance_of(game, index) == source.instance
        if not itself and matches(data, player, selector, entry.card):
            cards += 1
            traits |= traits_of(data, player, entry.card)
    return count_factions(traits) if selector.by_faction else cards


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
