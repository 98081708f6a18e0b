"""TOML files and `--change` edits."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from simcore.inputs.files import decoded
from simcore.inputs.values import Given, key_of
from simcore.policies import UNTRAINED, RolePolicy, Weights
from simcore.problems import Problem, fold, printable, quoted, raise_any, refuse, unknown

FILE_FORMAT = 1  # of data and policy files

# The field is the last word before the first "=", since a card's name may hold dots and an effect anything.
CHANGE = re.compile(r"(?P<owner>.+?)\.(?P<field>[\w -]+)=(?P<value>.*)", re.DOTALL)
LONGEST_CHANGE = 2000
MAX_WEIGHT = 1000


class Change(NamedTuple):
    owner: str
    field: str
    given: Given


def read_change(text: str) -> Change:
    place = f"--change {quoted(text)}"
    if len(text) > LONGEST_CHANGE:
        raise refuse(place, f"is longer than the limit of {LONGEST_CHANGE:,} characters")
    parts = CHANGE.fullmatch(text)
    if not parts:
        raise refuse(place, "must have the form NAME.field=VALUE")
    return Change(parts["owner"].strip(), key_of(parts["field"]), Given(parts["value"].strip(), place))


def changed_path(text: str) -> str:
    """The path that an edit sets, as `key_of` gives it."""
    return key_of(text.partition("=")[0])


def change_text(path: Sequence[str], value: object) -> str:
    """An edit, as `read_change` takes it."""
    return f"{'.'.join(path)}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"


def as_toml(given: Given) -> Given:
    """The value of an edit as a list or a quoted text, if it is written as one."""
    if str(given.value).startswith(("[", '"')):
        with suppress(tomllib.TOMLDecodeError, RecursionError):
            return Given(tomllib.loads(f"value = {given.value}")["value"], given.place)
    return given


def read_document(path: Path, game: str, keys: Iterable[str], problems: list[Problem]) -> dict[str, Given]:
    """The top level of a game's TOML file, less `game` and `format`, which are checked here."""
    try:
        content = tomllib.loads(decoded(path)[0].removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise refuse(path, f"is not valid TOML: {error}") from None
    except RecursionError:
        raise refuse(path, "is nested too deeply") from None
    document = table_of(Given(content, str(path)), problems, separator=", ")
    stated = document.pop("game", Given(game, ""))
    if fold(str(stated.value)) != game:
        raise refuse(stated.place, f"the file is for {quoted(stated.value)}, not for {game}")
    version = document.pop("format", Given(FILE_FORMAT, ""))
    if version.value not in (FILE_FORMAT, str(FILE_FORMAT)):
        raise refuse(version.place, f"this evenhand reads format {FILE_FORMAT}, not {quoted(version.value)}")
    keys = list(keys)
    for key in [key for key in document if key not in keys]:
        problems.append(Problem(document.pop(key).place, unknown("key", key, keys)))
    return document


def entries_of(table: Given, problems: list[Problem], separator: str = ".") -> list[tuple[str, Given]]:
    """A TOML table's keys as they were typed, each value with its path."""
    if not isinstance(table.value, dict):
        problems.append(Problem(table.place, f"must be a table, not {quoted(table.value)}"))
        return []
    return [
        (key, Given(value, f"{table.place}{separator}{key if key.isidentifier() else quoted(key)}"))
        for key, value in table.value.items()
    ]


def table_of(table: Given, problems: list[Problem], separator: str = ".") -> dict[str, Given]:
    """A TOML table whose keys are the names of fields."""
    fields: dict[str, Given] = {}
    for key, given in entries_of(table, problems, separator):
        if key_of(key) in fields:
            problems.append(Problem(given.place, "is given twice"))
        fields[key_of(key)] = given
    return fields


def list_of(items: Given) -> list[Given]:
    """A TOML array, each item with its place. A lone value is a list of one."""
    values: list[Any] = items.value if isinstance(items.value, list) else [items.value]
    return [Given(value, f"{items.place}, entry {number}") for number, value in enumerate(values, 1)]


def read_weights(table: Given, defaults: Mapping[str, float], problems: list[Problem]) -> dict[str, float]:
    """A policy's weights, laid over its defaults."""
    weights = dict(defaults)
    for name, (value, place) in table_of(table, problems).items():
        if name not in weights:
            problems.append(Problem(place, unknown("weight", name, weights)))
        elif isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MAX_WEIGHT:
            weights[name] = float(value)
        else:
            cause = f"must be a number from -{MAX_WEIGHT:,} to {MAX_WEIGHT:,}, not {quoted(value)}"
            problems.append(Problem(place, cause))
    return weights


def read_style(given: Given | None, styles: Collection[str], problems: list[Problem]) -> str | None:
    if given is None:
        return None
    if fold(str(given.value)) in styles:
        return fold(str(given.value))
    problems.append(Problem(given.place, unknown("style", given.value, styles)))
    return None


def read_role_weights(
    document: Mapping[str, Given], defaults: Mapping[str, Weights], problems: list[Problem]
) -> dict[str, Weights]:
    """`[weights]` is for every side, and a side's own table then changes some."""
    nothing = Given({}, "")
    common = {role: read_weights(document.get("weights", nothing), own, problems) for role, own in defaults.items()}
    return {role: read_weights(document.get(role, nothing), common[role], problems) for role in defaults}


def read_policy_document(
    path: Path, game: str, keys: Collection[str], problems: list[Problem], or_else: str = ""
) -> dict[str, Given]:
    document = read_document(path, game, keys, problems)
    if not document and not problems:
        raise refuse(path, f"is empty. A policy file has a [weights] table, or a table for a side{or_else}")
    return document


def read_role_policy(
    path: Path, name: str, game: str, defaults: Mapping[str, Weights], styles: Collection[str]
) -> RolePolicy:
    problems = list[Problem]()
    document = read_policy_document(path, game, ["style", "weights", *defaults], problems)
    weights, style = (
        read_role_weights(document, defaults, problems),
        read_style(document.get("style"), styles, problems),
    )
    raise_any(list(dict.fromkeys(problems)))
    return RolePolicy(name=name, style=style or UNTRAINED, weights=weights)


def policy_file(name_or_file: str, built_in: Collection[str]) -> tuple[Path, str]:
    """The file that a policy other than the built-in ones must be, and the name that it goes by."""
    path = Path(name_or_file)
    if not path.suffix and len(path.parts) <= 1:
        raise refuse("--policy", f"{unknown('policy', name_or_file, built_in)} A file's name ends in .toml.")
    # A file called random.toml must not pass for the built-in policy in a report.
    return path, printable(path.name if fold(path.stem) in built_in else path.stem)
