"""The Python shell around Ascension's kernel."""

from collections.abc import Sequence

from simcore.ascension import logs
from simcore.ascension.kernel.batch import Batch, EventRow, PlayerRow, RoundRow, Rows, play_batch
from simcore.ascension.kernel.limits import JOURNAL_SIZE
from simcore.ascension.model import Data
from simcore.ascension.narration import narrate
from simcore.ascension.packing import pack
from simcore.ascension.policy_files import Bot
from simcore.games import ENOUGH_ROWS, Chunk, Story
from simcore.kernel.moments import Ratio
from simcore.kernel.records import blank, blanks
from simcore.parquet import rounds_table

SEATS_PER_CHUNK = 20_000  # about a quarter of a second


class Engine:
    def __init__(self, data: Data, bots: Sequence[Bot]) -> None:
        self.data = data
        self.packed = pack(data, bots)
        self.policy_names = [bot.name for bot in bots]
        self.games_per_chunk = SEATS_PER_CHUNK // len(bots)

    def play(self, seed: int, games: range) -> Chunk:
        played, rows = self._run(seed, games, tracing=False)
        names = [card.name for card in self.data.cards]
        tables = {
            "players": logs.players(rows.players, self.policy_names),
            "events": logs.events(rows.events, names),
            "picks": logs.picks(rows.picks, names, played),
            "rounds": rounds_table(rows.rounds),
        }
        return Chunk(played, tables)

    def narrate(self, seed: int, index: int) -> Story:
        _, rows = self._run(seed, range(index, index + 1), tracing=True)
        return narrate(rows, self.data, self.policy_names)

    def _run(self, seed: int, games: range, tracing: bool) -> tuple[range, Rows]:
        batch = blank(Batch)
        batch.seed, batch.next_game, batch.end_game = seed, games.start, games.stop
        batch.enough_rows = ENOUGH_ROWS
        batch.game.journal.tracing = tracing
        players = len(self.policy_names)
        most_turns = players * self.data.rules.max_turns
        # Each table has room for the largest possible game after the point at which no more are started.
        rows = Rows(
            blanks(PlayerRow, players * len(games)),
            blanks(EventRow, ENOUGH_ROWS + (most_turns + 1) * JOURNAL_SIZE),
            blanks(Ratio, 1 + len(self.data.cards)),
            blanks(RoundRow, ENOUGH_ROWS + most_turns),
        )
        play_batch(batch, self.packed.data, self.packed.policies, rows)
        return range(games.start, int(batch.next_game)), Rows(
            rows.players[: batch.players],
            rows.events[: batch.events],
            rows.picks[1:],
            rows.rounds[: batch.rounds],
        )
