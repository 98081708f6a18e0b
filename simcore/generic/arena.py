"""The Python shell around the play loop."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from simcore import arena
from simcore.arena import ENOUGH_ROWS, Chunk, Match, Outcomes, Story
from simcore.generic.compiling import Source
from simcore.generic.live import LiveGame
from simcore.generic.mistakes import interpreting, run_guarded
from simcore.kernel.audit import Audit
from simcore.kernel.moves import LONGEST_GAME, MAX_PLAYERS, NO_PIECE
from simcore.kernel.records import blank, blanks, fill
from simcore.kernel.rows import RoundRow
from simcore.kernel.streams import Stream
from simcore.problems import printable, refuse
from simcore.runs.parquet import Coded, room_for, rounds_table, table

MOVES_A_CHUNK = 2_000_000
LARGEST_CHUNK = 20_000  # games
MOVES_LOOKED_AT = 100


class Profile(NamedTuple):
    """What random play shows of a game."""

    moves: float = LONGEST_GAME  # in a game
    units: Sequence[float] = ()  # by how much each feature, and last the lead, differs between two moves; or 0
    random_deal: bool = False


class Arena(arena.Arena):
    def __init__(
        self, source: Source, data: Any, players: int, policies: Sequence[Any], profile: Profile, roles: Sequence[str]
    ) -> None:
        self.source, self.data, self.players, self.policies = source, data, players, policies
        self.profile, self.roles, self.kernel = profile, roles, source.kernel
        self.seats_per_chunk = players * min(max(int(MOVES_A_CHUNK / profile.moves), 1), LARGEST_CHUNK)
        self.packed = blanks(self.kernel.Policy, len(policies))
        fill(self.packed, [{"sides": [self._side(policy, role) for role in roles]} for policy in policies])
        self.config_type: Any = source.rules.config
        config = blank(self.config_type)
        fill(config, _in_layout(data.config, np.asarray(config).dtype))
        self.config = np.asarray(config).tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.source, self.data, self.players, self.policies, self.profile, self.roles)

    def _side(self, policy: Any, role: str) -> dict[str, Any]:
        weights = [policy.tables[role].get(name, 0.0) for name in self.data.about.weights]
        scaled = [weight / (unit or 1) for weight, unit in zip(weights, self.profile.units, strict=False)]
        return {"random": not any(scaled), "weights": scaled}

    def outcomes(
        self, seed: int, match: Match, gifts: Mapping[int, int] = {}, forbidden: Mapping[int, int] = {}
    ) -> Outcomes:
        """A seat may be given a piece, or be forbidden one."""
        batch = self._batch(seed, match)
        fill(batch.seating, {"gifts": dict(gifts), "forbidden": dict(forbidden)})
        rows = self._run(batch).players.reshape(-1, self.players)
        return Outcomes(_wins(rows), rows["score"].copy(), rows["capped"][:, 0], rows["rounds"][:, 0])

    def play(self, seed: int, match: Match, logged: bool) -> Chunk:
        batch = self._batch(seed, match)
        room = min(ENOUGH_ROWS, LONGEST_GAME * self.players * len(match.games)) + LONGEST_GAME * self.players
        rows = self._run(batch, rounds=room_for(RoundRow, room * logged))
        tables = {"players": self._players(rows.players[: batch.player_rows], self.names(match))}
        tables |= {"rounds": rounds_table(rows.rounds[: batch.round_rows])} if logged else {}
        return Chunk(range(match.games.start, batch.next_game), tables)

    def _players(self, rows: Any, names: Sequence[str]) -> pa.Table:
        policies, policy_of_seat = np.unique(names, return_inverse=True)
        plain = {name: rows[name] for name in ("seat", "score", "turns", "capped", "rounds")}
        coded = {
            "policy": Coded(policy_of_seat[rows["seat"]], policies),
            "cap": Coded(rows["capped"], ["none", "turns"]),
        }
        return table({"game": rows["game"].astype(np.int32)} | plain | coded | {"win": _wins(rows)})

    def audit(self, seed: int, match: Match) -> Audit:
        return self.audited(seed, match).audit  # type: ignore[no-any-return]

    def audited(self, seed: int, match: Match) -> Any:
        batch = self._batch(seed, match)
        batch.audit.on = True
        self._run(batch)
        return batch

    def _traced(self, seed: int, match: Match) -> Any:
        self._run(batch := self._batch(seed, match))
        return self._run(self._batch(seed, match), trace=blanks(self.kernel.TraceRow, batch.table.length + 1))

    def redealt_fields(self, games: range) -> list[str]:
        """The fields of the state that `redeal` changes in these games, for the player who is to move."""
        found, rules, rng = dict[str, None](), self.source.rules, blank(Stream)
        for game in games:
            trace = self._traced(0, Match((0,) * self.players, range(game, game + 1))).trace[:MOVES_LOOKED_AT]
            redealt = trace.copy()
            with interpreting(self.source.texts, rules):
                for row, following in zip(redealt[:-1], trace[1:], strict=True):
                    self.kernel.redeal(row.state, self._config(), following.seat, rng)
            found |= dict.fromkeys(_differing(np.asarray(trace)["state"], np.asarray(redealt)["state"]))
        return list(found)

    def narrate(self, seed: int, match: Match) -> Story:
        rows, config = self._traced(seed, match), self.config_type.model_validate(self.data.config)
        rules, sides = self.source.rules, self.data.about.sides[: self.players]
        lines = [", ".join(f"{side} ({name})" for side, name in zip(sides, self.names(match), strict=True))]
        with interpreting(self.source.texts, rules):
            for before, row in zip(rows.trace[:-1], rows.trace[1:], strict=True):
                words = rules.words(before.state, row.state, config, row.move) if rules.words else ""
                lines += ["", f"Round {row.round}"] * (row.round != before.round)
                lines.append(printable(f"  {sides[row.seat]} {words or f'makes move {row.move}'}."))
        scores = rows.players["score"].tolist()
        ending = "Capped at" if rows.players["capped"][0] else "Final scores:"
        lines += ["", f"{ending} {', '.join(f'{side} {score}' for side, score in zip(sides, scores, strict=True))}."]
        return Story(lines, scores)

    def live(self, seed: int, match: Match, seat: int, cards: Sequence[str]) -> LiveGame:
        if self.profile.random_deal and self.source.rules.redeal is None:
            raise refuse(self.source.path, "its deal is random and it gives no redeal, so what is hidden is not known")
        shell = self._config(), self.packed, self._rows(1)
        return LiveGame(self.source, self.data, partial(self._batch, seed, match), shell, seat, cards)

    def _config(self, writable: bool = False) -> Any:
        dtype = np.asarray(blanks(self.config_type, 0)).dtype
        return np.frombuffer(bytearray(self.config) if writable else self.config, dtype)[0]

    def _batch(self, seed: int, match: Match) -> Any:
        batch, none = blank(self.kernel.Batch), [NO_PIECE] * MAX_PLAYERS
        batch.seed, batch.next_game, batch.end_game = seed, match.games.start, match.games.stop
        batch.players, batch.enough_rows = self.players, ENOUGH_ROWS
        fill(batch.seating, {"seats": list(map(self.seat, match.line_up)), "gifts": none, "forbidden": none})
        return batch

    def _rows(self, games: int, **logs: Any) -> Any:
        vector, kernel = np.zeros(self.kernel.FEATURES + 1), self.kernel
        features = vector[:-1].view(np.asarray(blanks(kernel.Features, 0)).dtype)
        players = blanks(kernel.PlayerRow, self.players * games)
        return kernel.Rows(players, blanks(RoundRow, 0), blanks(kernel.TraceRow, 0), features, vector)._replace(**logs)

    def _run(self, batch: Any, **logs: Any) -> Any:
        first, config = batch.next_game, self._config(writable=True)
        rows = self._rows(batch.end_game - first, **logs)

        def compiled() -> None:
            self.kernel.play_batch(batch, config, self.packed, rows)
            if np.asarray(config).tobytes() != self.config:
                batch.next_game = first
                raise ValueError("a function writes to the config, which must stay as it is")

        def last_game_again() -> None:
            again = self._batch(batch.seed, Match((), range(batch.next_game, batch.next_game + 1)))
            again.seating, again.audit = batch.seating, batch.audit
            self.kernel.play_batch(again, self._config(), self.packed, self._rows(1))

        run_guarded(self.source.texts, self.source.rules, batch, compiled, last_game_again)
        return rows


def _wins(rows: Any) -> Any:
    return (rows["sharing"] > 0) / np.maximum(rows["sharing"], 1)


def _differing(one: Any, other: Any, path: str = "") -> Iterator[str]:
    for name in one.dtype.names or ():
        yield from _differing(one[name], other[name], f"{path}.{name}")
    if not one.dtype.names and (one != other).any():
        yield path[1:]


def _in_layout(value: Any, dtype: Any) -> Any:
    """Without the text, which the kernel's record has no fields for."""
    if isinstance(value, dict):
        return {name: _in_layout(part, dtype.base[name]) for name, part in value.items() if name in dtype.base.names}
    return [_in_layout(item, dtype) for item in value] if isinstance(value, list) else value
