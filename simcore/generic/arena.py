"""The Python shell around the play loop."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from simcore import arena
from simcore.arena import ENOUGH_ROWS, Chunk, Match, Outcomes, Story
from simcore.generic.compiling import Source
from simcore.generic.live import LiveGame
from simcore.generic.mistakes import interpreting, run_guarded
from simcore.generic.packing import as_rows, pack_bots, pack_config
from simcore.inputs.values import Model
from simcore.kernel.audit import Audit
from simcore.kernel.moves import LONGEST_GAME, NO_PIECE
from simcore.kernel.records import blank, blanks, fill
from simcore.kernel.rows import RoundRow
from simcore.kernel.streams import Stream
from simcore.problems import printable, refuse
from simcore.runs.parquet import Coded, room_for, rounds_table, table
from simcore.training.networks import Matrix

MOVES_A_CHUNK = 2_000_000
LARGEST_CHUNK = 20_000  # games
MOVES_LOOKED_AT = 100
NETWORK_TIME = 5  # of a move that a network chooses, against that of any other
MOST_CHOICES = 4096  # in a game that a network learns from


class Profile(Model):
    """What random play shows of a game."""

    moves: float = LONGEST_GAME  # in a game
    units: tuple[float, ...] = ()  # by how much each feature, and last the lead, differs between two moves; or 0
    sizes: tuple[float, ...] = ()  # the usual size of each value of the position, when it is not 0
    used: tuple[float, ...] = ()  # each feature's total for a player, over their moves that use a piece
    random_deal: bool = False


class Trials(NamedTuple):
    """Games of an experiment, a row for each."""

    deals: NDArray[np.int64]
    forbidden: NDArray[np.bool_]  # by seat and piece
    gifts: NDArray[np.int64]  # by seat: a piece, or NO_PIECE


class Tried(NamedTuple):
    outcomes: Outcomes
    taken: NDArray[np.int16]  # by game, seat and piece
    in_game: NDArray[np.bool_]  # by game and piece


class Arena(arena.Arena):
    def __init__(
        self, source: Source, data: Any, players: int, policies: Sequence[Any], profile: Profile, roles: Sequence[str]
    ) -> None:
        self.source, self.data, self.players, self.policies = source, data, players, policies
        self.profile, self.roles, self.kernel, self.layouts = profile, roles, source.kernel, source.kernel.layouts
        moves = profile.moves * (NETWORK_TIME if any(bot.network and not bot.listed for bot in policies) else 1)
        self.seats_per_chunk = players * min(max(int(MOVES_A_CHUNK / moves), 1), LARGEST_CHUNK)
        self.packed, self.networks = pack_bots(source, policies, roles, profile.units)
        self.settings = source.rules.config.model_validate(data.config)
        self.config = pack_config(self.settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return Arena, (self.source, self.data, self.players, self.policies, self.profile, self.roles)

    def outcomes(self, seed: int, match: Match) -> Outcomes:
        return self._outcomes(self._run(self._batch(seed, match)))

    def _outcomes(self, logs: Any) -> Outcomes:
        rows = logs.players.reshape(-1, self.players)
        return Outcomes(_wins(rows), rows["score"].copy(), rows["capped"][:, 0], rows["rounds"][:, 0])

    def usual_trials(self, deals: Any) -> Trials:
        """With nothing forbidden or given, for an experiment to fill in."""
        shape = len(deals), self.players
        forbidden = np.zeros((*shape, len(self.source.rules.pieces)), bool)
        return Trials(np.asarray(deals, np.int64), forbidden, np.full(shape, NO_PIECE))

    def in_game(self, seed: int, deals: range) -> NDArray[np.bool_]:
        """By deal and piece."""
        return self.tried(seed, self.usual_trials(deals), deals_only=True).in_game

    def tried(self, seed: int, trials: Trials, deals_only: bool = False) -> Tried:
        """With the first policy in every seat."""
        count = len(trials.deals)
        batch = self._batch(seed, Match((0,) * self.players, range(count)))
        batch.deals_only, records = deals_only, blanks(self.layouts.Trial, count)
        np.asarray(records)["game"], seats = trials.deals, np.asarray(records)["seats"][:, : self.players]
        seats["gift"], seats["restricted"] = trials.gifts, trials.forbidden.any(axis=2)
        seats["forbidden"][..., 1:] = trials.forbidden
        logs = self._run(batch, trials=records, pieces=blanks(self.layouts.PiecesRow, count))
        pieces = np.asarray(logs.pieces)
        taken, in_game = pieces["taken"]["counts"][:, : self.players, 1:], pieces["in_game"][:, :-1].astype(bool)
        return Tried(self._outcomes(logs), taken, in_game)

    def gradient(self, seed: int, network: Matrix, settings: Mapping[str, Any], match: Match) -> Matrix:
        """The sum over these games, with this network in place of the first policy's, which must have one."""
        learning, batch = self.kernel.learning, self._batch(seed, match)
        fill(work := blank(learning.Workspace), {"settings": dict(settings)})
        bots, gradient = self._bots(), as_rows(np.zeros_like(network))
        others = np.asarray(self.networks)["units"][len(network) :]
        bots = bots._replace(networks=as_rows(np.concatenate([network, others])))
        lesson = learning.Lesson(blanks(learning.Choice, MOST_CHOICES), gradient)
        self.source.compile(learning.learn_batch)
        self._guarded(batch, lambda batch, config: learning.learn_batch(batch, config, bots, work, lesson))
        return np.array(np.asarray(gradient)["units"])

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
        return self._run(self._batch(seed, match), trace=blanks(self.layouts.TraceRow, batch.table.length + 1))

    def redealt_fields(self, games: range) -> list[str]:
        """The fields of the state that `redeal` changes in these games, for the player who is to move."""
        found, rules, rng = dict[str, None](), self.source.rules, blank(Stream)
        for game in games:
            trace = self._traced(0, Match((0,) * self.players, range(game, game + 1))).trace[:MOVES_LOOKED_AT]
            redealt = trace.copy()
            with interpreting(self.source.texts, rules):
                for row, following in zip(redealt[:-1], trace[1:], strict=True):
                    self.kernel.given.redeal(row.state, self._config(), following.seat, rng)
            found |= dict.fromkeys(_differing(np.asarray(trace)["state"], np.asarray(redealt)["state"]))
        return list(found)

    def narrate(self, seed: int, match: Match) -> Story:
        rows, config = self._traced(seed, match), self.settings
        rules, sides = self.source.rules, self.data.about.sides[: self.players]
        lines = [", ".join(f"{side} ({name})" for side, name in zip(sides, self.names(match), strict=True))]
        with interpreting(self.source.texts, rules):
            lines += map(printable, rules.view(rows.trace[0].state, config, rows.trace[1].seat) if rules.view else ())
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
        shell = self._config(), self._bots()
        return LiveGame(self.source, self.data, partial(self._batch, seed, match), shell, seat, cards)

    def _config(self, writable: bool = False) -> Any:
        dtype = np.asarray(blanks(self.source.rules.config, 0)).dtype
        return np.frombuffer(bytearray(self.config) if writable else self.config, dtype)[0]

    def _batch(self, seed: int, match: Match) -> Any:
        batch = blank(self.layouts.Batch)
        batch.seed, batch.next_game, batch.end_game = seed, match.games.start, match.games.stop
        batch.players, batch.enough_rows = self.players, ENOUGH_ROWS
        batch.repeating, batch.repeated_deal = self.data.repeated_deal is not None, self.data.repeated_deal or 0
        fill(batch.seats, list(map(self.seat, match.line_up)))
        np.asarray(batch.trial)["seats"]["gift"] = NO_PIECE
        return batch

    def _bots(self) -> Any:
        """With room of their own to work in."""
        features, position = np.zeros(len(self.source.feature_names) + 1), np.zeros(len(self.source.position_names))
        records = (np.asarray(blanks(each, 0)).dtype for each in (self.source.features, self.source.position))
        views = features[:-1].view(next(records)), features, position.view(next(records)), position
        return self.layouts.Bots(self.packed, self.networks, *views)

    def _run(self, batch: Any, **logs: Any) -> Any:
        layouts, bots = self.layouts, self._bots()
        players = blanks(layouts.PlayerRow, self.players * (batch.end_game - batch.next_game))
        none = (blanks(row, 0) for row in (RoundRow, layouts.TraceRow, layouts.Trial, layouts.PiecesRow))
        rows = layouts.Rows(players, *none)._replace(**logs)
        self._guarded(batch, lambda batch, config: self.kernel.loop.play_batch(batch, config, bots, rows))
        return rows

    def _guarded(self, batch: Any, play: Callable[[Any, Any], None]) -> None:
        """`play` takes a batch and the config."""
        first, config = batch.next_game, self._config(writable=True)

        def compiled() -> None:
            play(batch, config)
            if np.asarray(config).tobytes() != self.config:
                batch.next_game = first
                raise ValueError("a function writes to the config, which must stay as it is")

        def last_game_again() -> None:
            again = self._batch(batch.seed, Match((), range(batch.next_game, batch.next_game + 1)))
            again.seats, again.audit, again.deals_only = batch.seats, batch.audit, batch.deals_only
            play(again, self._config())

        run_guarded(self.source.texts, self.source.rules, batch, compiled, last_game_again)


def _wins(rows: Any) -> Any:
    return (rows["sharing"] > 0) / np.maximum(rows["sharing"], 1)


def _differing(one: Any, other: Any, path: str = "") -> Iterator[str]:
    for name in one.dtype.names or ():
        yield from _differing(one[name], other[name], f"{path}.{name}")
    if not one.dtype.names and (one != other).any():
        yield path[1:]
