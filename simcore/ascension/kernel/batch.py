"""Plays a range of games and turns each turn's journal into the rows of the log tables."""

from typing import Annotated, NamedTuple

from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, Ask, Home, Kind, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_CARDS, MAX_PLAYERS
from simcore.ascension.kernel.policies.decide import play_turn
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.rules.setup import SortingTable, deal
from simcore.ascension.kernel.rules.turns import round_over, score, winner
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Byte, Record, Short, Word

# Honor tokens by the kind of card that gave them; supply monsters take the place of the blank.
SUPPLY_MONSTERS = int(Kind.BLANK)
TOKEN_SOURCES = len(Kind)
TALLIED_VERBS = Verb.PAY + 1


class PlayerRow(Record):
    game: Word
    seat: Byte
    won: bool
    cap: Byte
    turns: Short
    rounds: Short
    score: int
    tokens: Annotated[list[int], TOKEN_SOURCES]
    printed: Annotated[list[int], len(Kind)]
    faction_honor: Annotated[list[int], FACTIONS]
    faction_cards: Annotated[list[Short], FACTIONS]


class EventRow(Record):
    game: Word
    amount: Word
    turn: Short
    card: Short
    seat: Byte
    verb: Byte
    origin: Byte
    destination: Byte


class CardRow(Record):
    game: Word
    card: Short
    chances: Short
    picks: Short
    owned: Short
    seat: Byte


class RoundRow(Record):
    game: Word
    round: Short
    seat: Byte
    score: int


class Rows(NamedTuple):
    players: list[PlayerRow]
    events: list[EventRow]
    cards: list[CardRow]
    rounds: list[RoundRow]


class Ledger(Record):
    """One seat's dealings with one card over a game, by verb."""

    turns: Annotated[list[Short], TALLIED_VERBS]  # in how many turns it happened
    last_turn: Annotated[list[Short], TALLIED_VERBS]
    tokens: int


class Batch(Record):
    seed: int
    next_game: int
    end_game: int
    enough_rows: int  # no game is started once a table has this many
    players: int  # rows filled so far, in each table
    events: int
    cards: int
    rounds: int
    round: int
    game: Game
    sorting_table: SortingTable
    ledgers: Annotated[list[Annotated[list[Ledger], MAX_CARDS + 1]], MAX_PLAYERS]


@kernel
def play_batch(batch: Batch, data: GameData, policies: list[Policy], rows: Rows) -> None:
    game = batch.game
    while (
        batch.next_game < batch.end_game and max(batch.events, batch.cards, batch.rounds) < batch.enough_rows
    ):
        deal(game, data, batch.sorting_table, batch.seed, batch.next_game)
        batch.round = 0
        log_turn(batch, rows.events)
        while game.decision.ask != Ask.GAME_OVER:
            play_turn(game, data, policies)
            log_turn(batch, rows.events)
            if round_over(game, data) or game.capped:
                log_round(batch, data, rows.rounds)
        for seat in range(data.players):
            log_player(batch, data, rows, seat)
        batch.next_game += 1


@kernel
def log_turn(batch: Batch, events: list[EventRow]) -> None:
    """Acquisitions, defeats and banishes become events; when tracing, every entry does."""
    game = batch.game
    last_logged = Verb.UNTRACED if game.journal.tracing else Verb.BANISH
    filled = batch.events
    for index in range(game.journal.size):
        entry, row = game.journal.entries[index], events[filled]
        # Writing every row and keeping only some is faster than a branch that cannot be predicted.
        row.game = batch.next_game
        row.turn = game.players[entry.seat].turns
        row.seat = entry.seat
        row.verb = entry.verb
        row.card = entry.card
        row.amount = entry.amount
        row.origin = entry.origin
        row.destination = entry.destination
        filled += int(entry.verb <= last_logged)
        if entry.verb < TALLIED_VERBS:
            ledger = batch.ledgers[entry.seat][entry.card]
            ledger.turns[entry.verb] += int(ledger.last_turn[entry.verb] != game.turn.number)
            ledger.last_turn[entry.verb] = game.turn.number
            ledger.tokens += entry.amount * int(entry.verb == Verb.HONOR)
    batch.events = filled


@inline
def log_round(batch: Batch, data: GameData, rounds: list[RoundRow]) -> None:
    batch.round += 1
    for seat in range(data.players):
        row = rounds[batch.rounds]
        row.game = batch.next_game
        row.round = batch.round
        row.seat = seat
        row.score = score(batch.game.players[seat])
        batch.rounds += 1


@kernel
def log_player(batch: Batch, data: GameData, rows: Rows, seat: int) -> None:
    """Fill a seat's row, which starts as zeros, and its card rows, and clear its ledgers."""
    game, row = batch.game, rows.players[batch.players]
    batch.players += 1
    row.game = batch.next_game
    row.seat = seat
    row.won = not game.capped and winner(game, data) == seat
    row.cap = game.capped
    row.turns = game.players[seat].turns
    row.rounds = batch.round
    row.score = score(game.players[seat])
    for card in range(NO_CARD + 1, data.card_count):
        printed, ledger = data.cards[card], batch.ledgers[seat][card]
        owned = game.players[seat].copies[card]
        supply_monster = printed.kind == Kind.MONSTER and printed.home == Home.SUPPLY
        row.tokens[SUPPLY_MONSTERS if supply_monster else printed.kind] += ledger.tokens
        row.printed[printed.kind] += owned * printed.honor
        row.faction_honor[printed.faction] += owned * printed.honor + ledger.tokens
        row.faction_cards[printed.faction] += owned
        log_card(batch, rows.cards[batch.cards], seat, card)


@inline
def log_card(batch: Batch, row: CardRow, seat: int, card: int) -> None:
    ledger = batch.ledgers[seat][card]
    row.game = batch.next_game
    row.seat = seat
    row.card = card
    row.chances = ledger.turns[Verb.OFFER]
    row.picks = ledger.turns[Verb.PAY]
    row.owned = batch.game.players[seat].copies[card]
    batch.cards += int(row.chances + row.owned > 0)
    ledger.tokens = 0
    for verb in range(TALLIED_VERBS):
        ledger.turns[verb] = ledger.last_turn[verb] = 0
