"""The Python shell around the kernel of Assault of the Giants."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simcore import matches
from simcore.games import ENOUGH_ROWS, Chunk, Story
from simcore.giants import logs
from simcore.giants.kernel.batch import Batch, EventRow, Gifts, PlayerRow, Rows, play_batch
from simcore.giants.kernel.codes import NOTHING, Verb
from simcore.giants.kernel.limits import JOURNAL_SIZE
from simcore.giants.model import RACES, Data, by_name
from simcore.giants.narration import Narrator
from simcore.giants.packing import pack
from simcore.giants.policy_files import Bot
from simcore.kernel.records import as_set, blank, blanks, fill
from simcore.kernel.rows import RoundRow
from simcore.matches import Match, Outcomes
from simcore.parquet import room_for, rounds_table


class Arena(matches.Arena):
    seats_per_chunk = 6000

    def __init__(self, data: Data, players: int, bots: Sequence[Bot]) -> None:
        self.players, self.policies, self.packed = players, bots, pack(data.components, players, bots)
        self.data = data
        self.races = [RACES.index(race) for race in data.components.played(players)]

    def batch(self, seed: int, match: Match) -> Batch:
        batch = blank(Batch)
        batch.seed, batch.next_game, batch.end_game = seed, match.games.start, match.games.stop
        batch.enough_rows = ENOUGH_ROWS
        seats = dict(zip(self.races, map(self.seat, match.line_up), strict=True))
        fill(batch.seating.races, [seats.get(race, {"plain": True}) for race in range(len(RACES))])
        return batch

    def outcomes(self, seed: int, match: Match, gifts: NDArray[np.int64] | None = None) -> Outcomes:
        """`gifts` has a card, or NOTHING, for each game and side. Cards are numbered as in `Components.cards`."""
        return logs.outcomes(self.seats(seed, match, gifts), self.races)

    def lengths(self, seed: int, match: Match) -> tuple[Outcomes, NDArray[np.int16]]:
        seats = self.seats(seed, match)
        return logs.outcomes(seats, self.races), cast(Any, seats)["rounds"][:: self.players]

    def seats(self, seed: int, match: Match, gifts: NDArray[np.int64] | None = None) -> list[PlayerRow]:
        seats = blanks(PlayerRow, self.players * len(match.games))
        given = blanks(Gifts, 0 if gifts is None else len(gifts))
        if gifts is not None:
            cards = cast(Any, given)["cards"]
            cards[:], cards[:, self.races] = NOTHING, gifts
        play_batch(self.batch(seed, match), *self.packed, Rows(seats, blanks(EventRow, 0), blanks(RoundRow, 0), given))
        return seats


class Engine:
    def __init__(self, data: Data, bots: Sequence[Bot]) -> None:
        self.data, self.game = data, data.components
        self.arena, self.line_up = Arena(data, len(bots), bots), tuple(range(len(bots)))
        self.policy_names = {race: bot.name for race, bot in zip(self.game.played(len(bots)), bots, strict=True)}
        self.games_per_chunk = self.arena.games_per_chunk(self.line_up)

    def play(self, seed: int, games: range, logged: bool = True) -> Chunk:
        if not logged:
            seats = self.arena.seats(seed, Match(self.line_up, games))
            return Chunk(games, {"players": logs.players(seats, self.policy_names)})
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

    def watch(self, seed: int, games: range) -> tuple[range, Rows]:
        """The kernel's own rows, with each claim, card used and unit placed. It may play only the first games."""
        return self._run(seed, games, (Verb.CLAIM, Verb.USE, Verb.ENTER))

    def narrate(self, seed: int, index: int) -> Story:
        _, rows = self._run(seed, range(index, index + 1), Verb)
        return Narrator(self.data, self.policy_names).tell(rows)

    def _run(self, seed: int, games: range, verbs: Iterable[Verb]) -> tuple[range, Rows]:
        batch, players = self.arena.batch(seed, Match(self.line_up, games)), len(self.line_up)
        batch.logging, batch.verbs = True, as_set(verbs)
        most_turns = players * self.game.rules.max_rounds + 1
        # Each table has room for the largest possible game after the point at which no more are started.
        rows = Rows(
            blanks(PlayerRow, players * len(games)),
            room_for(EventRow, ENOUGH_ROWS + most_turns * JOURNAL_SIZE),
            room_for(RoundRow, ENOUGH_ROWS + most_turns),
            blanks(Gifts, 0),
        )
        play_batch(batch, *self.arena.packed, rows)
        filled = Rows(
            rows.players[: batch.players], rows.events[: batch.events], rows.rounds[: batch.rounds], rows.gifts
        )
        return range(games.start, batch.next_game), filled
