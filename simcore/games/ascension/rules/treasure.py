"""Taking and moving the treasure in the center row."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.journal import note_extra, trace_move
from simcore.games.ascension.rules.market import add_treasure, lift_top, lift_treasure
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import ABSENT, find_on, shelve, unshelve
from simcore.games.ascension.rules.prices import set_prices
from simcore.games.ascension.rules.state import Game, Source
from simcore.games.ascension.rules.triggers import awaited, stack_triggers
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push


@kernel
def acquire_treasure(game: Game, data: GameData, seat: int, position: int, destination: int) -> None:
    deed = note_extra(game, Verb.ACQUIRE, seat, game.hoard.cards[position], 0)
    if game.capped:
        return
    game.journal.entries[deed].origin, game.journal.entries[deed].destination = Zone.HOARD, destination
    card = lift_treasure(game, data, position)
    own_apart(game, data, seat, card, 1)
    push(game.players[seat].piles[destination], card)
    if awaited(data, game.players[seat], Verb.ACQUIRE, card):
        stack_triggers(game, data, deed)


@kernel
def collect_treasure(game: Game, data: GameData, slot: int, deed: int) -> None:
    """Acquiring or defeating a card also sends the treasure under it to the discard pile."""
    game.journal.entries[deed].amount = game.market.under[slot]
    for position in range(game.hoard.size - 1, -1, -1):
        if game.hoard.slots[position] == slot:
            acquire_treasure(game, data, game.journal.entries[deed].seat, position, Zone.DISCARD)


@kernel
def find_treasure(game: Game, card: int, slot: int) -> int:
    for position in range(game.hoard.size):
        if game.hoard.cards[position] == card and game.hoard.slots[position] == slot:
            return position
    return ABSENT


@rare
def shift_treasure(game: Game, data: GameData, position: int, slot: int) -> None:
    card = lift_treasure(game, data, position)
    add_treasure(game, card, slot)
    set_prices(game, data, 1 << slot)
    trace_move(game, game.turn.seat, card, Zone.HOARD, Zone.HOARD)


@rare
def dig(game: Game, data: GameData, source: Source, count: int) -> None:
    """Take cards off the center deck: treasure goes under a trophy, where it is nobody's, and the rest to the void."""
    player = game.players[source.seat]
    tucked, held = player.tucked, find_on(player.trophies, source.instance) != ABSENT
    first = tucked.size
    # All are taken before any goes to the void, which may be reshuffled on the way.
    for _ in range(count):
        card = NO_CARD if game.capped else lift_top(game)
        if card != NO_CARD:
            shelve(game, tucked, card, source.instance)
    for position in range(tucked.size - 1, first - 1, -1):
        kept = held and data.cards[tucked.cards[position]].kind == Kind.TREASURE
        trace_move(game, source.seat, tucked.cards[position], Zone.BOTTOM, Zone.UNDER if kept else Zone.VOID)
        if not kept:
            push(game.void, unshelve(tucked, position))
