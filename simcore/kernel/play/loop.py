"""Plays a batch of games, and logs them."""

from simcore.kernel.audit import note_end
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel
from simcore.kernel.moves import OVER
from simcore.kernel.records import SourceError
from simcore.kernel.rows import RoundRow

from .auditing import audit_decision, ending
from .deciding import decide
from .given import PIECES, Config, in_game, score
from .layouts import Batch, Bots, PlayerRow, Rows
from .playing import goes_on, make, sharing_win, start


@kernel
def play_batch(batch: Batch, config: Config, bots: Bots, rows: Rows) -> None:
    while batch.next_game < batch.end_game and batch.round_rows < batch.enough_rows:
        batch.trial.game = batch.next_game
        if len(rows.trials):
            copy_whole(batch.trial, rows.trials[batch.next_game])
        start(batch, config)
        for piece in range(PIECES if len(rows.pieces) else 0):
            rows.pieces[batch.next_game].in_game[piece] = in_game(batch.table.state, config, piece)
        if not batch.deals_only:
            play_game(batch, config, bots, rows)
        for seat in range(batch.players if len(rows.pieces) else 0):
            copy_whole(rows.pieces[batch.next_game].taken[seat], batch.table.taken[seat])
        batch.next_game += 1


@inline
def play_game(batch: Batch, config: Config, bots: Bots, rows: Rows) -> None:
    table, last_turn = batch.table, OVER
    if not goes_on(table):
        raise SourceError("mover", "says that the game is over before any move is made")
    if len(rows.trace):
        copy_whole(rows.trace[0].state, table.state)
    while goes_on(table):
        seat, rounds = table.seat, table.rounds
        rows.players[batch.player_rows + table.turn].turns += table.turn != last_turn
        last_turn = table.turn
        if batch.audit.on:
            audit_decision(batch, config, bots)
        move = decide(batch, config, bots)
        make(batch, table, config, move)
        if len(rows.trace):
            row = rows.trace[table.length]
            row.seat, row.move, row.round = seat, move, rounds + 1
            copy_whole(row.state, table.state)
        if table.rounds != rounds:
            log_round(batch, config, rows.rounds)
    note_end(batch.audit, ending(batch, table, config), True)
    log_players(batch, config, rows.players)


@inline
def log_round(batch: Batch, config: Config, rounds: list[RoundRow]) -> None:
    for seat in range(batch.players if len(rounds) else 0):
        row = rounds[batch.round_rows]
        row.game, row.round, row.seat = batch.trial.game, batch.table.rounds, seat
        row.score = score(batch.table.state, config, seat)
        batch.round_rows += 1


@kernel
def log_players(batch: Batch, config: Config, players: list[PlayerRow]) -> None:
    table = batch.table
    for seat in range(batch.players):
        row = players[batch.player_rows + seat]
        row.game, row.seat, row.rounds, row.capped = batch.trial.game, seat, table.rounds, table.seat != OVER
        row.score, row.sharing = score(table.state, config, seat), sharing_win(batch, table, config, seat)
    batch.player_rows += batch.players
