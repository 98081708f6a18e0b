"""Setting up a game from the run's seed and the game's index."""

from simcore.ascension.kernel.codes import (
    DRAWS,
    FACTIONS,
    GIVERS,
    KINDS,
    OWN_ZONES,
    TRAITS,
    Ask,
    Cap,
    Home,
    Resource,
    Zone,
)
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.cards import own
from simcore.ascension.kernel.rules.constructs import review_abilities
from simcore.ascension.kernel.rules.market import refill, show
from simcore.ascension.kernel.rules.piles import draw, push, reshuffle
from simcore.ascension.kernel.state import LANES, NOT_FOR_SALE, Game, clear_stance
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import seed_stream

CENTER_STREAM, CHANCE_STREAM, FIRST_PLAYER_STREAM = range(3)
STREAMS_PER_PLAYER = 2


@kernel
def deal(game: Game, data: GameData, seed: int, game_index: int) -> None:
    game.pool = data.honor_pool
    game.capped = Cap.NONE
    game.depth = game.void.size = game.journal.size = game.journal.details = 0
    turn = game.turn
    turn.number = turn.seat = turn.extra_turns = turn.offered = turn.discounted = turn.credit_count = 0
    turn.funds[Resource.RUNES] = turn.funds[Resource.POWER] = 0
    game.decision.ask = Ask.NEXT_TURN
    seed_stream(game.center_shuffles, seed, game_index, CENTER_STREAM)
    seed_stream(game.chance, seed, game_index, CHANCE_STREAM)
    for seat in range(data.players):
        purpose = FIRST_PLAYER_STREAM + STREAMS_PER_PLAYER * seat
        seed_stream(game.players[seat].shuffles, seed, game_index, purpose)
        seed_stream(game.players[seat].whims, seed, game_index, purpose + 1)
        seat_player(game, data, seat)
    lay_out_supply(game, data)
    for position in range(data.center_size):
        game.center.cards[position] = data.center[position]
    game.center.size = data.center_size
    for slot in range(data.row_size):
        refill(game, data, slot)


@kernel
def seat_player(game: Game, data: GameData, seat: int) -> None:
    player = game.players[seat]
    player.printed_honor = player.turns = player.owned = player.starters = 0
    player.in_force_count = player.spent = 0
    review_abilities(game, data, player)
    for zone in range(OWN_ZONES):
        player.piles[zone].size = 0
    for card in range(data.card_count):
        player.copies[card] = 0
    for giver in range(GIVERS):
        player.tokens_by_giver[giver] = 0
    for faction in range(FACTIONS):
        player.tokens_by_faction[faction] = 0
    for trait in range(TRAITS):
        player.printed_by_trait[trait] = 0
    for group in range(TRAITS + KINDS):
        player.census[group] = player.counting[group] = 0
    for part in range(DRAWS + 1):
        player.yields[part] = 0
    clear_stance(player.stance)
    deal_starting_deck(game, data, seat)


@inline
def deal_starting_deck(game: Game, data: GameData, seat: int) -> None:
    player, bonus = game.players[seat], data.bonuses[seat]
    player.tokens = bonus.honor
    for index in range(data.starter_count + bonus.card_count):
        card = data.starters[index] if index < data.starter_count else bonus.cards[index - data.starter_count]
        own(game, data, seat, card, 1)
        push(player.piles[Zone.DISCARD], card)
    reshuffle(player)
    draw(game, seat, max(data.hand_size + bonus.draws, 0))


@kernel
def lay_out_supply(game: Game, data: GameData) -> None:
    for slot in range(LANES):
        game.market.prices[Resource.RUNES].slots[slot] = game.market.prices[Resource.POWER].slots[slot] = NOT_FOR_SALE
    for card in range(data.card_count):
        printed, interest = data.cards[card], game.interest[card]
        interest.chances = interest.picks = interest.last_chance = interest.last_pick = 0
        if printed.home == Home.SUPPLY and printed.copies:
            game.market.stock[printed.supply_slot] = printed.copies
            show(game, data, printed.supply_slot, card)
