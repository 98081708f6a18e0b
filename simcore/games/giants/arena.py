"""The Python shell around the kernel of Assault of the Giants."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from simcore import arena
from simcore.arena import ENOUGH_ROWS, Chunk, Match, Outcomes, Story
from simcore.games.giants import logs
from simcore.games.giants.batch import Batch, EventRow, Gifts, PlayerRow, Rows, play_batch
from simcore.games.giants.data.model import RACES, Data, by_name
from simcore.games.giants.narration import Narrator
from simcore.games.giants.packing import pack
from simcore.games.giants.rules.codes import NOTHING, Verb
from simcore.games.giants.rules.limits import JOURNAL_SIZE
from simcore.kernel.audit import Audit
from simcore.kernel.records import as_set, blank, blanks, fill
from simcore.kernel.rows import RoundRow
from simcore.policies import RolePolicy
from simcore.runs.parquet import room_for, rounds_table


class Arena(arena.Arena):
    seats_per_chunk = 6000

    def __init__(self, data: Data, players: int, bots: Sequence[RolePolicy]) -> None:
        self.players, self.policies, self.packed = players, bots, pack(data.components, players, bots)
        self.data = data
        self.races = [RACES.index(race) for race in data.components.played(players)]

    def batch(self, seed: int, match: Match, audited: bool = False) -> Batch:
        batch = blank(Batch)
        batch.seed, batch.next_game, batch.end_game = seed, match.games.start, match.games.stop
        batch.enough_rows, batch.audit.on = ENOUGH_ROWS, audited
        seats = {race: self.seat(index, audited) for race, index in zip(self.races, match.line_up, strict=True)}
        fill(batch.seating.races, [seats.get(race, {"plain": True}) for race in range(len(RACES))])
        return batch

    def outcomes(self, seed: int, match: Match, gifts: NDArray[np.int64] | None = None) -> Outcomes:
        """`gifts` has a card, or NOTHING, for each game and side. Cards are numbered as in `Components.cards`."""
        return logs.outcomes(self.seats(seed, match, gifts), self.races)

    def audit(self, seed: int, match: Match) -> Audit:
        batch, seats = self.batch(seed, match, audited=True), blanks(PlayerRow, self.players * len(match.games))
        play_batch(batch, *self.packed, Rows(seats, blanks(EventRow, 0), blanks(RoundRow, 0), blanks(Gifts, 0)))
        return batch.audit

    def seats(self, seed: int, match: Match, gifts: NDArray[np.int64] | None = None) -> list[PlayerRow]:
        seats = blanks(PlayerRow, self.players * len(match.games))
        given = blanks(Gifts, 0 if gifts is None else len(gifts))
        if gifts is not None:
            cards = cast(Any, given)["cards"]
            cards[:], cards[:, self.races] = NOTHING, gifts
        play_batch(self.batch(seed, match), *self.packed, Rows(seats, blanks(EventRow, 0), blanks(RoundRow, 0), given))
        return seats

    def by_race(self, match: Match) -> dict[str, str]:
        return dict(zip(self.data.components.played(self.players), self.names(match), strict=True))

    def play(self, seed: int, match: Match, logged: bool) -> Chunk:
        if not logged:
            seats = self.seats(seed, match)
            return Chunk(match.games, {"players": logs.players(seats, self.by_race(match))})
        played, rows = self._run(seed, match, logs.LOGGED_VERBS)
        regions = by_name(self.data.components.regions)
        tables = {
            "players": logs.players(rows.players, self.by_race(match)),
            "rounds": rounds_table(rows.rounds),
            "battles": logs.battles(rows.events, regions),
            "claims": logs.claims(rows.events, [path[-1] for path in self.data.components.all_events()]),
            "control": logs.control(rows.players, regions),
        }
        return Chunk(played, tables)

    def watch(self, seed: int, match: Match) -> tuple[range, Rows]:
        """The kernel's own rows, with each claim, card used and unit placed. It may play only the first games."""
        return self._run(seed, match, (Verb.CLAIM, Verb.USE, Verb.ENTER))

    def narrate(self, seed: int, match: Match) -> Story:
        _, rows = self._run(seed, match, Verb)
        return Narrator(self.data, self.by_race(match)).tell(rows)

    def _run(self, seed: int, match: Match, verbs: Iterable[Verb]) -> tuple[range, Rows]:
        batch, players = self.batch(seed, match), self.players
        batch.logging, batch.verbs = True, as_set(verbs)
        most_turns = players * self.data.components.rules.max_rounds + 1
        # Each table has room for the largest possible game after the point at which no more are started.
        rows = Rows(
            blanks(PlayerRow, players * len(match.games)),
            room_for(EventRow, ENOUGH_ROWS + most_turns * JOURNAL_SIZE),
            room_for(RoundRow, ENOUGH_ROWS + most_turns),
            blanks(Gifts, 0),
        )
        play_batch(batch, *self.packed, rows)
        filled = Rows(
            rows.players[: batch.players], rows.events[: batch.events], rows.rounds[: batch.rounds], rows.gifts
        )
        return range(match.games.start, batch.next_game), filled
