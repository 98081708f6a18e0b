"""Ascension, as a `Game`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from simcore.arena import Arena
from simcore.game import Budgets, Difference, Edition, Game
from simcore.games.ascension.bots import policy_files
from simcore.games.ascension.bots.policy_files import Bot
from simcore.games.ascension.bots.weights import WEIGHTS, idle_weights, styles
from simcore.games.ascension.data import boxes, comparing, exporting, loading
from simcore.games.ascension.data.model import NAME, Data
from simcore.games.ascension.effects.compiler import compile_effects
from simcore.games.ascension.rules.limits import MAX_CENTER_DECK
from simcore.problems import listing

MOST_NAMED = 6  # sets, in a title or a notice
OWN_GAME = "Untitled deck-builder"
_OTHER_COUNTS = {
    boxes.STANDARD: "--mode solo seats 1",
    boxes.TEAM: "the standard mode seats 2 to 6, and solo 1",
    boxes.SOLO: "the standard mode seats 2 to 6, and team 4 or 6",
}


class Ascension(Game):
    name = NAME
    rules_version = 2
    tables = ("players", "events", "picks", "rounds")
    export_suffixes = (".csv", ".tsv", ".xlsx", ".toml")
    policy_names = policy_files.BUILT_IN
    weights = WEIGHTS
    partners = ("heuristic", "greedy", "rush")
    panel = ("tuned", "thin", "heuristic", "tuned:errors=10%")
    # Games are cheap and the weights are tightly coupled, so many generations do more than large ones.
    budgets = Budgets(
        6_000_000, candidates=32, generations=12, adapting=400_000, study=1, rollouts=50, searched=500, screening=1_500
    )
    cap_rules: Mapping[str, str] = {"turns": "max_turns", "actions": "max_actions"}

    load_policy = staticmethod(policy_files.load_policy)
    idle_weights = staticmethod(idle_weights)
    styles = staticmethod(styles)
    sets_named = staticmethod(boxes.sets_named)
    values = staticmethod(exporting.values)
    export = staticmethod(exporting.export)

    def load_data(
        self, files: Sequence[Path], changes: Sequence[str], unpriced: bool, sets: Sequence[str], mode: str | None
    ) -> Data:
        return _compilable(loading.load_data(files, changes, unpriced, sets, mode))

    def edition(self, data: Data) -> Edition:
        counts, seats = boxes.PLAYER_COUNTS[data.mode], sum(boxes.BOXES[code].seats for code in data.sets)
        modes = {} if data.mode == boxes.STANDARD else {"--mode": data.mode}
        sets = {} if data.sets == (boxes.BASE,) else {"--sets": ",".join(data.sets)}
        titles = [boxes.BOXES[code].title for code in data.sets]
        title = f"Ascension: {listing(titles) if len(titles) <= MOST_NAMED else f'{len(titles)} sets mixed'}"
        title = data.title or (OWN_GAME if data.is_own_game else title)
        return Edition(
            title + f", {data.mode} play" * bool(modes),
            f"{NAME} with --mode {data.mode}" if modes else NAME,
            counts,
            counts[0],
            [count for count in counts if count <= seats] or counts[:1],
            sets | modes,
            _OTHER_COUNTS[data.mode],
            data.is_own_game,
        )

    def built_in(self, data: Data) -> Data:
        """A game of the designer's own starts from the rules alone."""
        printed: Data = loading.builtin(data.sets, data.mode)
        return printed.changed(cards=(), vocabulary=data.vocabulary, title=data.title) if data.is_own_game else printed

    def wording(self, data: Data) -> Callable[[str], str]:
        return data.wording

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
        return Data.restored(data), [policy_files.restore(policy) for policy in policies]

    def differences(self, data: Data, earlier: Data) -> list[Difference]:
        return list(comparing.differences(data, earlier))

    def summary(self, data: Data, earlier: Data) -> list[str]:
        return comparing.summary(data, earlier)

    def sides(self, data: Data, players: int) -> list[str]:
        noun = "Team" if data.mode == boxes.TEAM else "Player"
        return [f"{noun} {side + 1}" for side in range(min(data.sides(players), players))]

    def sets(self, named: Sequence[str]) -> Sequence[str]:
        return boxes.read_sets(named) if named else boxes.SETS

    def sets_of(self, data: Data) -> Sequence[str]:
        return data.sets

    def notices(self, data: Data) -> list[str]:
        single = [boxes.BOXES[code].title for code in data.sets if code != boxes.BASE]
        which = listing(single) if len(single) <= MOST_NAMED else "the expansions"
        sourced = f"The numbers of {which} rest on one source, the digital edition; printed cards may differ."
        rules = f"Parts of the rules of {data.mode} play are unconfirmed defaults, which the manual lists."
        return [sourced] * bool(single) + [rules] * (data.mode != boxes.STANDARD)

    def arena(self, data: Data, players: int, policies: Sequence[Bot]) -> Arena:
        from simcore.games.ascension.arena import Arena as OwnArena  # brings in numba, which only playing needs

        return OwnArena(data, players, policies)


def _compilable(data: Data) -> Data:
    compile_effects(data)  # refuses what would not fit
    return data


GAME = Ascension()
