"""Turns a kernel's commonest operations into a few LLVM instructions each: a field, and an item of an array.

numba's own code for them serves any array and any index, and so is ten times as long to write out and to optimise.
Like `linking.py`, this overrides numba's private methods, for our own functions only.
"""

from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, ir, types
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

SCALARS = (types.Number, types.Boolean)


def _is_simple(array: Any, index: Any) -> bool:
    flat = isinstance(array, types.Array) and array.ndim == 1 and array.layout == "C"
    return flat and isinstance(index, types.Integer) and isinstance(array.dtype, (*SCALARS, types.Record))


class _Lowering(Lower):  # type: ignore[misc]
    def lower_expr(self, kind: Any, expr: Any) -> Any:
        if expr.op == "getattr" and isinstance(record := self.typeof(expr.value.name), types.Record):
            field = record.typeof(expr.attr)
            if not isinstance(field, types.NestedArray):
                return self._load(self._field(expr.value, expr.attr), field, kind, expr.attr)
            if field.ndim == 1:
                return self.context.cast(self.builder, self._array(expr.value, expr.attr), field, kind)
        return super().lower_expr(kind, expr)

    def lower_inst(self, statement: Any) -> Any:
        if isinstance(statement, ir.SetAttr) and isinstance(record := self.typeof(statement.target.name), types.Record):
            field = record.typeof(statement.attr)
            if isinstance(field, SCALARS):
                self.debuginfo.mark_location(self.builder, self.loc.line)
                address = self._field(statement.target, statement.attr)
                return self._store(address, field, statement.value, statement.attr)
        return super().lower_inst(statement)

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if not _is_simple(self.typeof(array.name), self.typeof(index.name)):
            return super().lower_getitem(kind, expr, array, index, signature)
        return self._load(self._item(array, index), self.typeof(array.name).dtype, kind, "")

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        kind = self.typeof(array.name)
        if not (_is_simple(kind, self.typeof(index.name)) and isinstance(kind.dtype, SCALARS)):
            return super().lower_setitem(array, index, value, signature)
        return self._store(self._item(array, index), kind.dtype, value, "")

    def _field(self, record: Any, name: str) -> Any:
        kind = self.typeof(record.name)
        field = kind.typeof(name)
        stored = self.context.get_data_type(field.dtype if isinstance(field, types.NestedArray) else field)
        return cgutils.get_record_member(self.builder, self.loadvar(record.name), kind.offset(name), stored)

    def _array(self, record: Any, name: str) -> Any:
        kind = self.typeof(record.name).typeof(name)
        fixed = [None, None, kind.nitems, kind.strides[0], None, list(kind.shape), list(kind.strides)]
        position = self.context.data_model_manager[kind].get_field_position("data")
        array = llvm.Constant(self.context.get_value_type(kind), fixed)
        return self.builder.insert_value(array, self._field(record, name), position)

    def _item(self, array: Any, index: Any) -> Any:
        """Taken as unsigned, a negative index is out of bounds too."""
        kind, value, builder = self.typeof(array.name), self.loadvar(array.name), self.builder
        model, position = self.context.data_model_manager[kind], self._cast_var(index, types.intp)
        outside = builder.icmp_unsigned(">=", position, model.get(builder, value, "nitems"))
        with cgutils.if_unlikely(builder, outside):
            self.context.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
        return builder.gep(model.get(builder, value, "data"), [position], inbounds=True)

    def _load(self, address: Any, stored: Any, wanted: Any, name: str) -> Any:
        if not isinstance(stored, SCALARS):
            return self.context.unpack_value(self.builder, stored, address)
        loaded = self._marked(self.builder.load(address), stored, name)
        value = self.context.data_model_manager[stored].from_data(self.builder, loaded)
        return self.context.cast(self.builder, value, stored, wanted)

    def _store(self, address: Any, stored: Any, value: Any, name: str) -> None:
        data = self.context.data_model_manager[stored].as_data(self.builder, self._cast_var(value, stored))
        self._marked(self.builder.store(data, address), stored, name)

    def _marked(self, access: Any, stored: Any, name: str) -> Any:
        """Tell LLVM that fields of different names or types never overlap, so that it need not read them again."""
        if isinstance(stored, types.Float):  # a move's features are written by name, and read as an array
            name = ""
        add = self.module.add_metadata
        start = cgutils.intp_t(0)
        field = add([f"{name} {stored}", add(["fields"]), start])
        access.set_metadata("tbaa", add([field, field, start]))
        return access


@register_pass(mutates_CFG=True, analysis_only=False)
class KernelLowering(NativeLowering):  # type: ignore[misc]
    _name = "evenhand_lowering"
    lowering_class = _Lowering
