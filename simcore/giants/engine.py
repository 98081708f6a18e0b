"""The Python shell around the kernel of Assault of the Giants."""

from collections.abc import Iterable, Sequence

from simcore.games import ENOUGH_ROWS, Chunk, Story
from simcore.giants import logs
from simcore.giants.kernel.batch import Batch, EventRow, PlayerRow, Rows, play_batch
from simcore.giants.kernel.codes import Verb
from simcore.giants.kernel.limits import JOURNAL_SIZE
from simcore.giants.model import Data, by_name
from simcore.giants.narration import Narrator
from simcore.giants.packing import pack
from simcore.giants.policy_files import Bot
from simcore.kernel.records import as_set, blank, blanks
from simcore.kernel.rows import RoundRow
from simcore.parquet import rounds_table

SEATS_PER_CHUNK = 6000  # under half a second


class Engine:
    def __init__(self, data: Data, bots: Sequence[Bot]) -> None:
        self.data, self.game = data, data.components
        self.packed = pack(self.game, bots)
        self.policy_names = {race: bot.name for race, bot in zip(self.game.played(len(bots)), bots, strict=True)}
        self.games_per_chunk = SEATS_PER_CHUNK // len(bots)

    def play(self, seed: int, games: range) -> Chunk:
        played, rows = self._run(seed, games, logs.LOGGED_VERBS)
        regions = by_name(self.game.regions)
        tables = {
            "players": logs.players(rows.players, self.policy_names),
            "rounds": rounds_table(rows.rounds),
            "battles": logs.battles(rows.events, regions),
            "claims": logs.claims(rows.events, [path[-1] for path in self.game.all_events()]),
            "control": logs.control(rows.players, regions),
        }
        return Chunk(played, tables)

    def narrate(self, seed: int, index: int) -> Story:
        _, rows = self._run(seed, range(index, index + 1), Verb)
        return Narrator(self.data, self.policy_names).tell(rows)

    def _run(self, seed: int, games: range, verbs: Iterable[Verb]) -> tuple[range, Rows]:
        batch, players = blank(Batch), len(self.policy_names)
        batch.seed, batch.next_game, batch.end_game = seed, games.start, games.stop
        batch.enough_rows, batch.verbs = ENOUGH_ROWS, as_set(verbs)
        most_turns = players * self.game.rules.max_rounds + 1
        # Each table has room for the largest possible game after the point at which no more are started.
        rows = Rows(
            blanks(PlayerRow, players * len(games)),
            blanks(EventRow, ENOUGH_ROWS + most_turns * JOURNAL_SIZE),
            blanks(RoundRow, ENOUGH_ROWS + most_turns),
        )
        play_batch(batch, self.packed.data, self.packed.policies, rows)
        filled = Rows(rows.players[: batch.players], rows.events[: batch.events], rows.rounds[: batch.rounds])
        return range(games.start, batch.next_game), filled
