"""Assault of the Giants, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore import games
from simcore.giants import exporting, loading, policy_files
from simcore.giants.model import NAME, PLAYER_COUNTS, Data
from simcore.giants.policy_files import Bot
from simcore.giants.weights import STYLES, WEIGHTS
from simcore.policies import Style, Weight
from simcore.problems import refuse

if TYPE_CHECKING:
    from simcore.matches import Arena


class Giants:
    name = NAME
    title = "Assault of the Giants"
    rules_version = 3
    player_counts: Sequence[int] = PLAYER_COUNTS
    default_players = 6
    tables: tuple[str, ...] = ("players", "rounds", "battles", "claims", "control")
    export_suffixes: tuple[str, ...] = (".toml",)
    policy_names: tuple[str, ...] = policy_files.BUILT_IN
    weights: Mapping[str, Weight] = WEIGHTS
    styles: Mapping[str, Style] = STYLES
    cap_rules: Mapping[str, str] = {"turns": "max_rounds"}

    edited = staticmethod(loading.edited)
    values = staticmethod(loading.values)
    load_policy = staticmethod(policy_files.load_policy)

    def load_data(
        self,
        files: Sequence[Path],
        changes: Sequence[str],
        unpriced: bool = False,
        sets: Sequence[str] = (),
        mode: str | None = None,
    ) -> Data:
        if sets or mode is not None:
            raise refuse("--sets" if sets else "--mode", f"is for ascension only; {NAME} has no sets or modes")
        return loading.load_data(files, changes)

    def edition(self, data: Data) -> games.Edition:
        return games.Edition(self.title, NAME, PLAYER_COUNTS, self.default_players, PLAYER_COUNTS)

    def built_in(self, data: Data) -> Data:
        return loading.builtin()

    def idle_weights(self, data: Data) -> set[str]:
        return set()

    def place_in_file(self, path: tuple[str, ...]) -> tuple[str, ...]:
        return path

    def aligned(self, variants: Sequence[Data]) -> list[Data]:
        return list(variants)

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Data, list[Bot]]:
        return Data.model_validate(data), [policy_files.restore(policy) for policy in policies]

    def export(self, data: Data, suffix: str) -> bytes:
        return exporting.form(data).encode()

    def differences(self, data: Data, earlier: Data | None = None) -> list[games.Difference]:
        return list(exporting.differences(data, earlier or loading.builtin()))

    def summary(self, data: Data, earlier: Data | None = None) -> list[str]:
        return exporting.summary(data, earlier or loading.builtin())

    def sides(self, data: Data, players: int) -> list[str]:
        return data.components.played(players)

    roles = sides

    def notices(self, data: Data) -> list[str]:
        return data.notices()

    def engine(self, data: Data, policies: Sequence[Bot]) -> games.Engine:
        from simcore.giants.engine import Engine  # brings in numba, which only playing needs

        return Engine(data, policies)

    def arena(self, data: Data, players: int, policies: Sequence[Bot]) -> "Arena":
        from simcore.giants.engine import Arena

        return Arena(data, players, policies)


GAME: games.Game = Giants()
