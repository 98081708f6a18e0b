"""Plays a range of games and turns each turn's journal into the rows of the log tables."""

from typing import Annotated, NamedTuple

from simcore.games.giants.bots.kernel.decide import decide, play_on
from simcore.games.giants.bots.kernel.search import Search, reconsider, redeal
from simcore.games.giants.bots.kernel.tables import Policies, Seating
from simcore.games.giants.rules.cards import add_card
from simcore.games.giants.rules.codes import COMMANDS, NOTHING, RACES, SOURCES, Phase
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.scoring import standing
from simcore.games.giants.rules.setup import deal
from simcore.games.giants.rules.state import Answer, Entry, Game, passing
from simcore.kernel.audit import Audit, note_decision, note_end, with_score
from simcore.kernel.bits import has
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Byte, Record, Short, Word
from simcore.kernel.rows import RoundRow


class PlayerRow(Record):
    game: Word
    seat: Word
    race: Byte
    place: Byte
    sharing: Byte  # how many have this place
    cap: Byte
    turns: Short
    rounds: Short
    score: int
    regions: Annotated[list[int], RACES]  # of every race, NPCs included
    points: Annotated[list[int], SOURCES]
    plays: Annotated[list[Short], COMMANDS]


class EventRow(Record):
    game: Word
    round: Short
    race: Byte  # whose turn it is
    entry: Entry


class Gifts(Record):
    """A further resource or spell for each race to start one game with, or NOTHING."""

    cards: Annotated[list[Byte], RACES]


class Rows(NamedTuple):
    players: list[PlayerRow]
    events: list[EventRow]
    rounds: list[RoundRow]
    gifts: list[Gifts]  # for each game, or for none


class Batch(Record):
    seed: int
    next_game: int
    end_game: int
    enough_rows: int  # no game is started once a table has this many
    logging: bool  # without it, only the players' rows are written
    verbs: int  # the journal entries to keep
    players: int  # rows filled so far, in each table
    events: int
    rounds: int
    seating: Seating
    game: Game
    search: Search
    audit: Audit


@kernel
def play_batch(batch: Batch, data: GameData, policies: list[Policies], rows: Rows) -> None:
    game = batch.game
    while batch.next_game < batch.end_game and max(batch.events, batch.rounds) < batch.enough_rows:
        deal(game, data, batch.seed, batch.next_game)
        if len(rows.gifts):
            give(game, rows.gifts[batch.players // data.players])
        while game.phase != Phase.GAME_OVER:
            play_turn(batch, data, policies)
            if batch.logging:
                log_turn(batch, rows.events)
                if game.round and (game.turn.seat == data.players - 1 or game.capped):
                    log_round(batch, data, rows.rounds)
        note_end(batch.audit, ending(game, data), True)
        for seat in range(data.players):
            log_player(batch, data, rows.players[batch.players], seat)
        batch.next_game += 1


@inline
def give(game: Game, gifts: Gifts) -> None:
    for race in range(RACES):
        if gifts.cards[race] != NOTHING:
            add_card(game.players[race], gifts.cards[race], 1)


@inline
def play_turn(batch: Batch, data: GameData, policies: list[Policies]) -> None:
    """From the deal or a pause between turns, play to the next pause or the end."""
    game = batch.game
    given = play_on(game, data, policies, batch.seating, passing())
    while game.phase < Phase.NEXT_TURN:
        if batch.audit.on:
            audit_decision(batch, data, policies, given)
        given = reconsider(game, data, policies, batch.seating.races[game.decider], batch.search, given)
        given = play_on(game, data, policies, batch.seating, given)


@rare
def audit_decision(batch: Batch, data: GameData, policies: list[Policies], given: Answer) -> None:
    game, guess, fork, race = batch.game, batch.search.guess, batch.search.fork, batch.game.decider
    copy_whole(guess, game)
    copy_whole(fork, game)
    redeal(guess, data, race, batch.audit.rng)
    guess.players[race].policy_rng = game.players[race].policy_rng
    policy = policies[batch.seating.races[race].policy].races[race]
    if note_decision(batch.audit, decide(guess, data, policy) == decide(fork, data, policy)):
        copy_whole(fork, game)
        while fork.phase != Phase.GAME_OVER:
            given = play_on(fork, data, policies, batch.seating, given)
        note_end(batch.audit, ending(fork, data), False)


@kernel
def ending(game: Game, data: GameData) -> int:
    digest = game.round
    for race in range(RACES):
        digest = with_score(digest, game.players[race].points)
    return digest


@kernel
def log_turn(batch: Batch, events: list[EventRow]) -> None:
    game = batch.game
    for index in range(game.journal.size):
        if has(batch.verbs, game.journal.entries[index].verb):
            row = events[batch.events]
            row.game, row.round, row.race = batch.next_game, game.round, game.turn.race
            row.entry = game.journal.entries[index]
            batch.events += 1


@kernel
def log_round(batch: Batch, data: GameData, rounds: list[RoundRow]) -> None:
    for seat in range(data.players):
        row = rounds[batch.rounds]
        row.game, row.round, row.seat = batch.next_game, batch.game.round, seat
        row.score = batch.game.players[batch.game.order[seat]].points
        batch.rounds += 1


@kernel
def log_player(batch: Batch, data: GameData, row: PlayerRow, seat: int) -> None:
    """Fill a seat's row, which starts as zeros."""
    game = batch.game
    race = game.order[seat]
    player = game.players[race]
    batch.players += 1
    row.game, row.seat, row.race, row.cap = batch.next_game, seat, race, game.capped
    row.turns, row.rounds, row.score = player.turns, game.round, player.points
    for holder in range(RACES):
        row.regions[holder] = game.players[holder].regions
    row.place = 1
    for other in range(data.players):
        lead = standing(game, data, game.order[other]) - standing(game, data, race)
        row.place += int(lead > 0)
        row.sharing += int(lead == 0)
    for source in range(SOURCES):
        row.points[source] = player.points_by_source[source]
    for command in range(COMMANDS):
        row.plays[command] = player.plays[command]
