"""Variables: their types, alignment, state spaces, attributes and linkage."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.core_enums import Linkage, Space, Type
from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.isa.sizes import bits, count
from ptxkit.isa.types import REGISTER_TYPES
from ptxkit.nodes import Aggregate, Declaration, Function, Node, Parameter, Variable
from ptxkit.nodes.access import bare_elements, content_id
from ptxkit.nodes.literals import literal_value
from ptxkit.rules.context import Context
from ptxkit.rules.findings import WORD_32, Feature, Findings, too_large, uses
from ptxkit.rules.initializers import OPAQUE_TYPES, check_initializer

LINKAGE_NEEDS = {Linkage.WEAK: "ptx 3.1", Linkage.COMMON: "ptx 5.0"}
ATTRIBUTE_NEEDS = {"managed": "ptx 4.0, sm_30", "unified": "ptx 8.0, sm_90"}
_TYPE_NEEDS = {
    Type.F16X2: "ptx 4.2, sm_53",
    Type.B128: "ptx 8.3, sm_70",
    **dict.fromkeys(OPAQUE_TYPES, "ptx 1.5"),
}
_WIDEST_VECTOR = 128  # bits
_LARGEST_CALL_ALIGNMENT = 128
_LAST_BANK = 10


def check_declarations(context: Context) -> Findings:
    # Functions repeat each other's declarations, which then share their fields.
    passed: set[tuple[int, bool | None]] = set()
    for declaration, scope, function in context.placed(Declaration):
        later = set(declaration.variables)
        for variable in declaration.variables:
            later.discard(variable)
            key = content_id(variable), function.is_kernel if function else None
            if key in passed:
                continue
            if problem := variable_problem(context, variable, function):
                yield problem
                if problem.code != "incomplete-array":
                    break  # the other variables have the same specifiers
                continue
            passed.add(key)
            yield from variable_features(variable)
            yield from _place_features(variable, function)
            if variable.initializer is not None:
                yield from check_initializer(context, variable, scope, later)


def variable_problem(
    context: Context, variable: Variable, function: Function | None
) -> Diagnostic | None:
    """The first thing wrong with a variable or a parameter. `function` is the one it is in."""
    for code, messages in (
        ("bad-alignment", _alignment_faults(variable, function)),
        ("bad-type", _type_faults(context, variable)),
        ("wrong-space", _space_faults(variable, function)),
        ("incomplete-array", _size_faults(variable)),
    ):
        for message in messages:
            return error(code, message, variable.span)
    if (variable.count or 0) >= WORD_32:
        return too_large(variable, "the number of variables")
    return None


def variable_features(variable: Variable) -> Iterator[Feature]:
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
        yield uses(variable, f"`.{space}` variables outside functions", dropped="3.0")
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


def _type_faults(context: Context, variable: Variable) -> Iterator[str]:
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
