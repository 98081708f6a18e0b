"""Ascension, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore import games
from simcore.ascension import exporting, loading, policy_files
from simcore.ascension.effects.compiler import compile_effects
from simcore.ascension.kernel.limits import MAX_CENTER_DECK, MAX_PLAYERS
from simcore.ascension.model import NAME, Data
from simcore.ascension.policy_files import Bot
from simcore.ascension.weights import STYLES, WEIGHTS
from simcore.policies import Style, Weight

if TYPE_CHECKING:
    from simcore.matches import Arena


class Ascension:
    name = NAME
    title = "Ascension: Chronicle of the Godslayer"
    rules_version = 1
    player_counts = range(2, MAX_PLAYERS + 1)
    default_players = 2
    tables: tuple[str, ...] = ("players", "events", "picks", "rounds")
    export_suffixes: tuple[str, ...] = (".csv", ".tsv", ".xlsx", ".toml")
    policy_names: tuple[str, ...] = policy_files.BUILT_IN
    weights: Mapping[str, Weight] = WEIGHTS
    styles: Mapping[str, Style] = STYLES

    load_policy = staticmethod(policy_files.load_policy)
    values = staticmethod(exporting.values)
    export = staticmethod(exporting.export)

    def load_data(self, files: Sequence[Path], changes: Sequence[str], unpriced: bool = False) -> Data:
        return _compilable(loading.load_data(files, changes, unpriced))

    def edited(self, data: Data, files: Sequence[Path], changes: Sequence[str]) -> Data:
        return _compilable(loading.edited(data, files, changes))

    def place_in_file(self, path: tuple[str, ...]) -> tuple[str, ...]:
        return ("cards", *path) if len(path) == 2 and path[0] != "rules" else path

    def aligned(self, variants: Sequence[Data]) -> list[Data]:
        decks = [data.center_deck for data in variants]
        places = {name: max(deck.get(name, 0) for deck in decks) for name in sorted(set().union(*decks))}
        if sum(places.values()) > MAX_CENTER_DECK:
            return list(variants)
        return [data.model_copy(update={"places": places}) for data in variants]

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Data, list[Bot]]:
        return Data.model_validate(data), [policy_files.restore(policy) for policy in policies]

    def differences(self, data: Data, earlier: Data | None = None) -> list[games.Difference]:
        return list(exporting.differences(data, earlier or loading.builtin()))

    def sides(self, data: Data, players: int) -> list[str]:
        return [f"Player {seat + 1}" for seat in range(players)]

    def roles(self, data: Data, players: int) -> list[str]:
        return [policy_files.ROLE] * players

    def notices(self, data: Data) -> list[str]:
        return []

    def engine(self, data: Data, policies: Sequence[Bot]) -> games.Engine:
        from simcore.ascension.engine import Engine  # brings in numba, which only playing needs

        return Engine(data, policies)

    def arena(self, data: Data, players: int, policies: Sequence[Bot]) -> "Arena":
        from simcore.ascension.engine import Arena

        return Arena(data, players, policies)


def _compilable(data: Data) -> Data:
    compile_effects({card.name: card.tree for card in data.cards})  # refuses what would not fit
    return data


GAME: games.Game = Ascension()
