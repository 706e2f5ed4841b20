"""Variables: their types, alignment, state spaces, attributes and linkage."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from ptxkit.core_enums import Linkage, Space, Type
from ptxkit.diagnostics import quoted
from ptxkit.isa.types import OPAQUE_TYPES, REGISTER_TYPES, bits, count
from ptxkit.nodes import Aggregate, CallPrototype, Declaration, Function, Node, Parameter, Variable
from ptxkit.nodes.access import bare_elements, content_id
from ptxkit.nodes.literals import literal_value
from ptxkit.rules.availability import Feature, Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import PARTS, WORD_32, Finding, rule, too_large

LINKAGE_NEEDS = {Linkage.WEAK: "ptx 3.1", Linkage.COMMON: "ptx 5.0"}
ATTRIBUTE_NEEDS = {"managed": "ptx 4.0, sm_30", "unified": "ptx 8.0, sm_90"}
_TYPE_NEEDS = {
    Type.F16X2: "ptx 4.2, sm_53",
    Type.B128: "ptx 8.3, sm_70",
    **dict.fromkeys(OPAQUE_TYPES, "ptx 1.5"),
}
_INSIDE_A_KERNEL = {
    Space.LOCAL: "declare it in the kernel, and pass its address to the functions that use it; "
    "or make it `.global`, with an element for each thread",
    Space.REG: "declare it in the kernel, and pass it to the functions that use it",
}
_WIDEST_VECTOR = 128  # bits
_LARGEST_CALL_ALIGNMENT = 128
_LAST_BANK = 10


class _Alike(NamedTuple):
    """Declarations, or parameters, that are written alike and stand in like places."""

    function: Function | None
    copies: list[Sequence[Variable]]


def _grouped(context: Context) -> list[_Alike]:
    """Functions repeat each other's declarations, and one of each is enough to judge."""
    lists: list[tuple[Sequence[Variable], Function | None]] = [
        (declaration.variables, function)
        for declaration, _, function in context.placed(Declaration)
    ]
    for function in context.every(Function):
        lists += (((each,), function) for each in (*function.returns, *function.params))
    for prototype in context.every(CallPrototype):
        lists += (((each,), None) for each in (*prototype.returns, *prototype.params))
    groups: dict[object, _Alike] = {}
    for variables, owner in lists:
        key = owner and owner.is_kernel, *map(content_id, variables)
        if key not in groups:
            groups[key] = _Alike(owner, [])
        groups[key].copies.append(variables)
    return list(groups.values())


def _each_variable(
    context: Context, faults: Callable[[Variable, Function | None], Iterator[str]]
) -> Iterator[Finding]:
    """The first fault of each declaration: its other variables have the same specifiers."""
    for function, copies in context.once(_grouped):
        for index, variable in enumerate(copies[0]):
            if message := next(faults(variable, function), None):
                yield from (Finding(each[index], message) for each in copies)
                break


def is_well_declared(context: Context, variable: Variable, function: Function | None) -> bool:
    faults = _type_faults(context, variable, function), _space_faults(variable, function)
    return not any(chain(*faults, _size_faults(variable)))


@rule("bad-alignment", runs_on=PARTS)
def bad_alignment(context: Context) -> Findings:
    """An alignment is a power of two. That of a function's parameter is at most 128.

    Wrong:
        .shared .align 12 .b8 tile[48];
    Right:
        .shared .align 16 .b8 tile[48];
    """
    return _each_variable(context, _alignment_faults)


@rule("bad-type", runs_on=PARTS)
def bad_type(context: Context) -> Findings:
    """A variable cannot have this type. A vector has at most 128 bits, a predicate is a scalar, and
    a sampler needs `texmode_independent`.

    Wrong:
        .reg .v4 .f64 wide;
    Right:
        .reg .v2 .f64 wide<2>;
    """
    return _each_variable(context, partial(_type_faults, context))


@rule("wrong-space", runs_on=PARTS)
def wrong_space(context: Context) -> Findings:
    """The variable cannot be in this state space, or in this place. Predicates are registers and
    arrays are not. Textures, `.common` variables and attributes are for `.global`.

    Wrong:
        .reg .b32 window[4];
    Right:
        .reg .b32 window<4>;
    """
    yield from _each_variable(context, _space_faults)
    for function, copies in context.once(_grouped):
        for variable in copies[0]:
            features = [*_features(variable)]
            if not isinstance(variable, Parameter):
                features += _place_features(variable, function)
            if features and is_well_declared(context, variable, function):
                yield from features


@rule("incomplete-array", runs_on=PARTS)
def incomplete_array(context: Context) -> Findings:
    """An array needs a size, unless it is `.extern` or its initial values give one. A size of 0
    counts as none.

    Wrong:
        .shared .b8 dynamic[];
    Right:
        .extern .shared .b8 dynamic[];
    """
    for _, copies in context.once(_grouped):
        for index, variable in enumerate(copies[0]):
            if variable.dims and (message := next(_size_faults(variable), None)):
                yield from (Finding(each[index], message) for each in copies)
            elif (variable.count or 0) >= WORD_32:
                yield from (too_large(each[index], "the number of variables") for each in copies)


def _features(variable: Variable) -> Iterator[Feature]:
    # ptxas asks nothing of a vector of `.f16x2`, or of an array of the other types.
    is_exempt = variable.vec if variable.type is Type.F16X2 else variable.dims
    if variable.type in _TYPE_NEEDS and not is_exempt:
        yield uses(variable, f"the type `.{variable.type}`", _TYPE_NEEDS[variable.type])
    yield from linkage_features(variable, variable.linkage)
    for each in variable.attributes:
        yield uses(each, f"the attribute `.{each.name}`", ATTRIBUTE_NEEDS.get(each.name, ""))
    if variable.bank is not None:
        yield uses(variable, "a constant bank's number", "ptx 1.5", dropped="2.2")


def linkage_features(node: Node, linkage: Linkage | None) -> Iterator[Feature]:
    if linkage in LINKAGE_NEEDS:
        yield uses(node, f"`.{linkage}`", LINKAGE_NEEDS[linkage])


def _place_features(variable: Variable, function: Function | None) -> Iterator[Feature]:
    space = variable.space
    if space is Space.TEX:
        yield uses(variable, "the `.tex` space, in favour of `.global .texref`", dropped="1.5")
    elif function is None and space in (Space.REG, Space.LOCAL):
        what = f"`.{space}` variables outside functions"
        yield uses(variable, what, dropped="3.0", instead=_INSIDE_A_KERNEL[space])
    elif function and space is Space.PARAM and function.is_kernel:
        yield uses(variable, "`.param` in a kernel's body", dropped="1.4", restored="2.0")
    elif space is Space.PARAM:
        yield uses(variable, "`.param` in a function's body", "ptx 2.0")


def _alignment_faults(variable: Variable, function: Function | None) -> Iterator[str]:
    written = (each.split()[1] for each in variable.written_qualifiers if each.startswith(".align"))
    pointer = variable.ptr if isinstance(variable, Parameter) else None
    for align in (variable.align, pointer and pointer.align, *map(literal_value, written)):
        if isinstance(align, int) and not (0 < align < WORD_32 and align.bit_count() == 1):
            yield f"an alignment is a power of two that fits in 32 bits, not {align}"
    is_launched = isinstance(variable, Parameter) and function and function.is_kernel
    is_passed = variable.space is Space.PARAM and not is_launched
    if is_passed and (variable.align or 0) > _LARGEST_CALL_ALIGNMENT:
        yield f"a function's parameter is aligned to at most {_LARGEST_CALL_ALIGNMENT} bytes"


def _type_faults(context: Context, variable: Variable, function: Function | None) -> Iterator[str]:
    type, vec = variable.type, variable.vec
    if type is Type.PRED and (vec or variable.dims):
        yield "there are no vectors or arrays of `.pred`"
    if type in OPAQUE_TYPES:
        if vec:
            yield f"there are no vectors of `.{type}`"
        if variable.linkage is Linkage.COMMON and not variable.dims:
            yield f"a `.{type}` cannot be `.common`"
        is_independent = "texmode_independent" in context.target_options
        if type is Type.SAMPLERREF and not (is_independent or variable.dims):
            yield "`.samplerref` needs the option `texmode_independent` in `.target`"
    elif type not in REGISTER_TYPES:
        yield f"only instructions have the type `.{type}`: declare a `.b` type of its width"
    elif vec and (count(vec) not in (2, 4) or count(vec) * bits(type) > _WIDEST_VECTOR):
        yield f"a vector has 2 or 4 elements and at most {_WIDEST_VECTOR} bits"
    if variable.space is Space.TEX and (type not in (Type.U32, Type.U64) or vec or variable.dims):
        yield "a `.tex` variable is `.u32` or `.u64`"


def _space_faults(variable: Variable, function: Function | None) -> Iterator[str]:
    space, type, is_parameter = variable.space, variable.type, isinstance(variable, Parameter)
    if type is Type.PRED and space is not Space.REG:
        yield f"a predicate is a register: it cannot be in `.{space}`"
    if space is Space.REG and variable.dims:
        yield f"a register cannot be an array: {quoted(variable.name + '<N>')} declares N of them"
    # ptxas does not ask where an array of them stands, unless that is in a body.
    if type in OPAQUE_TYPES and not (variable.dims and (is_parameter or not function)):
        is_global = not function and not is_parameter and space is Space.GLOBAL
        if not (is_global or (is_parameter and function and function.is_kernel)):
            yield f"a `.{type}` is a `.global` variable outside functions, or a kernel's parameter"
    if space is Space.PARAM and not variable.dims and (variable.vec or type is Type.F16X2):
        yield "a vector or `.f16x2` cannot be in `.param`: use a `.b` type or an array of bytes"
    if space is Space.PARAM and not (function or is_parameter):
        yield "a `.param` variable cannot stand outside functions"
    if function and (space is Space.TEX or variable.linkage):
        yield f"a `.{variable.linkage or space}` variable cannot stand inside a function"
    if space is not Space.GLOBAL:
        if variable.linkage is Linkage.COMMON:
            yield f"only a `.global` variable can be `.common`, and this is in `.{space}`"
        for each in variable.attributes:
            yield f"only a `.global` variable can be `.{each.name}`, and this is in `.{space}`"
    if variable.bank and variable.bank > _LAST_BANK:
        yield f"the constant banks are 0 to {_LAST_BANK}"
    if variable.bank and (variable.linkage is not Linkage.EXTERN or all(variable.dims)):
        yield "constant banks other than 0 hold only `.extern` arrays of no size"


def _size_faults(variable: Variable) -> Iterator[str]:
    if not all(variable.dims[1:]):
        yield "only an array's first dimension may be 0 or left out"
    if all(variable.dims) or variable.linkage is Linkage.EXTERN or isinstance(variable, Parameter):
        return
    initializer = variable.initializer
    if initializer is None or (
        isinstance(initializer, Aggregate) and not bare_elements(initializer)
    ):
        yield f"{quoted(variable.name)} needs a size or initial values, unless it is `.extern`"
