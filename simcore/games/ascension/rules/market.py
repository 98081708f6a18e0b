"""The center deck, the center row and the supply: what is on offer, and what replaces it."""

from simcore.games.ascension.rules.buying import count_chance
from simcore.games.ascension.rules.codes import NO_CARD, Home, Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.events import await_fate, turn_up_event
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import trace, trace_move
from simcore.games.ascension.rules.piles import discard_aside
from simcore.games.ascension.rules.prices import set_price, set_prices
from simcore.games.ascension.rules.state import Game
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push
from simcore.kernel.streams import below


@inline
def show(game: Game, data: GameData, slot: int, card: int) -> None:
    if has(game.turn.offered, slot):
        count_chance(game, game.market.cards[slot])
        game.turn.offered &= ~(1 << slot)
    game.market.cards[slot] = card
    if data.intricate:
        game.market.markups[slot] = 0
        game.market.repriced |= int(has(data.cards[card].tenures, Tenure.IN_ROW)) << slot
        game.market.billed = game.market.billed & ~(1 << slot) | int(data.cards[card].billed) << slot
    set_price(game, data, slot)


@kernel
def show_apart(game: Game, data: GameData, slot: int, card: int) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    show(game, data, slot, card)


@inline
def refill(game: Game, data: GameData, slot: int) -> None:
    """Deal to a row slot. With no card to deal it stays empty."""
    card = deal_stack(game, data, slot) if data.rich_row else next_from_center(game)
    show(game, data, slot, card)
    trace(game, Verb.DEAL, game.turn.seat, card, slot)


@kernel
def refill_apart(game: Game, data: GameData, slot: int) -> None:
    refill(game, data, slot)


@kernel
def deal_stack(game: Game, data: GameData, slot: int) -> int:
    """Deal until a card stays on top: treasure goes under it, and an event to the event zone."""
    market = game.market
    market.first_dealt, market.last_dealt, market.treasure_dealt, market.last_slot = NO_CARD, NO_CARD, False, slot
    # Events that banish each other would go round for ever, so no more cards are dealt than there are.
    for _ in range(game.center.size + game.void.size):
        card = next_from_center(game)
        market.first_dealt = market.first_dealt or card
        if data.cards[card].kind == Kind.EVENT:
            turn_up_event(game, data, card)
        elif data.cards[card].kind == Kind.TREASURE:
            trace(game, Verb.DEAL, game.turn.seat, card, slot)
            market.treasure_dealt = True
            add_treasure(game, card, slot)
            await_fate(game, data, card, slot, 0)
        else:
            await_fate(game, data, card, slot, market.under[slot])
            market.last_dealt = card
            return card
    return NO_CARD


@inline
def add_treasure(game: Game, card: int, slot: int) -> None:
    hoard = game.hoard
    hoard.cards[hoard.size], hoard.slots[hoard.size] = card, slot
    hoard.size += 1
    game.market.under[slot] += 1


@kernel
def lift_treasure(game: Game, data: GameData, position: int) -> int:
    hoard = game.hoard
    card, slot = hoard.cards[position], hoard.slots[position]
    hoard.size -= 1
    hoard.cards[position], hoard.slots[position] = hoard.cards[hoard.size], hoard.slots[hoard.size]
    game.market.under[slot] -= 1
    set_prices(game, data, 1 << slot)
    return card


@inline
def vacate(game: Game, data: GameData, slot: int) -> None:
    """The slot's card has left. A supply monster never does, and a supply pile is not topped up."""
    if slot < data.row_size:
        refill(game, data, make_room(game, data, slot) if data.rich_row else slot)
    elif data.cards[game.market.cards[slot]].kind != Kind.MONSTER:
        game.market.stock[slot] -= 1
        if game.market.stock[slot] == 0:
            show_apart(game, data, slot, NO_CARD)


@kernel
def vacate_apart(game: Game, data: GameData, slot: int) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    vacate(game, data, slot)


@kernel
def make_room(game: Game, data: GameData, slot: int) -> int:
    """Returns the slot to deal to. Whatever comes there is no longer the target of an effect."""
    for depth in range(game.depth):
        game.frames[depth].targets &= ~(1 << slot)
    if not data.solo:
        return slot
    slide(game, data, slot)
    return 0


@kernel
def slide(game: Game, data: GameData, slot: int) -> None:
    """In solo play the cards between an empty slot and the center deck move away from it, with their treasure."""
    market, nearer = game.market, (1 << slot) - 1
    for position in range(game.hoard.size):
        game.hoard.slots[position] += game.hoard.slots[position] < slot
    for place in range(slot, 0, -1):
        market.under[place] += market.under[place - 1]
        market.under[place - 1] = 0
        show_apart(game, data, place, market.cards[place - 1])
    for index in range(game.fate_count):
        game.fates[index].slot += game.fates[index].slot < slot
    for depth in range(game.depth):
        frame = game.frames[depth]
        frame.targets = frame.targets & ~nearer | (frame.targets & nearer) << 1


@rare
def add_slot(game: Game, data: GameData) -> None:
    """Ruling on Omnicron: there is one further slot at most. A card in it goes to the void with its treasure."""
    slot, seat = data.row_size - 1, game.turn.seat
    game.market.open_slots = data.row_size
    trace(game, Verb.ADD_SLOT, seat, NO_CARD, data.row_size)
    if game.market.cards[slot] != NO_CARD:
        trace_move(game, seat, game.market.cards[slot], Zone.ROW, Zone.VOID)
        push(game.void, game.market.cards[slot])
    for position in range(game.hoard.size - 1, -1, -1):
        if game.hoard.slots[position] == slot:
            push(game.void, lift_treasure(game, data, position))
    vacate_apart(game, data, slot)


@kernel
def send_to_void(game: Game, data: GameData, card: int) -> None:
    """Only center deck cards enter the void. Supply and dream cards have their own piles, and the rest leave."""
    printed = data.cards[card]
    if printed.home == Home.CENTER or (printed.home == Home.TRANSFORMED and not data.banished_transformed_leave):
        push(game.void, card)
    elif printed.home == Home.SUPPLY and printed.copies and data.banished_supply_returns:
        game.market.stock[printed.supply_slot] += 1
        show_apart(game, data, printed.supply_slot, card)
    elif printed.home == Home.DREAM:
        discard_aside(game.dreams, card)


@inline
def next_from_center(game: Game) -> int:
    """With no center deck the void becomes it; with neither, NO_CARD."""
    center, card = game.center, NO_CARD
    while card == NO_CARD and center.size + game.void.size > 0 and (game.revealed or not game.center_closed):
        if center.size == 0:
            shuffle_void(game)
        game.buried -= int(center.size == game.buried)
        # Dealing a random card each time is a shuffle that costs nothing for the cards never dealt.
        unknown = center.size - game.buried
        position = find_revealed(game) if game.revealed else game.buried + below(game.center_shuffles, unknown)
        card = center.cards[position]
        center.size -= 1
        center.cards[position] = center.cards[center.size]
    return card


@rare
def find_revealed(game: Game) -> int:
    card, game.revealed = game.revealed, NO_CARD
    position = game.center.size - 1
    while position > game.buried and game.center.cards[position] != card:
        position -= 1
    return position


@rare
def lift_top(game: Game) -> int:
    """`next_from_center`, compiled once for all the places that are off the hot path."""
    return next_from_center(game)


@rare
def reveal_top(game: Game) -> int:
    """Settle which card is on top of the center deck. It is then dealt next."""
    game.revealed = lift_top(game)
    if game.revealed != NO_CARD:
        push(game.center, game.revealed)
    return game.revealed


@rare
def shuffle_void(game: Game) -> None:
    center, void = game.center, game.void
    for position in range(void.size):
        center.cards[position] = void.cards[position]
    center.size = void.size
    void.size = 0
    trace(game, Verb.SHUFFLE_VOID, game.turn.seat, NO_CARD, center.size)


@rare
def bury(game: Game, card: int) -> None:
    """Put a card at the bottom."""
    center = game.center
    center.cards[center.size] = center.cards[game.buried]
    for position in range(game.buried, 0, -1):
        center.cards[position] = center.cards[position - 1]
    center.cards[0] = card
    center.size += 1
    game.buried += 1


@rare
def unbury(game: Game) -> None:
    """Take the bottom card out again."""
    center = game.center
    center.size -= 1
    game.buried -= 1
    for position in range(game.buried):
        center.cards[position] = center.cards[position + 1]
    center.cards[game.buried] = center.cards[center.size]
