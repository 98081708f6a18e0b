"""Setting up a game from the run's seed and the game's index, the resource draft, and the round."""

from simcore.games.giants.rules.armies import number
from simcore.games.giants.rules.board import add_giants
from simcore.games.giants.rules.cards import add_card, deal_card, draw, take_named
from simcore.games.giants.rules.codes import (
    COMMANDS,
    NOBODY,
    NOTHING,
    NOWHERE,
    RACES,
    SOURCES,
    UNITS,
    Cap,
    Command,
    Deck,
    Phase,
    Scope,
    Slay,
    Verb,
)
from simcore.games.giants.rules.commands import clear_bonuses, take_back_row
from simcore.games.giants.rules.data import NO_STEP, GameData
from simcore.games.giants.rules.events import reveal_event
from simcore.games.giants.rules.state import Game, Player, note
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel
from simcore.kernel.piles import push
from simcore.kernel.streams import below, seed_stream

RESOURCE_STREAM, SPELL_STREAM, EVENT_STREAM, DICE_STREAM, ORDER_STREAM, FIRST_POLICY_STREAM = range(6)


@kernel
def deal(game: Game, data: GameData, seed: int, game_index: int) -> None:
    game.capped = Cap.NONE
    game.round = game.last_round = game.drafted = game.draft.size = game.journal.size = game.slayers = 0
    game.pool_1, game.pool_2 = data.pool_1, data.pool_2
    game.turn.seat, game.turn.command, game.turn.group = data.players - 1, NOTHING, 0
    seed_stream(game.dice, seed, game_index, ORDER_STREAM)
    seat_races(game, data)
    seed_stream(game.dice, seed, game_index, DICE_STREAM)
    seed_stream(game.event_shuffles, seed, game_index, EVENT_STREAM)
    for race in range(RACES):
        seed_stream(game.players[race].policy_rng, seed, game_index, FIRST_POLICY_STREAM + race)
        prepare_race(game.players[race], data, race)
    for deck in range(Deck.SPELLS + 1):
        seed_stream(game.shuffles[deck], seed, game_index, RESOURCE_STREAM + deck)
        game.decks[deck].size = game.discards[deck].size = 0
    for card in range(data.card_count):
        for _ in range(data.cards[card].copies):
            push(game.decks[data.cards[card].deck], card)
    for race in range(RACES):
        draw(game, data, race, Deck.RESOURCES, data.races[race].start.resources)
        draw(game, data, race, Deck.SPELLS, data.races[race].start.spells)
    place_giants(game, data)
    game.event_deck, game.face_up, game.events_claimed = (1 << data.universal_events) - 1, 0, 0
    for _ in range(data.face_up_events):
        reveal_event(game, data)
    game.phase, game.decider = Phase.DRAFT, NOBODY


@kernel
def seat_races(game: Game, data: GameData) -> None:
    for seat in range(data.players):
        other = below(game.dice, seat + 1) if data.shuffle_turn_order else seat
        game.order[seat] = game.order[other]
        game.order[other] = data.order[seat]


@kernel
def prepare_race(player: Player, data: GameData, race: int) -> None:
    printed = data.races[race]
    player.points = printed.start.points
    player.turns = player.regions = player.holding = player.story_tokens = player.defeated = 0
    player.story_told = False
    player.next_event, player.reserved = printed.first_event, printed.reserved
    player.castle = printed.home if printed.has_castle else NOWHERE
    take_back_row(player)
    clear_bonuses(player, Scope.FOR_GOOD)
    for source in range(SOURCES):
        player.points_by_source[source] = 0
    for command in range(COMMANDS):
        player.plays[command] = 0
    for card in range(data.card_count):
        player.cards[card] = 0
    for unit in range(UNITS):
        player.supply[unit] = 0 if has(printed.reserved, unit) else printed.counts[unit]


@kernel
def place_giants(game: Game, data: GameData) -> None:
    for figure in range(data.giantslayers):
        game.slayer_regions[figure] = NOWHERE
    for region in range(data.region_count):
        start = data.regions[region]
        game.regions[region].race, game.regions[region].army = NOBODY, 0
        if start.army:
            add_giants(game, start.race, region, start.army)
            note(game, Verb.ENTER, start.race, region, start.army)
            for unit in range(UNITS):
                game.players[start.race].supply[unit] -= number(start.army, 2 * unit)


@kernel
def next_drafter(game: Game, data: GameData) -> int:
    """A card for each player is picked in turn order, then as many again in reverse; then NOBODY."""
    if game.drafted == data.draft_rounds * data.players:
        return NOBODY
    place = game.drafted % data.players
    for _ in range(data.players if place == 0 else 0):
        push(game.draft, deal_card(game, data, Deck.RESOURCES))
    return game.order[data.players - 1 - place if game.drafted // data.players % 2 else place]


@kernel
def draft(game: Game, card: int) -> None:
    take_named(game.draft, card)
    add_card(game.players[game.decider], card, 1)
    note(game, Verb.DRAFT, game.decider, card, 0)
    game.drafted += 1


@kernel
def begin_turn(game: Game, data: GameData) -> None:
    turn = game.turn
    turn.seat = (turn.seat + 1) % data.players
    game.round += int(turn.seat == 0)
    turn.race, turn.command, turn.step = game.order[turn.seat], NOTHING, NO_STEP
    turn.tolled = turn.raided = turn.slayers_spent = turn.paid = turn.arcane_rolled = game.journal.size = 0
    turn.slaying = Slay.RECRUIT
    game.offer.refused = False
    game.players[turn.race].turns += 1
    note(game, Verb.TURN, turn.race, game.round, game.pool_1 + game.pool_2)
    game.phase = Phase.CLAIM


@kernel
def end_turn(game: Game, data: GameData) -> None:
    if game.turn.command == Command.REST:
        take_back_row(game.players[game.turn.race])
    game.phase = Phase.NEXT_TURN
    if game.turn.seat == data.players - 1:
        if game.round == game.last_round:
            game.phase = Phase.GAME_OVER
        elif game.round == data.max_rounds:
            game.capped = Cap.TURNS
