"""Policies as a designer sees them: `heuristic`, `random`, or a TOML file of weights."""

from functools import cache
from pathlib import Path
from typing import Literal

from simcore.giants.loading import BUILTIN
from simcore.giants.model import NAME, RACES, Data
from simcore.inputs.documents import policy_file, read_document, read_weights
from simcore.inputs.values import Given, Model
from simcore.problems import Problem, fold, raise_any

BUILT_IN = ("heuristic", "random")

Weights = dict[str, dict[str, float]]  # by race


class Bot(Model):
    name: str
    style: Literal["heuristic", "random"]
    weights: Weights


def _read(path: Path, defaults: Weights | None) -> Weights:
    """`[weights]` is for every race, and a race's own table then changes some."""
    problems: list[Problem] = []
    document, nothing = read_document(path, NAME, ["weights", *RACES], problems), Given({}, "")
    common = document.get("weights", nothing)
    if defaults is None:
        assert isinstance(common.value, dict)
        defaults = dict.fromkeys(RACES, common.value)
    weights = {
        race: read_weights(document.get(race, nothing), read_weights(common, defaults[race], problems), problems)
        for race in RACES
    }
    raise_any(list(dict.fromkeys(problems)))
    return weights


@cache
def default_weights() -> Weights:
    return _read(BUILTIN / "heuristic.toml", None)


def load_policy(name_or_file: str, data: Data) -> Bot:
    if (name := fold(name_or_file)) in BUILT_IN:
        return Bot(name=name, style="random" if name == "random" else "heuristic", weights=default_weights())
    path, name = policy_file(name_or_file, BUILT_IN)
    return Bot(name=name, style="heuristic", weights=_read(path, default_weights()))
