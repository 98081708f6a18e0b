"""The Python shell around Ascension's kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.ascension import logs
from simcore.ascension.kernel.batch import Batch, Events, PlayerRow, Rows, TraceRow, play_batch
from simcore.ascension.kernel.limits import JOURNAL_SIZE
from simcore.ascension.model import Data
from simcore.ascension.narration import narrate
from simcore.ascension.packing import pack
from simcore.ascension.policy_files import Bot
from simcore.games import ENOUGH_ROWS, Chunk, Story
from simcore.kernel.records import blank, blanks
from simcore.kernel.rows import Ratio, RoundRow
from simcore.parquet import rounds_table

SEATS_PER_CHUNK = 20_000  # about a quarter of a second


class Engine:
    def __init__(self, data: Data, bots: Sequence[Bot]) -> None:
        self.data = data
        self.packed = pack(data, bots)
        self.policy_names = [bot.name for bot in bots]
        self.games_per_chunk = SEATS_PER_CHUNK // len(bots)

    def play(self, seed: int, games: range) -> Chunk:
        played, rows, events = self._run(seed, games, tracing=False)
        names = [card.name for card in self.data.cards]
        tables = {
            "players": logs.players(rows.players, self.policy_names),
            "events": logs.events(events, names),
            "picks": logs.picks(rows.picks, names, played),
            "rounds": rounds_table(rows.rounds),
        }
        return Chunk(played, tables)

    def narrate(self, seed: int, index: int) -> Story:
        _, rows, _ = self._run(seed, range(index, index + 1), tracing=True)
        return narrate(rows, self.data, self.policy_names)

    def _run(self, seed: int, games: range, tracing: bool) -> tuple[range, Rows, Events]:
        batch = blank(Batch)
        batch.seed, batch.next_game, batch.end_game = seed, games.start, games.stop
        batch.enough_rows = ENOUGH_ROWS
        batch.game.journal.tracing = tracing
        players = len(self.policy_names)
        most_turns = players * self.data.rules.max_turns
        # Each table has room for the largest possible game after the point at which no more are started.
        most_entries = most_turns * JOURNAL_SIZE
        rows = Rows(
            blanks(PlayerRow, players * len(games)),
            blanks(TraceRow, most_entries * tracing),
            blanks(Ratio, 1 + len(self.data.cards)),
            blanks(RoundRow, min(most_turns * len(games), ENOUGH_ROWS + most_turns)),
        )
        columns: Any = np.empty((len(Events._fields), ENOUGH_ROWS + most_entries), np.int32)
        play_batch(batch, self.packed.data, self.packed.policies, rows, Events(*columns))
        filled = Rows(
            rows.players[: batch.players], rows.trace[: batch.events], rows.picks[1:], rows.rounds[: batch.rounds]
        )
        return range(games.start, batch.next_game), filled, Events(*columns[:, : batch.events])
