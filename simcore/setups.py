"""A game with its data and its players, checked and ready to play."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from simcore.game import Difference, Edition, Game
from simcore.inputs.files import check_target, save
from simcore.policies import DEFAULT_POLICY, PRIORITY, SEARCH, Style, plain_search, read_request
from simcore.problems import listing, quoted, refuse
from simcore.registry import find_game
from simcore.shell import command_text

FileName = str | PathLike[str]
Some = FileName | Iterable[FileName] | None  # one, several or none


@dataclass(frozen=True)
class Setup:
    """Everything but the seed that decides how games go. Make one with `load`."""

    game: Game
    data: Any
    policies: tuple[Any, ...]  # one a seat
    files: tuple[Path, ...] = field(default=(), compare=False)  # that the data was read from
    changes: tuple[str, ...] = field(default=(), compare=False)  # that were made to it then
    policy_files: tuple[Path, ...] = field(default=(), compare=False)

    @property
    def inputs(self) -> tuple[Path, ...]:
        return self.files + self.policy_files

    @property
    def players(self) -> int:
        return len(self.policies)

    @property
    def sides(self) -> int:
        """How many hold a policy and can win: players or teams."""
        return len(self.game.sides(self.data, self.players))

    @property
    def unequal(self) -> bool:
        """Whether the sides have different roles, and so weights of their own."""
        return len(set(self.game.roles(self.data, self.players))) > 1

    @property
    def fair(self) -> float:
        """A side's share of the wins in an even game. A lone player's is a half, against the game itself."""
        return 1 / max(self.sides, 2)

    @property
    def edition(self) -> Edition:
        return self.game.edition(self.data)

    @property
    def policy_names(self) -> list[str]:
        return [policy.name for policy in self.policies]

    def policy(self, name_or_file: FileName) -> Any:
        """Any policy, for this game and number of players."""
        return _load_policy(self.game, str(name_or_file), self.data, self.players)

    def seating(self, policy: Any, players: int) -> "Setup":
        """The same game with this policy in every seat. The default policy has weights for each number of players."""
        base = read_request(policy.name).base if policy.name.startswith((DEFAULT_POLICY, SEARCH)) else ""
        if players != self.players and (base == DEFAULT_POLICY or re.fullmatch(rf"{SEARCH}:\d+", base)):
            policy = _load_policy(self.game, policy.name, self.data, players)
        return replace(self, policies=(policy,) * players)

    def with_data(self, data: Any) -> "Setup":
        """The same players at a variant of the game. A built-in bot of lists draws them up from the data."""

        def seated(policy: Any) -> Any:
            listed = policy.style == PRIORITY and policy.name.partition(":")[0] in self.game.policy_names
            return _load_policy(self.game, policy.name, data, self.players) if listed else policy

        return Setup(self.game, data, tuple(map(seated, self.policies)))

    def with_sets(self, sets: Sequence[str]) -> "Setup":
        """The same files, edits and first policy, with other sets."""
        data = self.game.load_data(self.files, self.changes, False, sets, self.edition.options.get("--mode"))
        name = self.policy_names[0]
        policy = self.policies[0] if self.policy_files else _load_policy(self.game, name, data, self.players)
        return replace(self, data=data, policies=(policy,) * self.players)

    @property
    def retrains(self) -> bool:
        return self.game.retrains and read_request(self.policy_names[0]).base == DEFAULT_POLICY

    def retrained(self) -> "Setup":
        """With the players that a later command will load for this data, where the game trains them on it."""
        if not self.retrains:
            return self
        return self.seating(_load_policy(self.game, self.policy_names[0], self.data, self.players), self.players)

    @property
    def styles(self) -> Mapping[str, Style]:
        return self.game.styles(self.data)

    @property
    def wording(self) -> Callable[[str], str]:
        return self.game.wording(self.data)

    def differences(self) -> list[Difference]:
        """What differs from the built-in game."""
        return self.game.differences(self.data, self.game.built_in(self.data))

    def summary(self) -> list[str]:
        """What game this is, in a few lines."""
        options = " ".join(part for option in self.edition.options.items() for part in option)
        edits = self.game.summary(self.data, self.game.built_in(self.data)) if self.files or self.changes else []
        return [f"The game is {self.edition.title}{f' ({options})' * bool(options)}.", *edits]

    def replay_command(self, folder: Path, index: int) -> str:
        named = ["--game", self.game.file] if self.game.file else []
        return command_text(["evenhand", "replay", str(folder), str(index), *named])

    def export(self, out: FileName, *, overwrite: bool = False) -> None:
        """Write the game's data as a file to edit, of the type that its suffix names."""
        path = Path(out)
        check_target(path, self.game.export_suffixes, overwrite, self.inputs)
        save(path, self.game.export(self.data, path.suffix.lower()))


def load(
    game: FileName,
    *,
    players: int | None = None,
    policies: Some = (),
    data: Some = (),
    changes: str | Iterable[str] | None = (),
    unpriced: bool = False,
    sets: str | Iterable[str] | None = (),
    mode: str | None = None,
) -> Setup:
    """Lay `data` files and then `changes` over a game, and seat its players.

    Give one policy for all seats or one for each. With `unpriced`, a card may have no cost, and is then left
    out of the game for `analysis.cards` to price. `sets` and `mode` are for a game that has them, and
    by default those that a file states.
    Raises `InputError` with everything that is wrong.
    """
    rules = find_game(str(game))
    names = each(policies) or [DEFAULT_POLICY]
    place = "--policy" if players is None else "--players"
    files, edits = tuple(map(Path, each(data))), tuple(each(changes))
    resolved = rules.load_data(files, edits, unpriced, each(sets), mode)
    edition = rules.edition(resolved)
    if players is None:
        players = len(names) if len(names) > 1 else edition.default_players
    check_count(edition, players, place)
    if len(names) not in (1, players):
        raise refuse("--policy", f"give one for all seats or one for each of {players}, not {len(names)}")
    loaded = {name: _load_policy(rules, name, resolved, players) for name in dict.fromkeys(names)}
    seated = tuple(loaded[name] for name in names * (players // len(names)))
    return Setup(rules, resolved, seated, files, edits, files_of_policies(loaded))


def files_of_policies(names: Iterable[str]) -> tuple[Path, ...]:
    return tuple(path for name in names if (path := Path(read_request(name).base)).suffix)


def check_count(edition: Edition, players: int, place: str = "--players") -> int:
    if players not in edition.player_counts:
        counts = listing([str(count) for count in edition.player_counts], "or")
        others = f"; {edition.other_counts}" * bool(edition.other_counts)
        raise refuse(place, f"{edition.name} seats {counts} player{'s' * (counts != '1')}, not {players}{others}")
    return players


def _load_policy(game: Game, text: str, data: Any, players: int) -> Any:
    base, suffix, settings = read_request(text)
    rollouts = plain_search(base)
    if rollouts is None:
        policy = game.load_policy(base, data, players)
        return policy.model_copy(update={"name": policy.name + suffix, **settings})
    if "rollouts" in settings:
        raise refuse(f"policy {quoted(text)}", f"{SEARCH} is given twice")
    update = {"name": f"{SEARCH}:{rollouts}{suffix}", "rollouts": rollouts, **settings}
    return game.load_policy(DEFAULT_POLICY, data, players).model_copy(update=update)


def each(values: Some) -> list[str]:
    return [str(values)] if isinstance(values, str | PathLike) else [str(value) for value in values or ()]
