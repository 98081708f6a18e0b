"""Plays a range of games and turns each turn's journal into the rows of the log tables."""

from typing import Annotated, NamedTuple

from simcore.games.ascension.bots.kernel.decide import AGAIN
from simcore.games.ascension.bots.kernel.deliberating import play_with_care
from simcore.games.ascension.bots.kernel.search import Search, play_turn
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.bots.kernel.unseen import redeal, sort_unseen
from simcore.games.ascension.gifts import (
    Gift,
    GiftRow,
    Giving,
    choose_recipient,
    give,
    log_gift,
    play_to_fork,
    play_watched_turn,
)
from simcore.games.ascension.live.kernel import Person, add_cards, play_to_person
from simcore.games.ascension.rules.codes import (
    FACTIONS,
    GIVERS,
    KINDS,
    NO_CARD,
    SEVERAL,
    UNLOGGED,
    Ask,
    Do,
    Kind,
    Verb,
    Zone,
)
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.order import round_over
from simcore.games.ascension.rules.setup import deal
from simcore.games.ascension.rules.sides import lead, partner_of, score, side_score, win_share
from simcore.games.ascension.rules.state import Entry, Game, Interest, make_move
from simcore.kernel.audit import Audit, note_decision, note_end, with_score
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Byte, Record, Short, Word
from simcore.kernel.rows import Ratio, RoundRow, add_game

BANISH_FROM_ROW = Verb.PLAY  # as an event's action; the others are their verbs, and plays are not logged
CENTER = 1 << Zone.ROW | 1 << Zone.CENTER_DECK


class PlayerRow(Record):
    game: Word
    seat: Word
    won: float  # its side's share of the win
    cap: Byte
    turns: Short
    rounds: Short
    score: int
    lead: int  # of its side over the best of the others
    tokens: Annotated[list[int], GIVERS]
    printed: Annotated[list[int], KINDS]
    faction_honor: Annotated[list[int], SEVERAL + 1]
    faction_cards: Annotated[list[Short], FACTIONS]
    champion: Short
    reputation: Short
    insight: Word


class Events(NamedTuple):
    """The largest table is written as columns of Parquet's own width, which then need no copying."""

    game: list[Word]
    seat: list[Word]
    turn: list[Word]
    action: list[Word]
    card: list[Word]  # counted without the blank


class TraceRow(Record):
    turn: Word
    entry: Entry


class Rows(NamedTuple):
    players: list[PlayerRow]
    trace: list[TraceRow]
    picks: list[Ratio]  # by card: the turns in which it was paid for, of those in which it could be afforded
    rounds: list[RoundRow]
    interests: list[Interest]  # by game and card, or none
    gifts: list[Gift]  # with any, each game is played out once for each, and only the next table is written
    outcomes: list[GiftRow]


class Batch(Record):
    seed: int
    next_game: int
    end_game: int
    enough_rows: int  # no game is started once a table has this many
    logging: bool  # without it, only the players' rows are written
    players: int  # rows filled so far, in each table
    events: int
    rounds: int
    round: int
    seating: Seating
    game: Game
    search: Search
    giving: Giving
    audit: Audit
    person: Person
    blank: Game


@kernel
def play_batch(batch: Batch, data: GameData, policies: list[Policy], rows: Rows, events: Events) -> None:
    while batch.next_game < batch.end_game and max(batch.events, batch.rounds) < batch.enough_rows:
        deal(batch.game, data, batch.seed, batch.next_game)
        if len(rows.gifts):
            play_gifts(batch, data, policies, rows)
        elif batch.person.present:
            add_cards(batch.game, data, batch.person)
        else:
            play_game(batch, data, policies, rows, events)
        batch.next_game += 1
    if batch.person.present:
        play_with_person(batch, data, policies, rows)


@rare
def play_with_person(batch: Batch, data: GameData, policies: list[Policy], rows: Rows) -> None:
    """The game that was dealt goes on in each further call."""
    play_to_person(batch.game, data, policies, batch.seating, batch.search, batch.person)
    for seat in range(data.players * (batch.game.decision.ask == Ask.GAME_OVER)):
        log_player(batch, data, rows.players[seat], seat)


@inline
def play_game(batch: Batch, data: GameData, policies: list[Policy], rows: Rows, events: Events) -> None:
    game, batch.round = batch.game, 0
    while game.decision.ask != Ask.GAME_OVER:
        if batch.audit.on:
            play_audited_turn(batch, data, policies)
        else:
            play_turn(game, data, policies, batch.seating, batch.search)
        if game.journal.tracing:
            trace_turn(batch, rows.trace)
        elif batch.logging:
            log_turn(batch, events)
        if round_over(game, data) or game.decision.ask == Ask.GAME_OVER:
            batch.round += 1
            if batch.logging:
                log_round(batch, data, rows.rounds)
    if len(rows.interests):
        for card in range(data.card_count):
            rows.interests[batch.players // data.players * data.card_count + card] = game.interest[card]
    for seat in range(data.players):
        log_player(batch, data, rows.players[batch.players], seat)
    for card in range(data.card_count if batch.logging and not game.capped else 0):
        add_game(rows.picks[card], game.interest[card].picks, game.interest[card].chances)


@rare
def play_audited_turn(batch: Batch, data: GameData, policies: list[Policy]) -> None:
    """No seat is plain, so play stops at every decision."""
    game, search, again = batch.game, batch.search, make_move(AGAIN, 0)
    move = play_with_care(game, data, policies, batch.seating, search.trial, make_move(Do.PASS, 0))
    while game.decision.ask < Ask.NEXT_TURN:
        seat = game.decision.seat
        fork(search.known, game, data)
        fork(search.fork, game, data)
        sort_unseen(search.fork, data, seat, search.tally)
        redeal(search.fork, data, seat, search.rng)
        search.fork.players[seat].policy_rng = game.players[seat].policy_rng
        if data.teams:  # a partner's stance comes from what all can see, and partners may confer
            copy_whole(search.fork.players[partner_of(data, seat)].stance, game.players[partner_of(data, seat)].stance)
        seen = play_with_care(search.known, data, policies, batch.seating, search.trial, again)
        other = play_with_care(search.fork, data, policies, batch.seating, search.trial, again)
        if note_decision(batch.audit, seen.do == other.do and seen.which == other.which):
            copy_whole(search.fork, batch.blank)
            fork(search.fork, game, data)
            other = move
            while search.fork.decision.ask != Ask.GAME_OVER:
                other = play_with_care(search.fork, data, policies, batch.seating, search.trial, other)
            note_end(batch.audit, ending(search.fork, data), False)
        move = play_with_care(game, data, policies, batch.seating, search.trial, move)
    if game.decision.ask == Ask.GAME_OVER:
        note_end(batch.audit, ending(game, data), True)


@kernel
def ending(game: Game, data: GameData) -> int:
    digest = game.turn.number
    for seat in range(data.players):
        digest = with_score(digest, score(game.players[seat]))
    return digest


@kernel
def play_gifts(batch: Batch, data: GameData, policies: list[Policy], rows: Rows) -> None:
    game, giving = batch.game, batch.giving
    choose_recipient(giving, data, batch.seed, batch.next_game)
    play_to_fork(game, data, policies, batch.seating, batch.search, giving)
    for index in range(len(rows.gifts)):
        fork(game, giving.fork, data)
        give(game, data, giving.seat, rows.gifts[index])
        row = rows.outcomes[giving.rows]
        while game.decision.ask != Ask.GAME_OVER:
            if giving.watched:
                play_watched_turn(game, data, policies, batch.search, giving, rows.gifts[index].cards[0], row)
            else:
                play_turn(game, data, policies, batch.seating, batch.search)
        log_gift(game, data, giving, row)


@inline
def log_turn(batch: Batch, events: Events) -> None:
    game = batch.game
    filled, index_of_game, turn = batch.events, batch.next_game, game.players[game.turn.seat].turns
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if not has(UNLOGGED, entry.verb) and entry.card != NO_CARD:
            from_row = (entry.verb == Verb.BANISH) & has(CENTER, entry.origin)
            events.game[filled], events.seat[filled], events.turn[filled] = index_of_game, entry.seat, turn
            events.action[filled], events.card[filled] = BANISH_FROM_ROW if from_row else entry.verb, entry.card - 1
            filled += 1
    batch.events = filled


@rare
def trace_turn(batch: Batch, trace: list[TraceRow]) -> None:
    game = batch.game
    for index in range(game.journal.size):
        trace[batch.events].turn = game.players[game.turn.seat].turns
        trace[batch.events].entry = game.journal.entries[index]
        batch.events += 1


@inline
def log_round(batch: Batch, data: GameData, rounds: list[RoundRow]) -> None:
    """A row for each side: a team has its first seat's number, and Samael is seat 1."""
    for side in range(data.sides):
        row = rounds[batch.rounds]
        row.game = batch.next_game
        row.round = batch.round
        row.seat = side
        row.score = side_score(batch.game, data, side)
        batch.rounds += 1


@kernel
def log_player(batch: Batch, data: GameData, row: PlayerRow, seat: int) -> None:
    """Fill a seat's row, which starts as zeros."""
    game, player = batch.game, batch.game.players[seat]
    batch.players += 1
    row.game = batch.next_game
    row.seat = seat
    row.won = 0.0 if game.capped else win_share(game, data, seat)
    row.cap = game.capped
    row.turns = player.turns
    row.rounds = batch.round
    row.score = score(player)
    row.lead = lead(game, data, seat)
    for giver in range(GIVERS):
        row.tokens[giver] = player.tokens_by_giver[giver]
    row.champion, row.reputation, row.insight = player.champion, player.reputation, player.insight
    for kind in range(KINDS):
        row.printed[kind] = player.printed_by_kind[kind]
    for faction in range(SEVERAL + 1):
        row.faction_honor[faction] = player.honor_by_faction[faction]
    for card in range(data.card_count):
        printed = data.cards[card]
        owned = player.copies[card] and Kind.HERO <= printed.kind <= Kind.TREASURE
        factions = printed.traits >> printed.kind * FACTIONS if owned else 0
        while factions:
            row.faction_cards[lowest_bit(factions)] += player.copies[card]
            factions &= factions - 1
