"""Setting up a game from the run's seed and the game's index."""

from typing import Annotated

import numpy as np

from simcore.ascension.kernel.codes import FACTIONS, KINDS, NO_CARD, OWN_ZONES, Ask, Cap, Home, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_CENTER_DECK
from simcore.ascension.kernel.rules.cards import own
from simcore.ascension.kernel.rules.constructs import review_abilities
from simcore.ascension.kernel.rules.market import refill, show
from simcore.ascension.kernel.rules.piles import draw, push, reshuffle
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Record
from simcore.kernel.streams import mix, scale, seed_stream

CENTER_STREAM, CHANCE_STREAM, FIRST_PLAYER_STREAM = range(3)
STREAMS_PER_PLAYER = 2

SPREAD = 3  # cells of the sorting table for each card
CARD_BITS = 16
RANK_LIMIT = 1 << 31
EMPTY = 0


class SortingTable(Record):
    """Room to order the center deck in. It is no part of a game, and is left empty."""

    cells: Annotated[list[int], (SPREAD + 1) * MAX_CENTER_DECK]


@kernel
def deal(game: Game, data: GameData, table: SortingTable, seed: int, game_index: int) -> None:
    game.pool = data.honor_pool
    game.capped = Cap.NONE
    game.depth = game.void.size = game.journal.size = game.journal.details = 0
    game.turn.number = game.turn.seat = game.turn.extra_turns = 0
    game.decision.ask = Ask.NEXT_TURN
    seed_stream(game.center_shuffles, seed, game_index, CENTER_STREAM)
    seed_stream(game.chance, seed, game_index, CHANCE_STREAM)
    for seat in range(data.players):
        purpose = FIRST_PLAYER_STREAM + STREAMS_PER_PLAYER * seat
        seed_stream(game.players[seat].shuffles, seed, game_index, purpose)
        seed_stream(game.players[seat].whims, seed, game_index, purpose + 1)
        seat_player(game, data, seat)
    lay_out_supply(game, data)
    shuffle_center(game, data, table)
    for slot in range(data.row_size):
        refill(game, slot)


@kernel
def seat_player(game: Game, data: GameData, seat: int) -> None:
    player = game.players[seat]
    player.tokens = player.printed_honor = player.turns = player.owned = player.starters = 0
    player.in_force_count = 0
    review_abilities(data, player)
    for zone in range(OWN_ZONES):
        player.piles[zone].size = 0
    for card in range(data.card_count):
        player.copies[card] = 0
    for kind in range(KINDS):
        for faction in range(FACTIONS):
            player.census[kind][faction] = 0
    for index in range(data.starter_count):
        own(game, data, seat, data.starters[index], 1)
        push(player.piles[Zone.DISCARD], data.starters[index])
    reshuffle(player)
    draw(game, seat, data.hand_size)


@kernel
def lay_out_supply(game: Game, data: GameData) -> None:
    for card in range(NO_CARD + 1, data.card_count):
        printed = data.cards[card]
        if printed.home == Home.SUPPLY and printed.copies:
            game.market.stock[printed.supply_slot] = printed.copies
            show(game, printed.supply_slot, card)


@kernel
def shuffle_center(game: Game, data: GameData, table: SortingTable) -> None:
    """Order the deck by a random rank that each physical card draws from its own name.

    Adding or removing a card then leaves all the others in order, so that variants share their deals.
    """
    salt = mix(game.center_shuffles.position)
    for card in range(NO_CARD + 1, data.card_count):
        if data.cards[card].home == Home.CENTER:
            for copy in range(data.cards[card].copies):
                bits = mix(salt ^ (data.cards[card].identity + np.uint64(copy)))
                ranked = scale(bits, RANK_LIMIT) << CARD_BITS | card
                insert(table, scale(bits, RANK_LIMIT) * SPREAD * data.center_size // RANK_LIMIT, ranked)
    size = cell = 0
    while size < data.center_size:
        game.center.cards[size] = table.cells[cell] & ((1 << CARD_BITS) - 1)
        size += int(table.cells[cell] != EMPTY)
        table.cells[cell] = EMPTY
        cell += 1
    game.center.size = size


@inline
def insert(table: SortingTable, cell: int, ranked: int) -> None:
    """Put a card near the cell that its rank suggests, keeping the table sorted."""
    while table.cells[cell] != EMPTY:
        held = table.cells[cell]
        table.cells[cell], ranked = min(held, ranked), max(held, ranked)
        cell += 1
    table.cells[cell] = ranked
