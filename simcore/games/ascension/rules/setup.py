"""Setting up a game from the run's seed and the game's index."""

from simcore.games.ascension.rules.champions import deal_champions
from simcore.games.ascension.rules.codes import (
    FUNDS,
    GIVERS,
    KINDS,
    NO_CARD,
    OWN_ZONES,
    SEVERAL,
    Ask,
    Cap,
    Home,
    Kind,
    Phase,
    Resource,
    Zone,
)
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.dreams import deal_dreams
from simcore.games.ascension.rules.events import begin_event
from simcore.games.ascension.rules.force import enforce, review_abilities
from simcore.games.ascension.rules.limits import MAX_COUNTERS
from simcore.games.ascension.rules.market import refill_apart, show_apart
from simcore.games.ascension.rules.order import pool_in_round
from simcore.games.ascension.rules.ownership import own
from simcore.games.ascension.rules.piles import draw, draw_aside, reshuffle
from simcore.games.ascension.rules.state import (
    LANES,
    LASTING_INSTANCE,
    NO_SIDE,
    NOT_FOR_SALE,
    SAMAEL,
    Game,
    Player,
    make_source,
)
from simcore.games.ascension.rules.temples import open_temples
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push
from simcore.kernel.streams import below, seed_stream

CENTER_STREAM, CHANCE_STREAM, FIRST_PLAYER_STREAM = range(3)
STREAMS_PER_PLAYER = 2


@kernel
def deal(game: Game, data: GameData, seed: int, game_index: int) -> None:
    """Any Fates of the opening row resolve as the first turn begins."""
    clear_table(game, data)
    seed_stream(game.center_shuffles, seed, game_index, CENTER_STREAM)
    seed_stream(game.chance, seed, game_index, CHANCE_STREAM)
    for seat in range(data.players):
        purpose = FIRST_PLAYER_STREAM + STREAMS_PER_PLAYER * seat
        seed_stream(game.players[seat].shuffles, seed, game_index, purpose)
        seed_stream(game.players[seat].policy_rng, seed, game_index, purpose + 1)
        clear_player(game, data, game.players[seat])
        deal_starting_deck(game, data, seat)
    if data.solo:
        clear_player(game, data, game.players[SAMAEL])
    lay_out_supply(game, data)
    lay_out_decks(game, data)
    if data.starting_event:
        begin_event(
            game, data, draw_aside(game.events, game.center_shuffles) if data.new_event else pull_event(game, data)
        )
    if data.champion_count:
        deal_champions(game, data)
    if data.temple_count:
        open_temples(game, data)
    if data.dream_count:
        deal_dreams(game, data)
    for slot in range(data.open_slots):
        refill_apart(game, data, slot)


@inline
def clear_table(game: Game, data: GameData) -> None:
    game.pool = pool_in_round(data, 1) if data.rounds else data.honor_pool
    game.capped, game.event, game.revealed, game.victor, game.called = Cap.NONE, NO_CARD, NO_CARD, NO_SIDE, False
    game.depth = game.added = game.buried = game.fate_count = game.void.size = game.hoard.size = 0
    game.journal.size = game.journal.details = game.journal.extras = 0
    game.center_closed, game.changes.dealt = False, True
    turn = game.turn
    turn.number = turn.seat = turn.extra_turns = turn.offered = turn.discounted = turn.credit_count = 0
    turn.energy = turn.worn_count = turn.spilled = turn.billed = turn.dreams = game.market.billed = 0
    for resource in range(FUNDS):
        turn.funds[resource] = 0
    turn.phase, turn.gems, turn.round, turn.backwards = Phase.ACTIONS, False, 1, False
    game.decision.ask = Ask.NEXT_TURN
    game.market.open_slots, game.market.repriced, game.market.first_dealt = data.open_slots, 0, NO_CARD
    for slot in range(data.row_size):
        game.market.cards[slot], game.market.under[slot], game.market.markups[slot] = NO_CARD, 0, 0


@inline
def lay_out_decks(game: Game, data: GameData) -> None:
    for position in range(data.center_size):
        game.center.cards[position] = data.center[position]
    for position in range(data.gem_count):
        game.gems.cards[position] = data.gems[position]
    for position in range(data.event_count):
        game.events.cards[position] = data.events[position]
    for position in range(data.dream_count):
        game.dreams.cards[position] = data.dreams[position]
    game.center.size = data.center_size
    game.dreams.size = game.dreams.fresh = data.dream_count
    game.gems.size = game.gems.fresh = data.gem_count
    game.events.size = game.events.fresh = data.event_count


@rare
def pull_event(game: Game, data: GameData) -> int:
    """Take a random event out of the center deck, or NO_CARD. Its place is held, so the deal is as it would be."""
    center, seen, chosen = game.center, 0, 0
    for position in range(center.size):
        if data.cards[center.cards[position]].kind == Kind.EVENT:
            seen += 1
            chosen = position if seen == 1 or below(game.chance, seen) == 0 else chosen
    event = center.cards[chosen] if seen else NO_CARD
    center.cards[chosen] -= event
    return event


@kernel
def clear_player(game: Game, data: GameData, player: Player) -> None:
    player.tokens = player.printed_honor = player.turns = player.owned = 0
    player.in_force_count = player.spent = player.trophies.size = player.tucked.size = player.dreamscape.size = 0
    player.insight = player.champion = player.reputation = player.temples = player.looks = 0
    player.seen = player.seen_from = player.marker_count = 0
    for counter in range(MAX_COUNTERS):
        player.counters[counter] = 0
    review_abilities(game, data, player)
    for zone in range(OWN_ZONES):
        player.piles[zone].size = 0
    for card in range(data.card_count):
        player.copies[card] = 0
    for giver in range(GIVERS):
        player.tokens_by_giver[giver] = 0
    for faction in range(SEVERAL + 1):
        player.honor_by_faction[faction] = 0
    for kind in range(KINDS):
        player.printed_by_kind[kind] = 0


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
    if bonus.abilities:
        enforce(game, data, make_source(seat, NO_CARD, LASTING_INSTANCE), bonus.first_ability, bonus.abilities)


@kernel
def lay_out_supply(game: Game, data: GameData) -> None:
    for slot in range(LANES):
        game.market.prices[Resource.RUNES].slots[slot] = game.market.prices[Resource.POWER].slots[slot] = NOT_FOR_SALE
    for card in range(data.card_count):
        printed, interest = data.cards[card], game.interest[card]
        interest.chances = interest.picks = interest.last_chance = interest.last_pick = 0
        if printed.home == Home.SUPPLY and printed.copies:
            game.market.stock[printed.supply_slot] = printed.copies
            show_apart(game, data, printed.supply_slot, card)
