"""Leaves linking, optimisation and machine code to the entry point that an inner function is called from.

numba otherwise does all three to every function again inside each of its callers, which takes several
times as long. This is the one file that overrides numba's private methods; it touches only our own functions.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType
from typing import Any
from unittest.mock import patch

import numba
from llvmlite.binding import Linkage
from numba.core import ir
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering
from numba.core.types import Record
from numba.core.types.functions import BaseFunction
from numba.core.untyped_passes import ReconstructSSA

from simcore.kernel.lowering import SCALARS, KernelLowering

# Without numba's runtime nothing counts references, and code that allocates does not compile.
LEAN = {"nopython": True, "_nrt": False, "no_cfunc_wrapper": True}

# These serve `with` blocks, arithmetic on whole arrays and literal types, of which a kernel has none.
IDLE_PASSES = frozenset(
    {
        "with_lifting",
        "nopython_rewrites",
        "find_literally",
        "literal_unroll",
        "LiteralPropagation",
        "dead_branch_prune",
        "rewrite_semantic_constants",
        "inline_inlinables",
        "dump_parfor_diagnostics",
    }
)
CLOSURE_PASSES = frozenset({"inline_closure_likes", "make_function_op_code_to_jit_function"})


@contextmanager
def remembering() -> Iterator[None]:
    """numba spells out each record type at every pass, and works out the type of each sum anew, several times over."""
    type_of_call = BaseFunction.get_call_type
    known = cache(lambda function, context, args: type_of_call(function, context, args, {}))

    def get_call_type(function: Any, context: Any, args: Any, kws: Any) -> Any:
        plain = not kws and all(isinstance(each, SCALARS) for each in args)
        return known(function, context, tuple(args)) if plain else type_of_call(function, context, args, kws)

    with (
        global_compiler_lock,
        patch.object(Record, "__repr__", cache(Record.__repr__)),
        patch.object(BaseFunction, "get_call_type", get_call_type),
    ):
        yield


@register_pass(mutates_CFG=False, analysis_only=False)
class UnsignedIndexes(FunctionPass):  # type: ignore[misc]
    """numba then emits one comparison for a bounds check, and a negative index is an error."""

    _name = "evenhand_unsigned_indexes"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            statements, block.body = block.body, []
            for statement in statements:
                if access := _array_access(statement):
                    unsigned = block.scope.redefine("$index", statement.loc)
                    state.locals[unsigned.name] = numba.uint64
                    block.body.append(ir.Assign(access.index, unsigned, statement.loc))
                    access.index = unsigned
                block.body.append(statement)
        return True


def _array_access(statement: Any) -> Any:
    if isinstance(statement, ir.SetItem):
        return statement
    value = getattr(statement, "value", None)
    return value if isinstance(value, ir.Expr) and value.op == "getitem" else None


class _LinkOnlyLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        self.callees: list[Any] = self._linking_libraries
        self._linking_libraries: list[Any] = []
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        passes, builder = self._codegen._function_pass_manager(opt=1)
        for function in module.functions:
            if not function.is_declaration:
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        # LLVM links in only the functions that are already called, so callers come first.
        order: dict[Any, None] = {}
        _add_after_callees(self._linking_libraries, order)
        self._linking_libraries: list[Any] = list(reversed(order))
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Told that nothing else calls the inner functions, LLVM simplifies them across calls.
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


def _add_after_callees(libraries: list[Any], order: dict[Any, None]) -> None:
    for library in libraries:
        if library not in order:
            _add_after_callees(getattr(library, "callees", []), order)
            order[library] = None


class KernelCompiler(CompilerBase):  # type: ignore[misc]
    """Compiles an entry point."""

    library_type = _EntryLibrary

    @property
    def needless(self) -> frozenset[str]:
        nests = any(isinstance(constant, CodeType) for constant in self.state.func_id.code.co_consts)
        return IDLE_PASSES if nests else IDLE_PASSES | CLOSURE_PASSES

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [each for each in passes.passes if each[0].name() not in self.needless]
        passes.add_pass_after(UnsignedIndexes, ReconstructSSA)
        passes.passes = [(KernelLowering if each is NativeLowering else each, text) for each, text in passes.passes]
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        self.state.locals = {}
        self.state.library = self.library_type(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class _LinkOnlyCompiler(KernelCompiler):
    library_type = _LinkOnlyLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.flags.no_compile = True
        return super().compile_extra(function)


class InnerFunction(CPUDispatcher):  # type: ignore[misc]
    """A function that only compiled code can call, with LLVM attributes that say how to call it."""

    def __init__(
        self, function: Any, options: dict[str, Any], attributes: tuple[str, ...], signature: Callable[[Any], Any]
    ) -> None:
        self.attributes, self.signature_for = attributes, signature
        options = options | LEAN | {"no_cpython_wrapper": True}
        super().__init__(function, targetoptions=options, pipeline_class=_LinkOnlyCompiler)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        if not self.overloads or Any in self.py_func.__annotations__.values():
            self.disable_compile(False)
            self.compile(self.signature_for(args))
            self.disable_compile()
        return super().get_call_template(args, kws)

    def add_overload(self, result: Any) -> None:
        for attribute in self.attributes:
            result.library.get_function(result.fndesc.llvm_func_name).add_function_attribute(attribute)
        # numba files a function under its machine code, and this one has none.
        self.targetctx.insert_user_function(self.py_func, result.fndesc, [result.library])
        self.overloads[result.signature.args] = result._replace(entry_point=self.py_func)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A file that a power cut left cut or empty counts as missing."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise nearly anything
            self.flush()
            return None


class _EntryPoint(CPUDispatcher):  # type: ignore[misc]
    def compile(self, signature: Any) -> Any:
        with remembering():
            return super().compile(signature)


def entry_point(function: Any, options: dict[str, Any], cached: bool) -> Any:
    dispatcher = _EntryPoint(function, targetoptions=options | LEAN | {"nogil": True}, pipeline_class=KernelCompiler)
    if cached:
        dispatcher._cache = _Cache(function)
    return dispatcher
