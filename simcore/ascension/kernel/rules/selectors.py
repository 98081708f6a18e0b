"""Finding and counting the cards that an effect speaks of."""

from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, OWN_ZONES, Faction, Tally, Zone
from simcore.ascension.kernel.data import NO_TEST, GameData, Selector
from simcore.ascension.kernel.rules.journal import instance_of
from simcore.ascension.kernel.state import Game, Player, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@inline
def factions_of(data: GameData, player: Player, card: int) -> int:
    """The printed faction, and any that an ability adds for this player."""
    return (1 << data.cards[card].faction) | player.granted[data.cards[card].kind]


@kernel
def matches(data: GameData, player: Player, selector: Selector, card: int) -> bool:
    printed = data.cards[card]
    return (
        has(selector.kinds, printed.kind)
        and (selector.factions == 0 or selector.factions & factions_of(data, player, card) != 0)
        and selector.lowest_cost <= printed.cost <= selector.highest_cost
        and (selector.card == NO_CARD or selector.card == card)
    )


@inline
def covers(selector: Selector, zone: int) -> bool:
    return selector.zones == 0 or has(selector.zones, zone)


@inline
def zone_of_slot(data: GameData, slot: int) -> int:
    return Zone.ROW if slot < data.row_size else Zone.SUPPLY


@inline
def add_option(game: Game, zone: int, position: int, card: int) -> None:
    option = game.decision.options[game.decision.count]
    option.zone = zone
    option.position = position
    option.card = card
    game.decision.count += 1


@kernel
def gather(game: Game, data: GameData, source: Source, selector: Selector) -> None:
    """List the matching cards as the decision's options."""
    game.decision.count = 0
    for zone in range(OWN_ZONES):
        if has(selector.zones, zone):
            gather_pile(game, data, source, selector, zone)
    if selector.zones >> Zone.ROW:
        for slot in range(data.slots):
            zone, card = zone_of_slot(data, slot), game.market.cards[slot]
            if has(selector.zones, zone) and matches(data, game.players[source.seat], selector, card):
                add_option(game, zone, slot, card)


@kernel
def gather_pile(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player = game.players[source.seat]
    pile = player.piles[zone]
    skip_one = selector.other and zone == Zone.PLAYED
    for position in range(pile.size):
        card = pile.cards[position]
        if skip_one and card == source.card:
            skip_one = False
        elif selector.other and zone == Zone.PLAY and player.instances[position] == source.instance:
            continue
        elif matches(data, player, selector, card):
            add_option(game, zone, position, card)


@kernel
def count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    if selector.tally == Tally.DEEDS:
        return count_deeds(game, data, source, selector)
    gather(game, data, source, selector)
    if not selector.by_faction:
        return game.decision.count
    factions = 0
    for index in range(game.decision.count):
        factions |= factions_of(data, game.players[source.seat], game.decision.options[index].card)
    return count_factions(factions)


@kernel
def count_deeds(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """Count the cards that the player played, acquired, defeated or banished in this turn."""
    player = game.players[source.seat]
    cards = factions = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if entry.verb != selector.verb or entry.seat != source.seat or not covers(selector, entry.origin):
            continue
        itself = selector.other and instance_of(game, index) == source.instance
        if not itself and matches(data, player, selector, entry.card):
            cards += 1
            factions |= factions_of(data, player, entry.card)
    return count_factions(factions) if selector.by_faction else cards


@inline
def count_factions(factions: int) -> int:
    total = 0
    for faction in range(Faction.NONE + 1, FACTIONS):
        total += (factions >> faction) & 1
    return total


@kernel
def holds(game: Game, data: GameData, source: Source, test_index: int) -> bool:
    if test_index == NO_TEST:
        return True
    test = data.tests[test_index]
    return test.at_least <= count(game, data, source, data.selectors[test.selector]) <= test.at_most
