"""The Python shell around Ascension's kernel."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simcore import arena
from simcore.arena import ENOUGH_ROWS, Chunk, Match, Outcomes, Story
from simcore.games.ascension import logs
from simcore.games.ascension.batch import Batch, Events, PlayerRow, Rows, TraceRow, play_batch
from simcore.games.ascension.bots.measuring import measured_worths
from simcore.games.ascension.bots.policy_files import Bot
from simcore.games.ascension.bots.valuing import Measured
from simcore.games.ascension.data.model import Data
from simcore.games.ascension.gifts import Gift, GiftRow
from simcore.games.ascension.live.game import LiveGame
from simcore.games.ascension.narration import narrate
from simcore.games.ascension.packing import pack, program_of
from simcore.games.ascension.rules.codes import NO_CARD
from simcore.games.ascension.rules.limits import JOURNAL_SIZE, MAX_GIFT
from simcore.games.ascension.rules.state import Interest
from simcore.kernel.audit import Audit
from simcore.kernel.records import Word, blank, blanks, fill
from simcore.kernel.rows import Ratio, RoundRow
from simcore.runs.parquet import room_for, rounds_table

AS_IT_ENDS = -math.inf  # as the share of the pool that is left when a gift comes
LOWEST_POOL = 1 << 62
NO_ROWS = Rows(*(blanks(row, 0) for row in (PlayerRow, TraceRow, Ratio, RoundRow, Interest, Gift, GiftRow)))  # type: ignore[arg-type]


class Gifted(NamedTuple):
    """How games ended for the player who got a gift: a row for each game, and a column for each gift."""

    turn: NDArray[np.int16]  # for each game; 0 if it had ended
    won: NDArray[np.bool_]
    lead: NDArray[np.int32]
    capped: NDArray[np.bool_]
    funds: NDArray[np.int32]  # for each game: the runes and the power that the player had to spend just then


class Usage(NamedTuple):
    """By game and gift, with the turns in which the gift left its player an option, and those in which they took it."""

    lead: NDArray[np.int32]
    capped: NDArray[np.bool_]
    chances: NDArray[np.int16]
    uses: NDArray[np.int16]


class Watched(NamedTuple):
    """A row for each game. In how many turns each card was paid for, and in how many it could have been."""

    outcomes: Outcomes
    rounds: NDArray[np.int16]
    picks: NDArray[np.int16]
    chances: NDArray[np.int16]


class Arena(arena.Arena):
    seats_per_chunk = 20_000

    def __init__(self, data: Data, players: int, bots: Sequence[Bot], measured: Measured | None = None) -> None:
        measured = measured_worths(data, players, Arena) if measured is None else measured
        self.players, self.policies, self.packed = players, bots, pack(data, players, bots, measured)
        self.data = data
        self.card_ids = {card.name: index for index, card in enumerate(data.cards, 1)}

    def batch(self, seed: int, match: Match, audited: bool = False) -> Batch:
        batch = blank(Batch)
        batch.seed, batch.next_game, batch.end_game = seed, match.games.start, match.games.stop
        batch.enough_rows, batch.audit.on = ENOUGH_ROWS, audited
        # Partners sit opposite, so a line-up of teams goes round the table twice.
        fill(batch.seating.seats, [self.seat(index, audited) for index in islice(cycle(match.line_up), self.players)])
        return batch

    def outcomes(self, seed: int, match: Match) -> Outcomes:
        return logs.outcomes(self.seats(seed, match), self.players, self.data)

    def audit(self, seed: int, match: Match) -> Audit:
        self.seats(seed, match, batch := self.batch(seed, match, audited=True))
        return batch.audit

    def seats(self, seed: int, match: Match, batch: Batch | None = None) -> list[PlayerRow]:
        seats = blanks(PlayerRow, self.players * len(match.games))
        play_batch(
            self.batch(seed, match) if batch is None else batch,
            *self.packed,
            NO_ROWS._replace(players=seats),
            Events(*_columns(0)),
        )
        return seats

    def watch(self, seed: int, match: Match) -> Watched:
        games, cards = len(match.games), self.packed.data.card_count
        rows = NO_ROWS._replace(
            players=blanks(PlayerRow, self.players * games), interests=blanks(Interest, cards * games)
        )
        play_batch(self.batch(seed, match), *self.packed, rows, Events(*_columns(0)))
        interests = cast(Any, rows.interests).reshape(games, cards)[:, 1:]
        outcomes = logs.outcomes(rows.players, self.players, self.data)
        return Watched(outcomes, outcomes.rounds, interests["picks"], interests["chances"])

    def gifts(self, seed: int, match: Match, pool_left: float, gifts: Sequence[Sequence[str]]) -> Gifted:
        """Play each game out once for each gift of cards, which comes when this share of the pool is left."""
        outcomes = self._give(self.batch(seed, match), match, pool_left, gifts)
        return Gifted(
            outcomes["turn"][:, 0], outcomes["won"], outcomes["lead"], outcomes["capped"], outcomes["funds"][:, 0]
        )

    def usage(self, seed: int, match: Match, gifts: Sequence[Sequence[str]], rollouts: int) -> Usage:
        """The same for gifts in the first turn, to a player who searches with so many rollouts from then on."""
        batch = self.batch(seed, match)
        batch.giving.watched, batch.giving.rollouts = True, rollouts
        outcomes = self._give(batch, match, 1.0, gifts)
        return Usage(*(outcomes[name] for name in Usage._fields))

    def _give(self, batch: Batch, match: Match, pool_left: float, gifts: Sequence[Sequence[str]]) -> Any:
        rows = NO_ROWS._replace(gifts=blanks(Gift, len(gifts)), outcomes=blanks(GiftRow, len(gifts) * len(match.games)))
        padded = [[*map(self.card_ids.__getitem__, gift), *[NO_CARD] * (MAX_GIFT - len(gift))] for gift in gifts]
        cast(Any, rows.gifts)["cards"] = padded
        batch.giving.pool = math.floor(max(pool_left * self.packed.data.honor_pool, -LOWEST_POOL))
        play_batch(batch, *self.packed, rows, Events(*_columns(0)))
        return cast(Any, rows.outcomes).reshape(-1, len(gifts))

    def play(self, seed: int, match: Match, logged: bool) -> Chunk:
        if not logged:
            seats = self.seats(seed, match)
            return Chunk(match.games, {"players": logs.players(seats, self.names(match), self.data)})
        played, rows, events = self._run(seed, match, tracing=False)
        names = [card.name for card in self.data.cards]
        tables = {
            "players": logs.players(rows.players, self.names(match), self.data),
            "events": logs.events(events, names),
            "picks": logs.picks(rows.picks, names, played),
            "rounds": rounds_table(rows.rounds),
        }
        return Chunk(played, tables)

    def narrate(self, seed: int, match: Match) -> Story:
        _, rows, _ = self._run(seed, match, tracing=True)
        return narrate(rows, self.data, self.names(match))

    def live(self, seed: int, match: Match, seat: int, cards: Sequence[str]) -> LiveGame:
        program, fresh = program_of(self.data, self.players), partial(self.batch, seed, match)
        return LiveGame(self.data, self.players, program, fresh, partial(self.seats, seed, match), seat, cards)

    def _run(self, seed: int, match: Match, tracing: bool) -> tuple[range, Rows, Events]:
        batch = self.batch(seed, match)
        batch.logging, batch.game.journal.tracing = True, tracing
        players = self.players
        most_turns = players * self.data.rules.max_turns
        most_rounds = max(most_turns, self.data.sides(players) * self.data.rules.max_turns)
        # Each table has room for the largest possible game after the point at which no more are started.
        most_entries = most_turns * JOURNAL_SIZE
        rows = NO_ROWS._replace(
            players=blanks(PlayerRow, players * len(match.games)),
            trace=blanks(TraceRow, most_entries * tracing),
            picks=blanks(Ratio, 1 + len(self.data.cards)),
            rounds=room_for(RoundRow, min(most_rounds * len(match.games), ENOUGH_ROWS + most_rounds)),
        )
        columns = _columns(ENOUGH_ROWS + most_entries)
        play_batch(batch, *self.packed, rows, Events(*columns))
        filled = rows._replace(
            players=rows.players[: batch.players],
            trace=rows.trace[: batch.events],
            picks=rows.picks[1:],
            rounds=rows.rounds[: batch.rounds],
        )
        return range(match.games.start, batch.next_game), filled, Events(*columns[:, : batch.events])


def _columns(rows: int) -> Any:
    return room_for(Word, len(Events._fields) * rows).reshape(len(Events._fields), rows)
