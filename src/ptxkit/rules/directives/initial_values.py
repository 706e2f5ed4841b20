"""Initial values, against their variable's type and dimensions."""

from __future__ import annotations

from collections.abc import Mapping

from ptxkit.analysis.scopes import Scope
from ptxkit.core_enums import Linkage, Space, Type
from ptxkit.diagnostics import counted, did_you_mean, one_of, quoted
from ptxkit.isa.types import OPAQUE_TYPES, count, kind_of_type
from ptxkit.nodes import (
    Aggregate,
    ByteMask,
    Declaration,
    Function,
    GenericAddress,
    Name,
    Offset,
    Operand,
    Property,
    Variable,
)
from ptxkit.nodes.access import bare_elements
from ptxkit.nodes.evaluation import CONSTANTS, ConstantError, evaluate
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.directives.variables import is_well_declared
from ptxkit.rules.rule import PARTS, Finding, declared_at, explains, rule

_IMAGE = "width height depth channel_data_type channel_order array_size"
_SAMPLING = "filter_mode addr_mode_0 addr_mode_1 addr_mode_2"
_PROPERTIES = {
    Type.TEXREF: f"{_IMAGE} {_SAMPLING} normalized_coords num_mipmap_levels num_samples".split(),
    Type.SAMPLERREF: f"{_SAMPLING} force_unnormalized_coords".split(),
    Type.SURFREF: f"{_IMAGE} memory_layout".split(),
}
_MODES = ("nearest", "linear", "wrap", "mirror", "clamp_ogl", "clamp_to_edge", "clamp_to_border")
_BYTE_MASKS = frozenset(0xFF << shift for shift in range(0, 64, 8))
_HOLD_ADDRESSES = (Type.U32, Type.U64)


class _BadValue(Exception):
    """One mistake is enough for an initialiser: a table would repeat it thousands of times."""

    def __init__(self, culprit: Operand, *notes: str, code: str, message: str) -> None:
        self.finding = Finding(culprit, message, notes, code=code)


def _initialized(context: Context) -> list[tuple[Variable, Declaration, Scope]]:
    return [
        (variable, declaration, scope)
        for declaration, scope, function in context.placed(Declaration)
        for variable in declaration.variables
        if variable.initializer is not None and is_well_declared(context, variable, function)
    ]


def _forbidding(variable: Variable) -> str | None:
    """The linkage or state space that rules out an initial value."""
    if variable.linkage is Linkage.EXTERN:
        return variable.linkage
    return None if variable.space in (Space.GLOBAL, Space.CONST) else variable.space


@rule("initializer-not-allowed", runs_on=PARTS)
def initializer_not_allowed(context: Context) -> Findings:
    """Only the definition of a `.global` or `.const` variable can have an initial value, and not if
    it is `.f16` or `.f16x2`.

    Wrong:
        .reg .u32 total = 0;
    Right:
        .reg .u32 total;
        mov.u32 total, 0;
    """
    for variable, _, _ in context.once(_initialized):
        if variable.initializer is not None and (kind := _forbidding(variable)):
            message = f"a variable that is `.{kind}` cannot have an initial value"
            note = "only the definition of a `.global` or `.const` variable can"
            yield Finding(variable.initializer, message, [note])


@rule("initializer-shape", runs_on=PARTS)
def initial_values(context: Context) -> Findings:
    """An initialiser has one level of braces for each dimension and for a vector. An array may have
    fewer values than elements, and the rest are 0; a vector needs them all.

    Wrong:
        .const .s32 turn[2][2] = {0, -1, 1, 0};
    Right:
        .const .s32 turn[2][2] = {{0, -1}, {1, 0}};
    """
    # A scope knows all the names of a declaration at once: the `b` of `a = b, b;` too early.
    ranks: dict[object, int] = {}
    for variable, declaration, scope in context.once(_initialized):
        if variable not in ranks:
            ranks = {each: rank for rank, each in enumerate(declaration.variables)}
        if variable.initializer is None or _forbidding(variable):
            continue
        reader = _ValueReader(context, variable, scope, ranks)
        try:
            reader.nested(variable.initializer, 0)
        except _BadValue as fault:
            yield fault.finding
        for what, needs in reader.features.items():
            yield uses(variable, what, needs)


class _ValueReader:
    def __init__(
        self, context: Context, variable: Variable, scope: Scope, ranks: Mapping[object, int]
    ) -> None:
        self.context = context
        self.variable = variable
        self.scope = scope
        self.ranks = ranks  # of the variables in its declaration
        self.type = variable.type
        self.kind = kind_of_type(variable.type)
        self.lengths = (*variable.dims, *([count(variable.vec)] if variable.vec else []))
        self.features: dict[str, str] = {}

    def nested(self, value: Operand, depth: int) -> None:
        if depth == len(self.lengths):
            return self._properties(value) if self.type in OPAQUE_TYPES else self._scalar(value)
        is_vector = depth == len(self.variable.dims)
        what, length = "a vector" if is_vector else "an array", self.lengths[depth]
        if not isinstance(value, Aggregate):
            message = f"expected the values of {what} in braces, found {quoted(value)}"
            raise _BadValue(value, code="initializer-shape", message=message)
        elements = bare_elements(value)
        if length and (len(elements) > length or (is_vector and len(elements) < length)):
            message = f"{counted(len(elements), 'value')} for {what} of {length}"
            is_flat = depth + 1 < len(self.lengths) and not isinstance(elements[0], Aggregate)
            notes = ["each row needs braces of its own"] if is_flat else []
            raise _BadValue(value, *notes, code="initializer-shape", message=message)
        # A long list shares one operand among equal values. It has no place until it is asked for.
        for element in dict(zip(map(id, elements), elements, strict=True)).values():
            try:
                self.nested(element, depth + 1)
            except _BadValue:
                if element.span is None:
                    self.nested(value.elements[[*map(id, elements)].index(id(element))], depth + 1)
                raise
        return None

    def _scalar(self, value: Operand) -> None:
        if self.type in (Type.F16, Type.F16X2):
            message = f"a `.{self.type}` variable cannot have an initial value"
            note = "declare a `.b` type of its width, and give the bits as an integer"
            raise _BadValue(value, note, code="initializer-not-allowed", message=message)
        if isinstance(value, CONSTANTS):
            self._number(value, _constant(value))
        elif isinstance(value, ByteMask):
            self._masked(value)
        elif isinstance(value, Name | Offset | GenericAddress):
            self._address(value, _HOLD_ADDRESSES)
        elif isinstance(value, Property) and self.lengths and not isinstance(value.value, str):
            self._scalar(value.value)  # ptxas ignores the name
        else:
            message = f"expected one `.{self.type}` value, found {quoted(value)}"
            raise _BadValue(value, code="initializer-shape", message=message)

    @explains("initializer-type")
    def _number(self, value: Operand, number: int | float) -> None:
        """PTX does not convert between integers and floats; a `.b` type takes either. An address
        needs `.u32` or `.u64`, and one byte of it `.u8`.

        Wrong:
            .const .f32 scale = 2;
        Right:
            .const .f32 scale = 2.0;
        """
        is_integer = isinstance(number, int)
        if self.kind == ("float" if is_integer else "integer"):
            found = "an integer" if is_integer else "a float"
            message = f"{quoted(value)} is {found}, and the variable is `.{self.type}`"
            notes = [f"write `{number}.0`"] if is_integer else []
            raise _BadValue(value, *notes, code="initializer-type", message=message)

    def _masked(self, masked: ByteMask) -> None:
        if masked.mask.value not in _BYTE_MASKS:
            message = f"a mask picks one whole byte, as `0xFF00` does: {quoted(masked.mask)} cannot"
            raise _BadValue(masked.mask, code="bad-constant", message=message)
        if not isinstance(masked.operand, CONSTANTS):
            self.features["a mask in an initialiser"] = "ptx 7.1"
            return self._address(masked.operand, (Type.U8, *_HOLD_ADDRESSES))
        self.features["a mask of an integer"] = "ptx 7.2"
        if not isinstance(number := _constant(masked.operand), int):
            raise _BadValue(masked.operand, code="bad-constant", message="a float cannot be masked")
        return self._number(masked, number)

    @explains("initializer-address")
    def _address(self, address: Operand, types: tuple[Type, ...]) -> None:
        """An initialiser can hold the address of a function, or that of a `.global` or `.const`
        variable. Only a variable's takes `generic()` or an offset.

        Wrong:
            .shared .u32 counter;
            .global .u64 where = generic(counter);
        Right:
            .global .u32 counter;
            .global .u64 where = generic(counter);
        """
        base = address.base if isinstance(address, Offset) else address
        name = base.variable if isinstance(base, GenericAddress) else base
        symbol = self.scope[str(name)]
        if symbol is None or self.ranks.get(symbol.declaration, 0) > self.ranks[self.variable]:
            if self.context.may_be_declared(str(name)):
                return
            message, notes = f"{quoted(name)} is not declared", self._declare_earlier(str(name))
            raise _BadValue(name, *notes, code="undeclared-name", message=message)
        named = symbol.declaration
        if isinstance(named, Function):
            if name is not address:
                message = "a function's address takes neither `generic()` nor an offset"
                raise _BadValue(address, code="initializer-address", message=message)
            needs = "ptx 3.1, sm_35" if named.is_kernel else "ptx 2.1, sm_20"
            self.features[f"a {symbol.kind} as an initial value"] = needs
        elif isinstance(named, Variable) and named.space in (Space.GLOBAL, Space.CONST):
            what = "`generic()`" if name is not base else "an address as an initial value"
            self.features[what] = "ptx 3.1" if name is not base else "ptx 2.1"
        else:
            found = f"in `.{named.space}`" if isinstance(named, Variable) else f"a {symbol.kind}"
            message = f"{quoted(name)} is {found}, and has no address that is known at load time"
            note = "only `.global` and `.const` variables and functions have one"
            raise _BadValue(name, note, code="initializer-address", message=message)
        if self.type not in types:
            message = f"an address needs {one_of(f'.{each}' for each in types)}, not `.{self.type}`"
            raise _BadValue(address, code="initializer-type", message=message)

    def _declare_earlier(self, name: str) -> list[str]:
        notes = ["an initialiser can name only what is declared before it"]
        symbol = self.context.symbols.lookup(name)
        later = symbol.declaration if symbol else None
        if isinstance(later, Function):
            notes += [*declared_at(name, later), "put a prototype of it before this"]
        elif isinstance(later, Variable) and later.count is None:
            extern = later.replace(linkage=Linkage.EXTERN, initializer=None)
            notes += [*declared_at(name, later), "move that declaration before this one"]
            notes += [f"or, if the two name each other, declare it early: `{extern};`"]
            notes += [] if later.linkage else ["its definition must then be `.visible`"]
        return notes

    @explains("bad-property")
    def _properties(self, value: Operand) -> None:
        """A texture, sampler or surface is initialised by naming fields that its type has.

        Wrong:
            .global .surfref image = { filter_mode = nearest };
        Right:
            .global .texref image = { filter_mode = nearest };
        """
        fields = _PROPERTIES[self.type]
        listed = value.elements if isinstance(value, Aggregate) else None
        for each in [value] if listed is None else listed:
            if listed is None or not isinstance(each, Property):
                message = f"a `.{self.type}` is initialised with `{{ field = value, ... }}`"
                raise _BadValue(each, code="bad-property", message=message)
            if each.name not in fields:
                message = f"a `.{self.type}` has no field {quoted(each.name)}"
                notes = did_you_mean(each.name, fields) or (f"it has {one_of(fields)}",)
                raise _BadValue(each, *notes, code="bad-property", message=message)
            if not isinstance(each.value, str):
                _constant(each.value)
            elif each.value not in _MODES:
                message = f"{quoted(each.value)} is not a mode: expected {one_of(_MODES)}"
                raise _BadValue(each, code="bad-property", message=message)
        if listed and len(listed) > len(fields):
            message = f"a `.{self.type}` has only {len(fields)} fields"
            raise _BadValue(value, code="bad-property", message=message)


@explains("bad-constant")
def _constant(value: Operand) -> int | float:
    """The constant expression has no value: it divides by zero, mixes integers and floats, or gives
    a float to an operator for integers. A mask must pick one whole byte.

    Wrong:
        .const .f64 half = 1 / 2.0;
    Right:
        .const .f64 half = 1.0 / 2.0;
    """
    try:
        return evaluate(value)
    except ConstantError as fault:
        raise _BadValue(fault.culprit, code="bad-constant", message=str(fault)) from None
