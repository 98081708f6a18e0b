"""A compiler pass that makes every array index unsigned.

numba then emits one comparison for the bounds check and nothing for negative indexes, which become errors
where they would have wrapped around.
"""

from typing import Any

import numba
from numba.core import ir
from numba.core.compiler_machinery import FunctionPass, register_pass


@register_pass(mutates_CFG=False, analysis_only=False)
class UnsignedIndexes(FunctionPass):  # type: ignore[misc]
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
