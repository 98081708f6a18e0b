"""Ascension, behind the interface that every game has."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore import games
from simcore.ascension import boxes, comparing, exporting, loading, policy_files
from simcore.ascension.effects.compiler import compile_effects
from simcore.ascension.kernel.limits import MAX_CENTER_DECK
from simcore.ascension.model import NAME, Data
from simcore.ascension.policy_files import Bot
from simcore.ascension.weights import STYLES, WEIGHTS, idle_weights
from simcore.policies import Style, Weight
from simcore.problems import listing

if TYPE_CHECKING:
    from simcore.matches import Arena


MOST_NAMED = 6  # sets, in a title or a notice
_OTHER_COUNTS = {
    boxes.STANDARD: "--mode solo seats 1",
    boxes.TEAM: "the standard mode seats 2 to 6, and solo 1",
    boxes.SOLO: "the standard mode seats 2 to 6, and team 4 or 6",
}


class Ascension:
    name = NAME
    title = "Ascension: Chronicle of the Godslayer"
    rules_version = 2
    player_counts = boxes.PLAYER_COUNTS[boxes.STANDARD]
    default_players = 2
    tables: tuple[str, ...] = ("players", "events", "picks", "rounds")
    export_suffixes: tuple[str, ...] = (".csv", ".tsv", ".xlsx", ".toml")
    policy_names: tuple[str, ...] = policy_files.BUILT_IN
    weights: Mapping[str, Weight] = WEIGHTS
    styles: Mapping[str, Style] = STYLES
    cap_rules: Mapping[str, str] = {"turns": "max_turns", "actions": "max_actions"}

    load_policy = staticmethod(policy_files.load_policy)
    idle_weights = staticmethod(idle_weights)
    values = staticmethod(exporting.values)
    export = staticmethod(exporting.export)

    def load_data(
        self,
        files: Sequence[Path],
        changes: Sequence[str],
        unpriced: bool = False,
        sets: Sequence[str] = (),
        mode: str | None = None,
    ) -> Data:
        return _compilable(loading.load_data(files, changes, unpriced, sets, mode))

    def edition(self, data: Data) -> games.Edition:
        counts, seats = boxes.PLAYER_COUNTS[data.mode], sum(boxes.BOXES[code].seats for code in data.sets)
        modes = {} if data.mode == boxes.STANDARD else {"--mode": data.mode}
        sets = {} if data.sets == (boxes.BASE,) else {"--sets": ",".join(data.sets)}
        titles = [boxes.BOXES[code].title for code in data.sets]
        title = f"Ascension: {listing(titles) if len(titles) <= MOST_NAMED else f'{len(titles)} sets mixed'}"
        return games.Edition(
            title + f", {data.mode} play" * bool(modes),
            f"{NAME} with --mode {data.mode}" if modes else NAME,
            counts,
            counts[0],
            [count for count in counts if count <= seats] or counts[:1],
            sets | modes,
            _OTHER_COUNTS[data.mode],
        )

    def built_in(self, data: Data) -> Data:
        return loading.builtin(data.sets, data.mode)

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
        return list(comparing.differences(data, earlier or self.built_in(data)))

    def summary(self, data: Data, earlier: Data | None = None) -> list[str]:
        return comparing.summary(data, earlier or self.built_in(data))

    def sides(self, data: Data, players: int) -> list[str]:
        noun = "Team" if data.mode == boxes.TEAM else "Player"
        return [f"{noun} {side + 1}" for side in range(min(data.sides(players), players))]

    def roles(self, data: Data, players: int) -> list[str]:
        return [policy_files.ROLE] * len(self.sides(data, players))

    def notices(self, data: Data) -> list[str]:
        single = [boxes.BOXES[code].title for code in data.sets if code != boxes.BASE]
        which = listing(single) if len(single) <= MOST_NAMED else "the expansions"
        sourced = f"The numbers of {which} rest on one source, the digital edition; printed cards may differ."
        rules = f"Parts of the rules of {data.mode} play are unconfirmed defaults, which the manual lists."
        return [sourced] * bool(single) + [rules] * (data.mode != boxes.STANDARD)

    def engine(self, data: Data, policies: Sequence[Bot]) -> games.Engine:
        from simcore.ascension.engine import Engine  # brings in numba, which only playing needs

        return Engine(data, policies)

    def arena(self, data: Data, players: int, policies: Sequence[Bot]) -> "Arena":
        from simcore.ascension.engine import Arena

        return Arena(data, players, policies)


def _compilable(data: Data) -> Data:
    compile_effects(data.cards)  # refuses what would not fit
    return data


GAME: games.Game = Ascension()
