"""What the policies of every game share: weights with ranges, styles, and the settings that follow a name."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, Self

from simcore.inputs.values import Model
from simcore.problems import fold, quoted, refuse, unknown

DEFAULT_POLICY = "tuned"
UNTRAINED = "heuristic"
RANDOM = "random"
PRIORITY = "priority"  # the style of a policy of lists
SEARCH = "search"
DEFAULT_ROLLOUTS = 1000
MAX_ROLLOUTS = 100_000

SETTING = re.compile(r"(?P<rest>.+):\s*(?P<key>[a-z]+)\s*=\s*(?P<value>[^:/\\]*)", re.IGNORECASE | re.DOTALL)
PLAIN_SEARCH = re.compile(rf"{SEARCH}(\s*:\s*(?P<rollouts>[^.]*))?")
RATE = re.compile(r"(?P<number>[0-9]*[.,]?[0-9]+)\s*(?P<percent>%?)")

Weights = dict[str, float]


class Weight(NamedTuple):
    """What a weight means, and the range in which training looks for its value."""

    low: float
    high: float
    meaning: str


class Style(NamedTuple):
    """A way of playing, and the narrower ranges that hold a policy to it in training."""

    constraint: str
    ranges: Mapping[str, tuple[float, float]] = {}


class Policy(Model):
    """A resolved policy. It has a table of weights for each role: one for all seats, or one for each side."""

    name: str
    style: str
    errors: float = 0  # the share of its choices at which it makes another, at random
    rollouts: int = 0  # for each decision that it searches

    @property
    def tables(self) -> dict[str, Weights]:
        raise NotImplementedError

    def with_tables(self, tables: Mapping[str, Weights]) -> Self:
        """A copy with these roles' weights replaced."""
        raise NotImplementedError


class RolePolicy(Policy):
    """Of a game whose sides may each have their own weights."""

    weights: dict[str, Weights]

    @property
    def tables(self) -> dict[str, Weights]:
        return self.weights

    def with_tables(self, tables: Mapping[str, Weights]) -> Self:
        return self.model_copy(update={"weights": {**self.weights, **tables}})


class Condition(Model):
    quantity: str
    comparison: Literal["<", "<=", "=", ">=", ">"]
    number: float


class Entry(Model):
    """Of a priority list."""

    verb: str
    piece: str
    conditions: tuple[Condition, ...] = ()


class Bot(RolePolicy):
    """Of a game of `Rules`. Its lists decide what they can, and its weights and any network the rest."""

    network: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    entries: tuple[Entry, ...] = ()
    listed: tuple[str, ...] = ()  # the verbs that have a list, which may be empty


class Request(NamedTuple):
    """A policy as it was asked for."""

    base: str  # a built-in name or a file
    suffix: str  # the settings, as they go into its name
    settings: dict[str, float]


def read_request(text: str) -> Request:
    """Take the settings off the end of a name, as in `search:500`, `greedy:errors=5%` or `mine.toml:search=500`."""
    place, base, settings, suffix = f"policy {quoted(text)}", text.strip(), dict[str, float](), ""
    while found := SETTING.fullmatch(base):
        base, key = found["rest"].strip(), fold(found["key"])
        if key not in ("errors", SEARCH):
            raise refuse(place, unknown("setting", key, ("errors", SEARCH)))
        field, read = ("errors", _error_rate) if key == "errors" else ("rollouts", _rollouts)
        if field in settings:
            raise refuse(place, f"{key} is given twice")
        settings[field] = value = read(found["value"].strip(), place)
        suffix = (f":errors={value * 100:g}%" if key == "errors" else f":{SEARCH}={value}") + suffix
    return Request(base, suffix, settings)


def plain_search(base: str) -> int | None:
    """The rollouts that `search` or `search:N` asks for, or None for any other policy."""
    found = PLAIN_SEARCH.fullmatch(fold(base))
    if not found:
        return None
    return DEFAULT_ROLLOUTS if found["rollouts"] is None else _rollouts(found["rollouts"], f"policy {quoted(base)}")


def _rollouts(text: str, place: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 2 <= int(text) <= MAX_ROLLOUTS):
        raise refuse(place, f"the rollouts must be a whole number from 2 to {MAX_ROLLOUTS}, not {quoted(text)}")
    return int(text)


def _error_rate(text: str, place: str) -> float:
    found = RATE.fullmatch(text)
    rate = float(found["number"].replace(",", ".")) / (100 if found["percent"] else 1) if found else None
    if rate is None or rate > 1:
        raise refuse(place, f"errors must be a rate from 0% to 100%, written as 10% or 0.1, not {quoted(text)}")
    return rate


def shipped_file(folder: Path, name: str, players: int) -> Path:
    """A built-in policy's weights for this many players or, if it has one set for all counts, that set."""
    own = folder / f"{name}-{players}.toml"
    return own if name == DEFAULT_POLICY else own.with_name(f"{name}.toml")
