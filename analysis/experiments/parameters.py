"""The values that a sweep or a search may move, and the patches that come of moving them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import tomli_w

from simcore.inputs.documents import FILE_FORMAT, LONGEST_CHANGE, as_toml, change_text, changed_path
from simcore.inputs.values import Given, key_of
from simcore.problems import InputError, Problem, listing, printable, quoted, raise_any, refuse, unknown
from simcore.setups import Setup

PATCH = "patch.toml"
MOST_VALUES = 200  # of one parameter
SPELT = dict(zip(["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(2, 11), strict=True))
# In an effect, but not within a name.
AMOUNT = re.compile(rf'"[^"]*"|\u201c[^\u201d]*\u201d|\b(?P<amount>[0-9]+|{"|".join(SPELT)})\b', re.IGNORECASE)
SPAN = re.compile(r"\s*([+-]?[0-9]{1,6})\s*\.\.\s*([+-]?[0-9]{1,6})\s*")
TEXTS = ("effect", "reward", "requires", "waived_if")

Path = tuple[str, ...]


class Parameter(NamedTuple):
    path: Path
    amount: int = 0  # which of the numbers in a text, from 1; or 0 for the value itself

    def __str__(self) -> str:
        return ".".join(self.path) + f"#{self.amount}" * bool(self.amount)


Patch = Mapping[Parameter, Any]


def _amounts(text: str) -> list[re.Match[str]]:
    return [found for found in AMOUNT.finditer(text) if found["amount"]]


@dataclass(frozen=True)
class Baseline:
    """The parameters of a baseline."""

    setup: Setup

    @cached_property
    def values(self) -> dict[Path, Any]:
        return self.setup.game.values(self.setup.data)

    def now(self, parameter: Parameter) -> Any:
        value = self.values[parameter.path]
        if not parameter.amount:
            return value
        typed = _amounts(value)[parameter.amount - 1][0]
        return SPELT.get(typed.lower()) or int(typed)

    def numbers(self, path: Path) -> list[Parameter]:
        """A whole number, or each of those in an effect."""
        value = self.values[path]
        if path[-1] in TEXTS:
            return [Parameter(path, amount + 1) for amount in range(len(_amounts(value)))]
        return [Parameter(path)] * (type(value) is int)

    def find(self, text: str, place: str) -> Parameter:
        name, amount = (
            (found[1], int(found[2])) if (found := re.fullmatch(r"(.*)#([0-9]{1,3})\s*", text)) else (text, 0)
        )
        paths = {".".join(path): path for path in self.values}
        wording = self.setup.wording
        by_key = {key_of(each): path for written, path in paths.items() for each in (wording(written), written)}
        path = by_key.get(key_of(name)) or by_key.get(key_of(name.replace('"', "")))
        if path is None:
            raise refuse(place, unknown("value", name.strip(), paths))
        if found and Parameter(path, amount) not in self.numbers(path)[: None if path[-1] in TEXTS else 0]:
            raise refuse(place, f"{quoted(self.values[path])} has no number #{amount}")
        return Parameter(path, amount)

    def edits(self, patch: Patch) -> dict[Path, Any]:
        edits: dict[Path, Any] = {}
        # From the right, so that a number that grows does not move the ones that are yet to be set.
        for (path, amount), value in sorted(patch.items(), key=lambda entry: -entry[0].amount):
            if amount:
                text = edits.get(path, self.values[path])
                found = _amounts(text)[amount - 1]
                value = f"{text[: found.start()]}{value}{text[found.end() :]}"
            edits[path] = value
        return edits

    def data(self, patch: Patch) -> Any:
        changes = [change_text(path, value) for path, value in self.edits(patch).items()]
        return self.setup.game.edited(self.setup.data, [], changes)

    def permits(self, patch: Patch) -> bool:
        try:
            self.data(patch)
        except InputError:
            return False
        return True

    def check(self, patches: Iterable[Patch], place: str) -> None:
        for patch in patches:
            try:
                self.data(patch)
            except InputError as error:
                where = ", ".join(f"{parameter}={value}" for parameter, value in patch.items())
                raise refuse(place, f"with {where}: {error.problems[0].cause}") from None

    def read(self, option: str, text: str) -> tuple[Parameter, list[Any], str]:
        """`PATH=A,B,C` or `PATH=LOW..HIGH`, and its place for messages. A value with a comma needs a TOML list."""
        place, (name, equals, listed) = f"{option} {quoted(text)}", text.partition("=")
        if not equals or not listed.strip() or len(text) > 10 * LONGEST_CHANGE:
            raise refuse(place, "must have the form PATH=A,B,C or PATH=LOW..HIGH")
        parameter, parsed = self.find(name, place), as_toml(Given(listed.strip(), place)).value
        if span := SPAN.fullmatch(listed):
            low, high = sorted(map(int, span.groups()))
            values: list[Any] = list(range(low, min(high, low + MOST_VALUES) + 1))
        else:
            typed = parsed if isinstance(parsed, list) else [part.strip() for part in listed.split(",")]
            values = [int(value) if re.fullmatch("[+-]?[0-9]{1,9}", str(value)) else value for value in typed]
        if len(values) > MOST_VALUES:
            raise refuse(place, f"has more than the limit of {MOST_VALUES} values")
        return parameter, [value for at, value in enumerate(values) if value not in values[:at]], place

    def ranges(self, texts: Sequence[str]) -> dict[Parameter, list[int]]:
        """What `--allow` names."""
        allowed, problems = {}, list[Problem]()
        for text in texts:
            try:
                parameter, values, place = self.read("--allow", text)
                if type(self.now(parameter)) is not int or not all(type(value) is int for value in values):
                    raise refuse(place, "only whole numbers can move. One in an effect is PATH#1, PATH#2 and so on")
                self.check([{parameter: min(values)}, {parameter: max(values)}], place)
                allowed[parameter] = sorted(values)
            except InputError as error:
                problems += error.problems
        raise_any(problems)
        return allowed

    def file(self, data: Any, notes: Iterable[str]) -> str:
        """The text of a data file that turns the baseline's files into this data."""
        game = self.setup.game
        edited = set(map(changed_path, self.setup.changes))
        document: dict[str, Any] = {"game": game.name, "format": FILE_FORMAT}
        for path, value in game.values(data).items():
            if value != self.values.get(path) or key_of(".".join(path)) in edited:
                *tables, name = game.place_in_file(path)
                table = document
                for part in tables:
                    table = table.setdefault(part, {})
                table[name] = value
        changes, files = self.setup.changes, list(map(str, self.setup.files))
        notes = [*notes, *[f"It also holds the baseline's edits: {'; '.join(changes)}."] * bool(changes)]
        notes += [f"Lay it over {listing(files)}."] * bool(files) + game.notices(data)[:1]
        return "".join(f"# {printable(note)}\n" for note in notes) + "\n" + tomli_w.dumps(document)
