"""Variants of a game, from options or from an experiment file, all checked before any game is played."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from analysis.sampler import open_sampler
from analysis.store.results import Results
from simcore.inputs.documents import changed_path, entries_of, list_of, read_document, table_of
from simcore.inputs.values import Given, Model, key_of, switch, text, validate, whole
from simcore.problems import InputError, Problem, fold, printable, quoted, raise_any, refuse, some_of, unknown
from simcore.registry import find_game
from simcore.runs.runner import MAX_SEED
from simcore.setups import FileName, Setup, check_count, each

log = logging.getLogger("evenhand")

MOST_VARIANTS = 500
MOST_DESCRIBED = 3  # of the variants that are edits alone
LONGEST_NAME = 120
BASELINE = "baseline"
NOTICES = "own_notices"


@dataclass(frozen=True)
class Variant:
    """Files and then edits, to be laid over the baseline."""

    changes: str | Sequence[str] = ()
    data: FileName | Sequence[FileName] = ()
    place: str = field(default="", compare=False)  # where it was written, for messages


Variants = Mapping[str, Variant | str | Sequence[str]]


def one_policy(setup: Setup) -> Any:
    if any(other != setup.policies[0] for other in setup.policies):
        raise refuse(
            "--policy", "give one for all seats, so that the game is measured and not the bots. duel compares bots"
        )
    return setup.policies[0]


def seated_at(setup: Setup, players: Iterable[int]) -> list[Setup]:
    """At each of these numbers of players, or else at its own."""
    policy = one_policy(setup)
    return [setup.seating(policy, check_count(setup.edition, count)) for count in dict.fromkeys(players)] or [setup]


def named(changes: Sequence[str], files: Iterable[Path]) -> dict[str, Variant]:
    """The variants of a command line: all its edits as one, and each file as another."""
    variants = {printable(", ".join(changes))[:LONGEST_NAME]: Variant(changes)} if changes else {}
    paths = list(dict.fromkeys(files))
    stems = [fold(path.stem) for path in paths]
    for path in paths:
        plain = stems.count(fold(path.stem)) == 1 and fold(path.stem) != BASELINE
        variants[printable(path.stem if plain else str(path))] = Variant(data=[path])
    return variants


def resolve(setup: Setup, variants: Variants) -> dict[str, Any]:
    """The data of each variant."""
    if not variants:
        raise refuse("whatif", "there is nothing to try. Give --change, --variant or --file")
    if len(variants) > MOST_VARIANTS:
        raise refuse("whatif", f"takes at most {MOST_VARIANTS} variants, not {len(variants):,}")
    resolved, problems = {}, list[Problem]()
    for name, given in variants.items():
        variant = given if isinstance(given, Variant) else Variant(given)
        if fold(name) == BASELINE:
            problems.append(Problem(variant.place or "whatif", f"a variant cannot be called {quoted(name)}"))
        try:
            resolved[name] = setup.game.edited(setup.data, list(map(Path, each(variant.data))), each(variant.changes))
            _warn_of_idle_edits(setup, resolved[name], each(variant.changes))
            if variant.data or len(resolved) <= MOST_DESCRIBED:
                log.info("The variant %s. %s", quoted(name), " ".join(setup.game.summary(resolved[name], setup.data)))
        except InputError as error:
            problems += (_placed(problem, variant.place) for problem in error.problems)
    raise_any(problems)
    return resolved


def files_of(variants: Variants) -> list[Path]:
    return [Path(name) for variant in variants.values() if isinstance(variant, Variant) for name in each(variant.data)]


def _placed(problem: Problem, place: str) -> Problem:
    return Problem(f"{place}, {problem.place.replace('--change', 'change')}", problem.cause) if place else problem


def _warn_of_idle_edits(setup: Setup, data: Any, changes: Sequence[str]) -> None:
    before, after = (
        {key_of(".".join(path)): value for path, value in setup.game.values(side).items()}
        for side in (setup.data, data)
    )
    for change in changes:
        if (path := changed_path(change)) in before and before[path] == after.get(path):
            log.warning("%s changes nothing: the baseline has that value already.", quoted(change))


def edits_between(setup: Setup, data: Any) -> dict[tuple[str, ...], tuple[Any, Any]]:
    """The values that a variant changes, before and after. What one side lacks is None there."""
    before, after = setup.game.values(setup.data), setup.game.values(data)
    pairs = {path: (before.get(path), after.get(path)) for path in after | before}
    return {path: (old, new) for path, (old, new) in pairs.items() if old != new}


def _number(value: object) -> object:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"must be a number, not {quoted(value)}")
    return value


def _seed(value: object) -> object:
    if type(value) is not int or not 0 <= value <= MAX_SEED:
        raise ValueError(f"must be a whole number from 0 to {MAX_SEED:,}, not {quoted(value)}")
    return value


def _several(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


def _joined(value: object) -> object:
    return ",".join(map(str, value)) if isinstance(value, list) else value


class Settings(Model):
    """What an experiment file may set. An option on the command line comes first."""

    players: Annotated[tuple[Annotated[int, whole(1, 99)], ...], BeforeValidator(_several)] = ()
    sets: Annotated[str, text(200), BeforeValidator(_joined)] | None = None
    mode: Annotated[str, text(40)] | None = None
    policy: Annotated[str, text(1000)] | None = None
    seed: Annotated[int, BeforeValidator(_seed)] | None = None
    precision: Annotated[float, BeforeValidator(_number)] | None = None
    tolerance: Annotated[float, BeforeValidator(_number)] | None = None
    effort: Annotated[float, BeforeValidator(_number)] | None = None
    adapt: Annotated[bool, switch()] = False


class ExperimentFile(NamedTuple):
    settings: Settings
    data: list[Path]  # of the baseline
    variants: dict[str, Variant]


def read_experiment(path: Path, game: str) -> ExperimentFile:
    """The files that it names are looked for beside it."""
    problems: list[Problem] = []
    document = read_document(path, game, [*Settings.model_fields, "data", "variants"], problems)

    def texts(given: Given | None) -> list[str]:
        items = list_of(given) if given else []
        problems.extend(
            Problem(place, f"must be text in quotes, not {quoted(value)}")
            for value, place in items
            if not isinstance(value, str)
        )
        return [str(value) for value, _ in items]

    def files(given: Given | None) -> list[Path]:
        return [path.parent / name for name in texts(given)]

    baseline, variants = files(document.pop("data", None)), {}
    for name, table in entries_of(document.pop("variants", Given({}, "")), problems):
        fields = table_of(table, problems)
        if len(name) > LONGEST_NAME:
            problems.append(Problem(table.place, f"a variant's name has at most {LONGEST_NAME} characters"))
        for key in fields.keys() - {"changes", "data"}:
            problems.append(Problem(fields[key].place, unknown("key", key, ["changes", "data"])))
        variants[printable(name)[:LONGEST_NAME]] = Variant(
            texts(fields.get("changes")), files(fields.get("data")), table.place
        )
    settings = validate(Settings, document, str(path), problems)
    if not variants and not problems:
        problems.append(Problem(str(path), 'has no variant. Each is a table such as [variants."Dear Mystic"]'))
    raise_any(problems)
    assert settings
    try:
        open_sampler(settings.precision, settings.tolerance or 0, effort=settings.effort, threads=1)
    except InputError as error:
        raise refuse(f"{path}, {error.problems[0].place.lstrip('-')}", error.problems[0].cause) from None
    if settings.policy and ".toml" in settings.policy.lower():
        settings = settings.model_copy(update={"policy": str(path.parent / settings.policy)})
    return ExperimentFile(settings, baseline, variants)


def read_request(game: str, file: Path | None, changes: Sequence[str], files: Iterable[Path]) -> ExperimentFile:
    """An experiment file, if there is one, with the variants of a command line after its own."""
    filed = read_experiment(file, find_game(game).name) if file else ExperimentFile(Settings(), [], {})
    more = named(changes, files)
    for name in more.keys() & filed.variants:
        raise refuse(file, f"has a variant {quoted(name)} too. Rename one of them")
    return filed._replace(variants=filed.variants | more)


def note_notices(results: Results, setup: Setup, played: Mapping[str, Any]) -> None:
    """Keep those of each changed game that was played, where they are not the baseline's."""
    usual = setup.game.notices(setup.data)
    own = ((name, notice) for name, data in played.items() for notice in setup.game.notices(data))
    if rows := [{"game": name, "notice": notice} for name, notice in own if notice not in usual]:
        results.add(NOTICES, ["game", "notice"], {}, rows)


def notices_of(results: Results, setup: Setup) -> list[str]:
    """Each says which games it is about, if it is not about all."""
    usual, by_notice = setup.game.notices(setup.data), dict[str, list[str]]()
    for row in results.rows(NOTICES):
        by_notice.setdefault(row["notice"], []).append(row["game"])
    own = [f"With {some_of(names)}: {notice}" for notice, names in by_notice.items()]
    return [*own, *(f"In the baseline: {notice}" for notice in usual)] if own else usual
