"""Loads a game's `Rules` from a file, a folder or an installed package, and compiles them with the play loop."""

import hashlib
import inspect
import json
import re
import sys
import tempfile
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, get_type_hints

import numpy as np

from simcore.game import Rules
from simcore.games import BUILT_IN
from simcore.generic.mistakes import explaining
from simcore.inputs.values import key_of
from simcore.kernel import play
from simcore.kernel.jit import sources_of
from simcore.kernel.layers import WIDTH
from simcore.kernel.moves import MAX_PLAYERS
from simcore.kernel.records import Record, SourceError, layout
from simcore.problems import fold, refuse, unknown

ENTRY_POINTS = "evenhand.games"
ARGUMENTS = {"deal": 4, "mover": 2, "moves": 3, "apply": 4, "score": 3}
ARGUMENTS |= {"tiebreak": 3, "on_turn": 2, "round": 2, "redeal": 4, "features": 4, "position": 3}
ARGUMENTS |= {"in_game": 3, "give": 4, "piece_of": 3, "verb_of": 3}
NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
VERB = re.compile(r"(?!(game|format|weights|network)$)[a-z][a-z_]{0,39}")  # a key of a policy file
MAX_FEATURES, MAX_POSITION, MAX_PIECES, MAX_VERBS = 256, 2048, 500, 16
PACKAGE = "__init__.py"


class AnyMove(Record):
    move: Annotated[list[float], 32]


class NoPosition(Record):
    nothing: float


class Source:
    """The code of a game. It is loaded only from a file that the user named, or a package that they installed."""

    def __init__(self, module: ModuleType, rules: Any, file: str | None) -> None:
        self.rules: Rules[Any, Any] = rules
        self.file, self.path = file, Path(module.__file__ or "")
        self.texts = sources_of(module, within=())
        if not isinstance(rules, Rules):
            raise refuse(self.path, "must end with GAME = Rules(...)")
        self.digest = hashlib.sha256(repr(sorted(self.texts.values())).encode()).hexdigest()[:16]
        with explaining(self.texts, rules):
            self._check()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker of a cluster is sent a file's text, and those that it imports from its folder."""
        folder = self.path.parent
        own = {path: text for path, text in self.texts.items() if self.file and path.is_relative_to(folder)}
        texts = {path.relative_to(folder).as_posix(): text for path, text in own.items()}
        return _received, (self.path.name if self.file else self.rules.name, json.dumps(texts), self.digest)

    def _check(self) -> None:
        rules, counts = self.rules, set(range(2, MAX_PLAYERS + 1))
        faults = {
            "a name of small letters and digits that no built-in game has": (
                not NAME.fullmatch(rules.name) or rules.name in BUILT_IN
            ),
            f"numbers of players from 2 to {MAX_PLAYERS}": not rules.players or not counts >= set(rules.players),
            "a different name in sides for each seat": (
                rules.sides and len(set(map(fold, rules.sides))) < max(*rules.players, len(rules.sides))
            ),
            "pieces together with give or piece_of": bool(rules.pieces) != bool(rules.give or rules.piece_of),
            f"at most {MAX_PIECES} pieces, each with a name of its own": (
                len(set(map(key_of, rules.pieces[:MAX_PIECES]))) < len(rules.pieces)
            ),
            "basic_pieces that are among its pieces": not set(rules.basic_pieces) <= set(rules.pieces),
            f"from 1 to {MAX_VERBS} different verbs, in small letters": (
                not 0 < len(set(filter(VERB.fullmatch, rules.verbs[:MAX_VERBS]))) == len(rules.verbs)
            ),
            "verb_of, since it has several verbs": len(rules.verbs) > 1 and not rules.verb_of,
        }
        for needed in (needed for needed, wrong in faults.items() if wrong):
            raise refuse(self.path, f"Rules needs {needed}")
        for name, field in rules.config.model_fields.items():
            if field.is_required() or name in ("game", "format"):
                cause = "needs a default for" if field.is_required() else "needs another name for"
                raise SourceError(rules.config, f"{cause} the field {name}")
        for name, function in self.functions.items():
            plain = inspect.unwrap(function)
            if plain is function or len(get_type_hints(plain)) != ARGUMENTS[name] + 1:
                raise SourceError(
                    plain, f"needs @kernel, and annotations on {ARGUMENTS[name]} arguments and its result"
                )
        records: list[Any] = [rules.config, rules.state]
        for record in records:
            layout(record)
        for record, most in ((self.features, MAX_FEATURES), (self.position, MAX_POSITION)):
            if not layout(record).itemsize == 8 * len(self._names(layout(record))) <= 8 * most:
                raise SourceError(
                    record, f"must have only floats, and lists and records of them, at most {most} in all"
                )
        for name in (name for name in rules.styles if key_of(name) not in self.feature_names):
            raise refuse(self.path, f"styles: {unknown('feature', name, self.feature_names)}")
        if rules.styles and not (rules.position and rules.verb_of):
            raise refuse(self.path, "styles are for a network that uses pieces, so they need position and verb_of")
        if rules.supply and self.supply < 0:
            raise SourceError(self.position, f"needs a list {rules.supply} with a float for each piece, as supply says")

    @property
    def functions(self) -> dict[str, Any]:
        return {name: function for name in ARGUMENTS if (function := getattr(self.rules, name))}

    @property
    def features(self) -> Any:
        return _filled_by(self.rules.features) if self.rules.features else AnyMove

    @property
    def position(self) -> Any:
        return _filled_by(self.rules.position) if self.rules.position else NoPosition

    @cached_property
    def feature_names(self) -> list[str]:
        return self._names(layout(self.features))

    @cached_property
    def position_names(self) -> list[str]:
        return self._names(layout(self.position))

    @cached_property
    def row_names(self) -> list[str]:
        """Of a network, in the kernel's order."""
        pieces = ["-", *map(key_of, self.rules.pieces)]
        return [
            *(f"position {name}" for name in self.position_names),
            "bias",
            *(f"seat {seat + 1}" for seat in range(MAX_PLAYERS)),
            *(f"style {self.feature_names[feature]}" for feature in self.styles),
            *(f"unit {unit + 1}" for unit in range(WIDTH)),
            "value",
            *(f"feature {name}" for name in self.feature_names),
            *(f"move {verb} {piece}" for verb in self.rules.verbs for piece in pieces),
        ]

    @property
    def styles(self) -> list[int]:
        """The feature of each."""
        return [self.feature_names.index(key_of(name)) for name in self.rules.styles]

    @property
    def supply(self) -> int:
        """Where the list that `Rules.supply` names starts among the position's floats, or -1."""
        first = key_of(f"{self.rules.supply}_{''.join(self.rules.pieces[:1])}")
        return self.position_names.index(first) if first in self.position_names else -1

    def _names(self, dtype: Any, path: str = "") -> list[str]:
        """Of a record's floats. A list that has one for each piece goes by their names."""
        if dtype.shape:
            count, pieces = int(np.prod(dtype.shape)), self.rules.pieces
            parts = [(part, dtype.base) for part in (map(key_of, pieces) if count == len(pieces) else range(count))]
        else:
            parts = [(name, dtype[name]) for name in dtype.names or ()]
        found = [name for part, inner in parts for name in self._names(inner, f"{path}_{part}")]
        return [key_of(path[1:])] if dtype == np.float64 else found

    @cached_property
    def kernel(self) -> Any:
        """A copy of the package `simcore/kernel/play/`."""
        folder, name = Path(play.__file__).parent, f"{play.__name__}_{self.digest}"
        for loaded in [each for each in sys.modules if each.startswith(f"{name}.")]:
            del sys.modules[loaded]
        package, rules = _module(name, folder / PACKAGE), self.rules
        types = {"State": rules.state, "Config": rules.config, "Features": self.features, "Position": self.position}
        parts = {"FEATURES": self.feature_names, "POSITION": self.position_names}
        parts |= {"PIECES": list(rules.pieces), "VERBS": list(rules.verbs), "STYLES": list(rules.styles)}
        package.given = given = _module(f"{name}.given", folder / "given.py")
        vars(given).update(types, GIVEN=self.functions | {count: len(names) for count, names in parts.items()})
        given.GIVEN["SUPPLY"] = self.supply
        given.__loader__.exec_module(given)
        for entry in ("loop", "learning"):
            # Cached code refers to the game's module, which is named after its path.
            vars(import_module(f"{name}.{entry}"))["GAME_SOURCES"] = self.texts | {Path(): str(self.path)}
        for named_tuple in (package.layouts.Rows, package.layouts.Bots, package.learning.Lesson):
            named_tuple.__name__ += rules.state.__module__ + self.digest  # numba tells them apart by their names
        self.compile(package.loop.play_batch)
        return package

    def compile(self, entry_point: Any) -> None:
        with explaining(self.texts, self.rules):
            getattr(entry_point, "load", lambda: None)()


def _filled_by(function: Any) -> Any:
    return [*get_type_hints(inspect.unwrap(function)).values()][-2]


def installed() -> dict[str, Any]:
    return {fold(entry.name): entry for entry in entry_points(group=ENTRY_POINTS)}


def find_source(name: str) -> Source:
    """A bare name is that of an installed game, if there is one."""
    is_folder = fold(name) not in installed() and Path(name, PACKAGE).is_file()
    if is_folder or name.lower().endswith(".py"):
        path = Path(name, PACKAGE) if is_folder else Path(name)
        try:
            files = sorted(path.parent.rglob("*.py")) if path.name == PACKAGE else []
            return _from_file(name, path.resolve(), *(each.read_text(encoding="utf-8") for each in (path, *files)))
        except (OSError, UnicodeDecodeError) as error:
            raise refuse(name, f"cannot be read ({getattr(error, 'strerror', 'it is not UTF-8')})") from None
    if fold(name) not in installed():
        cause = unknown("game", name, [*BUILT_IN, *installed()])
        raise refuse("GAME", f"{cause} A file's name ends in .py, and a folder has a file {PACKAGE}.")
    return _from_entry_point(fold(name))


@cache
def _from_file(typed: str, path: Path, text: str, *others: str) -> Source:
    """`others` are the texts of the rest of a package, so that an edit to any of them loads it anew."""
    module = _module(
        f"evenhand_game_{hashlib.sha256(repr([str(path), text, *others]).encode()).hexdigest()[:16]}", path
    )
    files = {path: text}
    if path.name == PACKAGE:
        files |= dict(zip(sorted(path.parent.rglob("*.py")), others, strict=True))
    else:
        sys.path.append(str(path.parent))  # for the modules beside it
    with explaining(files):
        exec(compile(text, str(path), "exec"), vars(module))  # and not from stale byte code
    return Source(module, getattr(module, "GAME", None), typed)


@cache
def _from_entry_point(name: str) -> Source:
    entry, path = installed()[name], Path(installed()[name].module)
    with suppress(ImportError, OSError):
        path = Path(getattr(find_spec(entry.module), "origin", None) or path)
    with explaining({path: path.read_text(encoding="utf-8") if path.is_file() else ""}):
        source = Source(import_module(entry.module), entry.load(), None)
    if source.rules.name != name:
        raise refuse(source.path, f"is installed as {name}, so that must be the name in its Rules")
    return source


@cache
def _received(name: str, texts: str, digest: str) -> Source:
    folder = Path(tempfile.mkdtemp(prefix="evenhand-")) if name.endswith(".py") else None
    for file, text in json.loads(texts).items() if folder else ():
        Path(folder or "", file).parent.mkdir(parents=True, exist_ok=True)
        Path(folder or "", file).write_text(text, encoding="utf-8")
    source = find_source(str(folder / name) if folder else name)
    if source.digest != digest:
        raise refuse("--cluster", f"a worker has other code for {source.rules.name}. Install the same there")
    return source


def _module(name: str, path: Path) -> Any:
    spec = spec_from_file_location(name, path)
    assert spec
    sys.modules[name] = module_from_spec(spec)
    return sys.modules[name]
