"""Finding the cards that an effect speaks of."""

from simcore.games.ascension.rules.codes import NO_CARD, Cap, Kind, Zone
from simcore.games.ascension.rules.data import Ability, GameData, Selector
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.limits import MAX_OPTIONS
from simcore.games.ascension.rules.piles import ABSENT, find
from simcore.games.ascension.rules.state import Game, Option, Player, Source
from simcore.games.ascension.rules.traits import fits, matches, owned_traits
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@inline
def write_option(option: Option, zone: int, position: int, card: int) -> None:
    option.zone = zone
    option.position = position
    option.card = card


@kernel
def add_option(game: Game, zone: int, position: int, card: int) -> None:
    if game.decision.count >= MAX_OPTIONS:
        game.capped = Cap.CAPACITY
    else:
        write_option(game.decision.options[game.decision.count], zone, position, card)
        game.decision.count += 1


@kernel
def gather(game: Game, data: GameData, source: Source, selector: Selector) -> None:
    """Add the matching cards to the decision's options."""
    first, zones = game.decision.count, selector.zones
    while zones:
        zone = lowest_bit(zones)
        zones &= zones - 1
        if zone < Zone.DECK:
            gather_pile(game, data, source, selector, zone)
        elif zone == Zone.ROW or zone == Zone.SUPPLY:
            gather_slots(game, data, source, selector, zone)
        else:
            gather_elsewhere(game, data, source, selector, zone)
    if selector.extreme:
        keep_extremes(game, data, selector.extreme, first)


@inline
def gather_pile(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player, found = game.players[source.seat], game.decision.count
    pile = player.piles[zone]
    own = position_of_this(data, player, source, zone) if selector.other else ABSENT
    for position in range(pile.size):
        card = pile.cards[position]
        write_option(game.decision.options[found], zone, position, card)
        found += int(fits(data, selector, card, owned_traits(data, player, card, zone)) & (position != own))
    game.decision.count = found


@inline
def gather_slots(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player, found = game.players[source.seat], game.decision.count
    first, end = (0, data.row_size) if zone == Zone.ROW else (data.row_size, data.slots)
    for slot in range(first, end):
        card, placed = game.market.cards[slot], (game.market.under[slot] > 0) | (not selector.covering)
        write_option(game.decision.options[found], zone, slot, card)
        found += int(matches(data, player, selector, card) & placed)
    game.decision.count = found


@kernel
def gather_elsewhere(game: Game, data: GameData, source: Source, selector: Selector, zone: int) -> None:
    player, passed_over = game.players[source.seat], not selector.other
    for position in range(extent(game, data, player, zone)):
        card = card_at(game, data, source, zone, position)
        if card == source.card and not passed_over:
            passed_over = True
        elif matches(data, player, selector, card):
            add_option(game, zone, player.piles[Zone.DECK].size - 1 if zone == Zone.DECK else position, card)


@inline
def extent(game: Game, data: GameData, player: Player, zone: int) -> int:
    if zone == Zone.VOID:
        return game.void.size
    if zone == Zone.HOARD:
        return game.hoard.size
    if zone == Zone.NAMES:
        return data.card_count
    if zone == Zone.DREAMSCAPE:
        return player.dreamscape.size
    if zone == Zone.WHOLE_DECK:
        return player.piles[Zone.DECK].size
    if zone == Zone.TEMPLES:
        return data.temple_count
    if zone == Zone.SEEN:
        return min(player.seen, player.piles[Zone.DECK].size - player.seen_from)
    if zone == Zone.UNDER or zone == Zone.TROPHIES:
        return player.tucked.size if zone == Zone.UNDER else player.trophies.size
    return data.players if zone == Zone.SPILLED else 1


@inline
def card_at(game: Game, data: GameData, source: Source, zone: int, position: int) -> int:
    player = game.players[source.seat]
    if zone == Zone.VOID:
        return game.void.cards[position]
    if zone == Zone.HOARD:
        return game.hoard.cards[position]
    if zone == Zone.EVENT or zone == Zone.CENTER_DECK:
        return game.event if zone == Zone.EVENT else game.revealed
    if zone == Zone.TROPHIES:
        return player.trophies.cards[position]
    if zone == Zone.UNDER:
        return player.tucked.cards[position] if player.tucked.instances[position] == source.instance else NO_CARD
    if zone == Zone.NAMES:
        # Any name may be said, but only those of the player's own cards and of the market's can matter.
        return position if player.copies[position] or on_offer(game, data, position) else NO_CARD
    if zone == Zone.DREAMSCAPE:
        return player.dreamscape.cards[position]
    if zone == Zone.WHOLE_DECK or zone == Zone.SEEN:
        return player.piles[Zone.DECK].cards[position + player.seen_from * (zone == Zone.SEEN)]
    if zone == Zone.TEMPLES:
        return data.temples[position] if has(player.temples, position) else NO_CARD
    pile = player.piles[Zone.DECK] if zone == Zone.DECK else game.players[position].piles[Zone.DISCARD]
    return (
        pile.cards[pile.size - 1] if pile.size and (zone == Zone.DECK or has(game.turn.spilled, position)) else NO_CARD
    )


@inline
def on_offer(game: Game, data: GameData, card: int) -> bool:
    found = False
    for slot in range(data.slots):
        found |= game.market.cards[slot] == card
    return found


@rare
def keep_extremes(game: Game, data: GameData, sign: int, first: int) -> None:
    decision, kept = game.decision, first
    for index in range(first, decision.count):
        beyond = sign * (data.cards[decision.options[index].card].cost - data.cards[decision.options[first].card].cost)
        if beyond >= 0:
            kept = first if beyond else kept
            decision.options[kept] = decision.options[index]
            kept += 1
    decision.count = kept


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
def position_of_this(data: GameData, player: Player, source: Source, zone: int) -> int:
    """The same, for a construct that may have been destroyed to pay for its own ability."""
    built = data.cards[source.card].kind == Kind.CONSTRUCT
    if zone == Zone.DISCARD and built and position_of(player, source, Zone.PLAY) == ABSENT:
        return find(player.piles[zone], source.card)
    return position_of(player, source, zone)


@inline
def zone_for(tenure: int) -> int:
    """Of a card whose ability works while it is not in play."""
    return Zone.ROW if tenure == Tenure.IN_ROW else Zone.HAND if tenure == Tenure.IN_HAND else Zone.DISCARD


@rare
def copies_in_reach(game: Game, data: GameData, ability: Ability) -> int:
    """Of the card of a remote ability, in the place from which it works."""
    zone, found = zone_for(ability.tenure), 0
    for slot in range(data.row_size * (zone == Zone.ROW)):
        found += game.market.cards[slot] == ability.card
    pile = game.players[game.turn.seat].piles[min(zone, Zone.DISCARD)]
    for position in range(pile.size * (zone != Zone.ROW)):
        found += pile.cards[position] == ability.card
    return found
