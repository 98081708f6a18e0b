"""Loads a game's `Rules` from a file or an installed package, and compiles them with the play loop."""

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
from simcore.kernel.jit import sources_of
from simcore.kernel.moves import MAX_PLAYERS
from simcore.kernel.records import Record, SourceError, layout
from simcore.problems import fold, refuse, unknown

ENTRY_POINTS = "evenhand.games"
ARGUMENTS = {"deal": 4, "mover": 2, "moves": 3, "apply": 4, "score": 3}
ARGUMENTS |= {"round": 2, "redeal": 4, "features": 4, "give": 4, "piece_of": 3}
NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
MAX_FEATURES = 256


class AnyMove(Record):
    move: Annotated[list[float], 32]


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
        """A worker of a cluster is sent a file's text, and those that it imports from beside it."""
        texts = {path.name: text for path, text in self.texts.items() if self.file and path.parent == self.path.parent}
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
        if not len(self.feature_names) <= MAX_FEATURES or layout(self.features).itemsize != 8 * len(self.feature_names):
            raise SourceError(
                self.features, f"must have only floats and lists of floats, at most {MAX_FEATURES} in all"
            )

    @property
    def functions(self) -> dict[str, Any]:
        return {name: function for name in ARGUMENTS if (function := getattr(self.rules, name))}

    @property
    def features(self) -> Any:
        return [*get_type_hints(inspect.unwrap(self.rules.features)).values()][3] if self.rules.features else AnyMove

    @property
    def feature_names(self) -> list[str]:
        fields = [(name, layout(self.features)[name]) for name in layout(self.features).names or ()]
        floats = ((name, field) for name, field in fields if field.base == np.float64)
        return [f"{name}_{at}" if field.shape else name for name, field in floats for at in range(field.itemsize // 8)]

    @cached_property
    def kernel(self) -> Any:
        """A copy of `simcore/kernel/play.py`."""
        template = find_spec("simcore.kernel.play")
        module = _module(f"simcore.kernel.play_{self.digest}", Path((template and template.origin) or ""))
        types = {"State": self.rules.state, "Config": self.rules.config, "Features": self.features}
        given = self.functions | {"FEATURES": len(self.feature_names)}
        # Cached code refers to the game's module, which is named after its path.
        vars(module).update(types, GIVEN=given, GAME_SOURCES=self.texts | {Path(): str(self.path)})
        exec(compile(Path(module.__file__).read_text(encoding="utf-8"), module.__file__, "exec"), vars(module))
        # numba tells named tuples apart by their names.
        module.Rows.__name__ += self.rules.state.__module__ + self.digest
        with explaining(self.texts, self.rules):
            getattr(module.play_batch, "load", lambda: None)()
        return module


def installed() -> dict[str, Any]:
    return {fold(entry.name): entry for entry in entry_points(group=ENTRY_POINTS)}


def find_source(name: str) -> Source:
    if name.lower().endswith(".py"):
        try:
            return _from_file(name, Path(name).resolve(), Path(name).read_text(encoding="utf-8"))
        except (OSError, UnicodeDecodeError) as error:
            raise refuse(name, f"cannot be read ({getattr(error, 'strerror', 'it is not UTF-8')})") from None
    if fold(name) not in installed():
        raise refuse("GAME", f"{unknown('game', name, [*BUILT_IN, *installed()])} A file's name ends in .py.")
    return _from_entry_point(fold(name))


@cache
def _from_file(typed: str, path: Path, text: str) -> Source:
    module = _module(f"evenhand_game_{hashlib.sha256(f'{path}{text}'.encode()).hexdigest()[:16]}", path)
    sys.path.append(str(path.parent))  # for the modules beside it
    with explaining({path: text}):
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
