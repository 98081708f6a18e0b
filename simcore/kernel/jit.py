"""Compiles kernel functions with numba, and caches the ones that Python calls.

A function's annotations are its one numba signature. Left to infer, numba compiles a further copy for every
constant and integer width that a function is called with. Only `Any` stands for whichever record is passed.
"""

import hashlib
import logging
import os
import re
import sys
import sysconfig
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property, update_wrapper
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.extending import typeof_impl

from simcore.kernel.records import INTERPRETING, Code, CodeType, SourceError, layout
from simcore.kernel.waiting import awaited

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("evenhand")

# `linking.py` overrides private methods, and so is used only with the numba that it was tested on.
STOCK = bool(os.environ.get("EVENHAND_STOCK_NUMBA")) or not numba.__version__.startswith("0.68.")
OPTIONS = {"boundscheck": True, "error_model": "numpy"}
IMPORT = re.compile(r"^\s*(?:from|import) +([\w.]+)", re.MULTILINE)
LIBRARY = re.compile(rf"^{re.escape(sysconfig.get_path('stdlib'))}|[\\/](site|dist)-packages[\\/]")

_compiling = threading.Lock()

# numba's own type for an enumeration does not unify with an integer. Seen as a module, one is a set of constants.
typeof_impl.register(CodeType)(lambda codes, _: numba.types.Module(codes))
typeof_impl.register(Code)(lambda code, _: numba.int64)


def kernel(function: F) -> F:
    """Make a function part of the compiled kernel."""
    return _compiled(function)


def inline(function: F) -> F:
    """Like `kernel`, for a small function on the hot path that should cost no call."""
    return _compiled(function, "alwaysinline")


def rare(function: F) -> F:
    """Like `kernel`, for a function that should be kept out of the hot path's way."""
    return _compiled(function, "cold", "noinline")


def _compiled(function: F, *attributes: str) -> F:
    if numba.config.DISABLE_JIT:
        # The random streams wrap around on purpose.
        return np.errstate(over="ignore")(function)
    return cast(F, KernelFunction(function, attributes))


class KernelFunction:
    """Compiled lean when the kernel calls it, and again as a cached entry point when Python does."""

    def __init__(self, function: Callable[..., Any], attributes: tuple[str, ...]) -> None:
        update_wrapper(self, function)
        self.function, self.attributes = function, attributes
        self.entry_point: Any = None

    @cached_property
    def inner(self) -> Any:
        if not STOCK:
            from simcore.kernel.linking import InnerFunction

            return InnerFunction(self.function, OPTIONS, self.attributes, self.signature)
        generic = Any in self.function.__annotations__.values()
        return numba.njit(None if generic else self.signature(), **OPTIONS)(self.function)

    def signature(self, args: Sequence[Any] = ()) -> Any:
        *hints, result = get_type_hints(self.function).values() or [None]
        if len(hints) != self.function.__code__.co_argcount or "return" not in self.function.__annotations__:
            raise SourceError(self.function, "needs an annotation on each of its arguments, and on its result")
        return _numba_type(result)(*(args[at] if hint is Any else _numba_type(hint) for at, hint in enumerate(hints)))

    def __call__(self, *args: Any) -> Any:
        if INTERPRETING.get():
            return self.function(*args)
        return (self.entry_point or self.load())(*args)

    def load(self) -> Any:
        # LLVM cannot be interrupted for many seconds on end, so it runs apart from the thread that Ctrl-C reaches.
        compiler = ThreadPoolExecutor(1)
        loading = compiler.submit(self._load)
        compiler.shutdown(wait=False)
        return awaited(loading)

    def _load(self) -> Any:
        with _compiling:
            self.entry_point = self.entry_point or _load_entry_point(self)
            return self.entry_point


typeof_impl.register(KernelFunction)(lambda function, _: numba.typeof(function.inner))


@cache
def _numba_type(annotation: Any) -> Any:
    if annotation is type(None):
        return numba.types.none
    if get_origin(annotation) is list:
        return numba.types.Array(_numba_type(get_args(annotation)[0]), 1, "C")
    if isinstance(annotation, type) and issubclass(annotation, tuple):
        members = [_numba_type(member) for member in get_type_hints(annotation, include_extras=True).values()]
        return numba.types.BaseTuple.from_types(members, annotation)
    return numba.from_dtype(layout(annotation))


def _load_entry_point(source: KernelFunction) -> Any:
    function, folder = source.function, cache_folder(sys.modules[source.function.__module__])
    # numba reads this setting once, as caching is enabled; the user's own functions keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        if STOCK:
            entry_point = numba.njit(nogil=True, cache=bool(folder), **OPTIONS)(function)
        else:
            from simcore.kernel import linking

            entry_point = linking.entry_point(function, OPTIONS, bool(folder))
    finally:
        numba.config.CACHE_DIR = theirs
    with event.install_listener("numba:compile", _CompileNotice()):
        entry_point.compile(source.signature())
    entry_point.disable_compile()
    return entry_point


@cache
def cache_folder(module: ModuleType) -> Path | None:
    """A writable folder named after all the sources of a kernel's module, or None to run without a cache.

    numba itself watches only the entry point's file, and would run the old rules after an edit to another.
    """
    shared = {path: path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*.py")}
    own = sources_of(module) | getattr(module, "GAME_SOURCES", {})
    texts = [numba.__version__, str(STOCK), *sorted((shared | own).values())]
    root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("evenhand"))
    folder = root / f"kernel-{hashlib.sha256(repr(texts).encode()).hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        log.warning("Cannot write to %s, so the kernel is compiled on every run.", root)
        return None
    return folder


def sources_of(module: ModuleType, within: Sequence[str] = ("simcore",)) -> dict[Path, str]:
    """Its text and that of all that it imports, but for libraries other than its own package and those `within`."""
    found: dict[Path, str] = {}
    packages, waiting = {*within, module.__name__.partition(".")[0]}, [module]
    while waiting:
        file, package = getattr(module := waiting.pop(), "__file__", None) or "", module.__name__.partition(".")[0]
        ours = package in packages or (package != "simcore" and not LIBRARY.search(file))
        if ours and file.endswith(".py") and Path(file) not in found:
            text = found[Path(file)] = Path(file).read_text(encoding="utf-8")
            names = (resolve_name(name, module.__package__ or package) for name in IMPORT.findall(text))
            # A package also holds whichever of its modules happen to have been imported. A game's may name some.
            named = set(re.findall(r"\w+", text)) if package != "simcore" else set()
            held = [each for name, each in vars(module).items() if name in named or not hasattr(module, "__path__")]
            waiting += [each for each in (*map(sys.modules.get, names), *held) if isinstance(each, ModuleType)]
    return found


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            log.info("Compiling, once for all later runs. A game's rules can take a minute or more.")
        self.given = True

    def on_end(self, _: Any) -> None:
        pass
