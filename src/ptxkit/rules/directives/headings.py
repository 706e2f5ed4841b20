"""The headings of kernels, functions and call prototypes: linkage, parameters and results."""

from __future__ import annotations

from ptxkit.analysis.layout import aligned, alignment_of, size_of
from ptxkit.core_enums import Linkage, Space
from ptxkit.diagnostics import quoted
from ptxkit.nodes import CallPrototype, Function, Parameter
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.directives.signatures import Signed
from ptxkit.rules.directives.variables import (
    ATTRIBUTE_NEEDS,
    linkage_features,
)
from ptxkit.rules.rule import PARTS, Finding, rule, span_of

_MOST_PARAMETER_BYTES = 32764
_PARAMETER_BYTES_NEED = {256: "ptx 1.5", 4352: "ptx 8.1, sm_70"}  # to have more than so many


@rule("bad-linkage", runs_on=PARTS)
def bad_linkage(context: Context) -> Findings:
    """An `.extern` function is defined in another module, and no function is `.common`.

    Wrong:
        .extern .func f() { ret; }
    Right:
        .visible .func f() { ret; }
    """
    for function in context.every(Function):
        yield from linkage_features(function, function.linkage)
        if function.linkage is Linkage.COMMON:
            message = "only a variable can be `.common`"
            yield Finding(function, message, span=span_of(".common", function))
        if function.linkage is Linkage.EXTERN and function.body:
            message = f"{quoted(function.name)} is `.extern`, so it cannot have a body here"
            note = "a definition that other modules may use is `.visible`"
            yield Finding(function, message, [note], span=span_of(".extern", function))
        if function.is_kernel and not function.body:
            yield uses(function, "a kernel's prototype", "ptx 3.0")


@rule("misplaced-directive", runs_on=PARTS)
def function_attributes(context: Context) -> Findings:
    """The only attribute of a `.func` is `.unified`, and a kernel has none.

    Wrong:
        .func .attribute(.managed) f() { ret; }
    Right:
        .func f() { ret; }
    """
    for function in context.every(Function):
        for number, attribute in enumerate(function.attributes):
            if number or attribute.name != "unified" or function.is_kernel:
                message = "a `.func` can have one attribute, `.unified`, and a kernel none"
                yield Finding(attribute, message)
            else:
                yield uses(attribute, "the attribute `.unified`", ATTRIBUTE_NEEDS[attribute.name])


@rule("bad-parameter", runs_on=PARTS)
def bad_parameter(context: Context) -> Findings:
    """A kernel's parameters are in `.param` and have a size; only they take `.ptr`. A function's
    are in `.reg` or `.param`, and only its last may have no size. Several results must all be
    registers.

    Wrong:
        .entry k(.reg .u32 n) { ret; }
    Right:
        .entry k(.param .u32 n) { ret; }
    """
    for prototype in context.every(CallPrototype):
        yield uses(prototype, "`.callprototype`", "ptx 2.1, sm_20")
        yield from _check_parameters(prototype)
    for function in context.every(Function):
        yield from _check_parameters(function)


def _check_parameters(owner: Signed) -> Findings:
    is_kernel = isinstance(owner, Function) and owner.is_kernel
    parameters = (*owner.returns, *owner.params)
    for parameter in parameters:
        if message := _kernel_fault(parameter) if is_kernel else _function_fault(parameter, owner):
            yield Finding(parameter, message)
        elif not all(parameter.dims):
            yield uses(parameter, "a parameter of no size", "ptx 6.0, sm_30")
    in_memory = [each for each in parameters if each.space is Space.PARAM]
    if len(owner.returns) > 1 and (misplaced := [e for e in owner.returns if e.space != Space.REG]):
        message = "several results must all be in `.reg`"
        yield Finding(misplaced[-1], message, ["or return one array of bytes"])
    if in_memory and is_kernel:
        yield uses(in_memory[0], "a kernel's list of parameters", "ptx 1.4")
    elif in_memory:
        yield uses(in_memory[0], "a function's parameter in `.param`", "ptx 2.0, sm_20")
    pointers = [each.ptr for each in parameters if each.ptr]
    for pointer in pointers[:1]:
        yield uses(pointer, "`.ptr`", "ptx 2.2")
    for pointer in (each for each in pointers if each.opaque):
        yield uses(pointer, "`.ptr` to a texture, sampler or surface", "ptx 4.3")


def _kernel_fault(parameter: Parameter) -> str | None:
    if parameter.space is not Space.PARAM:
        return f"a kernel's parameter is in `.param`, not `.{parameter.space}`"
    return None if all(parameter.dims) else "a kernel's parameter needs a size"


def _function_fault(parameter: Parameter, owner: Signed) -> str | None:
    if parameter.space not in (Space.REG, Space.PARAM):
        return f"a function's parameter is in `.reg` or `.param`, not `.{parameter.space}`"
    if not all(parameter.dims) and parameter not in owner.params[-1:]:
        return "only the last parameter, and no result, can be an array of no size"
    if isinstance(owner, Function) and parameter.name == "_":
        return "a parameter needs a name: `_` is for `.callprototype`"
    if isinstance(owner, Function) and parameter.ptr:
        return f"{quoted(parameter.ptr)} after the type is only for a kernel's parameter"
    return None


@rule("parameters-too-large", runs_on=PARTS)
def parameters_too_large(context: Context) -> Findings:
    """A kernel's parameters take at most 32,764 bytes, padding included. Pass a pointer to anything
    larger.

    Wrong:
        .entry k(.param .align 8 .b8 table[40000]) { ret; }
    Right:
        .entry k(.param .u64 table) { ret; }
    """
    for kernel in context.every(Function):
        if kernel.is_kernel and kernel.body:
            yield from _check_size(kernel)


def _check_size(kernel: Function) -> Findings:
    size = 0
    for parameter in kernel.params:
        if own := size_of(parameter):
            size = aligned(size, alignment_of(parameter)) + own
    if size > _MOST_PARAMETER_BYTES:
        message = f"the parameters take {size} bytes, and a kernel has {_MOST_PARAMETER_BYTES}"
        yield Finding(kernel, message, span=span_of(kernel.name, kernel))
    elif passed := [limit for limit in _PARAMETER_BYTES_NEED if size > limit]:
        what = f"a list of parameters of more than {passed[-1]} bytes"
        yield uses(kernel, what, _PARAMETER_BYTES_NEED[passed[-1]])
