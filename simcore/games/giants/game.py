"""Assault of the Giants, as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from simcore.arena import Arena
from simcore.game import Budgets, Difference, Edition, Game
from simcore.games.giants.bots import policy_files
from simcore.games.giants.bots.weights import STYLES, WEIGHTS
from simcore.games.giants.data import exporting, loading
from simcore.games.giants.data.model import NAME, PLAYER_COUNTS, Data
from simcore.games.giants.data.workbook.progress import next_steps
from simcore.policies import RolePolicy, Style


class Giants(Game):
    name = NAME
    rules_version = 3
    noun = "race"
    tables = ("players", "rounds", "battles", "claims", "control")
    export_suffixes = (".xlsx", ".toml")
    policy_names = policy_files.BUILT_IN
    weights = WEIGHTS
    panel = ("tuned", "warlike", "heuristic", "tuned:errors=10%")
    # Games are dear, so luck is what limits training. It moves the mean of many candidates less than that of a few.
    budgets = Budgets(
        1_800_000, candidates=128, generations=6, adapting=230_000, study=0.3, rollouts=30, searched=300, screening=450
    )
    cap_rules: Mapping[str, str] = {"turns": "max_rounds"}

    edited = staticmethod(loading.edited)
    values = staticmethod(loading.values)
    summary = staticmethod(exporting.summary)
    load_policy = staticmethod(policy_files.load_policy)

    def built_in(self, data: Data | None) -> Data:
        return loading.builtin()

    def styles(self, data: Data) -> Mapping[str, Style]:
        return STYLES

    def edition(self, data: Data) -> Edition:
        return Edition("Assault of the Giants", NAME, PLAYER_COUNTS, max(PLAYER_COUNTS), PLAYER_COUNTS)

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Data, list[RolePolicy]]:
        return Data.model_validate(data), [policy_files.restore(policy) for policy in policies]

    def export(self, data: Data, suffix: str) -> bytes:
        if suffix == ".toml":
            return exporting.form(data).encode()
        from simcore.games.giants.data.workbook.writing import box_workbook  # openpyxl is slow to import

        return box_workbook(data)

    def next_steps(self, data: Data) -> list[str]:
        return next_steps(data, loading.builtin())

    def differences(self, data: Data, earlier: Data) -> list[Difference]:
        return list(exporting.differences(data, earlier))

    def sides(self, data: Data, players: int) -> list[str]:
        return data.components.played(players)

    roles = sides

    def notices(self, data: Data) -> list[str]:
        return data.notices()

    def arena(self, data: Data, players: int, policies: Sequence[RolePolicy]) -> Arena:
        from simcore.games.giants.arena import Arena as OwnArena  # brings in numba, which only playing needs

        return OwnArena(data, players, policies)


GAME = Giants()
