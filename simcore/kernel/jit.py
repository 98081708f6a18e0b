"""Compiles kernel functions with numba, and caches the ones that Python calls.

A function's annotations are its one numba signature. Left to infer, numba compiles a further copy for every
constant and integer width that a function is called with. Only `Any` stands for whichever record is passed.
"""

import hashlib
import inspect
import logging
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
import platformdirs
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from simcore.kernel.linking import InnerFunction, KernelCompiler
from simcore.kernel.records import Code, CodeType, layout
from simcore.kernel.waiting import awaited

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger("evenhand")

# Without numba's runtime nothing counts references, and code that allocates does not compile.
OPTIONS = {"nopython": True, "boundscheck": True, "error_model": "numpy", "_nrt": False}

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
    return cast(F, _KernelFunction(function, OPTIONS, attributes))


class _KernelFunction(InnerFunction):
    """Compiled lean when the kernel calls it, and again as a cached entry point when Python does."""

    _entry_point: Any = None

    def get_call_template(self, args: Any, kws: Any) -> Any:
        if not self.overloads or Any in self.py_func.__annotations__.values():
            self.disable_compile(False)
            self.compile(_signature(self.py_func, args))
            self.disable_compile()
        return super().get_call_template(args, kws)

    def __call__(self, *args: Any) -> Any:
        if self._entry_point is None:
            # LLVM cannot be interrupted for many seconds on end, so it runs apart from the thread that Ctrl-C reaches.
            compiler = ThreadPoolExecutor(1)
            loading = compiler.submit(self._load)
            compiler.shutdown(wait=False)
            awaited(loading)
        return self._entry_point(*args)

    def _load(self) -> None:
        with _compiling:
            if self._entry_point is None:
                self._entry_point = _load_entry_point(self.py_func)


def _signature(function: Callable[..., Any], args: Sequence[Any] = ()) -> Any:
    *hints, result = get_type_hints(function).values()
    return _numba_type(result)(*(args[at] if hint is Any else _numba_type(hint) for at, hint in enumerate(hints)))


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


def _load_entry_point(function: Callable[..., Any]) -> Any:
    options = OPTIONS | {"nogil": True, "no_cfunc_wrapper": True}
    entry_point = CPUDispatcher(function, targetoptions=options, pipeline_class=KernelCompiler)
    if folder := cache_folder(Path(inspect.getfile(function))):
        # numba reads this setting once, as caching is enabled; the user's own functions keep theirs.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            entry_point._cache = _Cache(function)
        finally:
            numba.config.CACHE_DIR = theirs
    with event.install_listener("numba:compile", _CompileNotice()):
        entry_point.compile(_signature(function))
    entry_point.disable_compile()
    return entry_point


class _Cache(FunctionCache):  # type: ignore[misc]
    """A file that a power cut left cut or empty counts as missing."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise nearly anything
            self.flush()
            return None


def cache_folder(source: Path) -> Path | None:
    """A writable folder named after all of a kernel's sources, or None to run without a cache.

    numba itself watches only the entry point's file, and would run the old rules after an edit to another.
    """
    own = next(folder for folder in source.parents if folder.name == "kernel")
    digest = hashlib.sha256(numba.__version__.encode())
    for folder in (Path(__file__).parent, own):
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes())
    root = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("evenhand"))
    folder = root / f"kernel-{digest.hexdigest()[:20]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        log.warning("Cannot write to %s, so the kernel is compiled on every run.", root)
        return None
    return folder


class _CompileNotice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            log.info("Compiling the game kernel. This takes a minute or so, and is kept for later runs.")
        self.given = True

    def on_end(self, _: Any) -> None:
        pass
