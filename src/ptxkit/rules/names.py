"""Names that are declared twice, and whether the declarations agree."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis.layout import size_of
from ptxkit.analysis.scopes import Declaring, Level
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Function, Variable
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings, declared_at, span_of
from ptxkit.rules.signatures import signature_difference, spell_type

_LONGEST_INDEX = 20  # digits


def check_names(context: Context) -> Findings:
    symbols = context.symbols
    top = symbols.whole_module.level
    bodies = (symbols.scoped(each) for each in context.every(Function) if each.body)
    for scoped in (symbols.top_level, *bodies):
        for later, earlier in scoped.redeclared:
            yield from _redeclared(later, earlier)
    for level in dict.fromkeys([top, *(each.scope.level for each in context.code)]):
        if level.ranges:
            yield from _overlaps(level)
    for name in sorted(top.names.keys() & SPECIAL_REGISTERS.keys()):
        message = f"`{name}` is a special register, which only a function may hide"
        yield error("duplicate-name", message, span_of(name, top.names[name].declaration))
    for prototype, _, function in context.placed(Function):
        if function and (outer := top.names.get(prototype.name)):
            yield from _same_function(prototype, outer.declaration)


def _redeclared(later: Declaring, earlier: Declaring) -> Iterator[Diagnostic]:
    if isinstance(later, Function) and isinstance(earlier, Function) and not earlier.body:
        # A definition that names no linkage keeps that of its prototype.
        keeps_linkage = later.linkage is None and earlier.linkage is not Linkage.EXTERN
        if later.linkage is not earlier.linkage and not keeps_linkage:
            here, there = (f"`.{f.linkage}`" if f.linkage else "private" for f in (later, earlier))
            yield _conflict(later, earlier, f"it is {here} here, and {there} there")
        else:
            yield from _same_function(later, earlier)
    elif (
        isinstance(later, Variable)
        and isinstance(earlier, Variable)
        and Linkage.EXTERN in (later.linkage, earlier.linkage)
    ):
        if not _same_type(later, earlier):
            difference = f"it is {spell_type(later)} here, and {spell_type(earlier)} there"
            yield _conflict(later, earlier, difference)
        elif later.linkage is None:
            yield _conflict(later, earlier, "what defines an `.extern` variable must be `.visible`")
    else:
        yield _duplicate(later.name, later, earlier)


def _same_function(later: Function, earlier: Declaring) -> Iterator[Diagnostic]:
    if not isinstance(earlier, Function):
        yield _duplicate(later.name, later, earlier)
    elif later.is_kernel != earlier.is_kernel:
        yield _conflict(later, earlier, "one is a kernel and the other a function")
    elif difference := signature_difference(later, earlier) or _abi_difference(later, earlier):
        yield _conflict(later, earlier, difference)


def _abi_difference(one: Function, other: Function) -> str | None:
    if one.attributes and other.attributes and not one.attributes[0].same_as(other.attributes[0]):
        return "their `.unified` identifiers differ"
    here, there = (
        {each.name: each.values for each in function.directives if each.name.startswith("abi_")}
        for function in (one, other)
    )
    return None if here == there else "their `.abi_preserve` directives differ"


def _same_type(one: Variable, other: Variable) -> bool:
    sizes = size_of(one), size_of(other)
    same_shape = len(one.dims) == len(other.dims) and one.dims[1:] == other.dims[1:]
    same_size = None in sizes or sizes[0] == sizes[1]
    return (one.type, one.vec) == (other.type, other.vec) and same_shape and same_size


def _overlaps(level: Level) -> Iterator[Diagnostic]:
    """Variables such as `%r1`, in a block that also declares `%r<8>`."""
    for name, single in level.names.items():
        stem = name.rstrip("0123456789")
        many, digits = level.ranges.get(stem), name[len(stem) :]
        if not (many and digits) or len(digits) > _LONGEST_INDEX:
            continue
        one, several = single.declaration, many.declaration
        if not (isinstance(one, Variable) and isinstance(several, Variable)):
            continue
        if int(digits) >= (several.count or 0) or Linkage.EXTERN in (one.linkage, several.linkage):
            continue
        if many.order < single.order:
            yield _duplicate(name, one, several)
        elif digits == str(int(digits)):
            yield _duplicate(name, several, one)


def _duplicate(name: str, later: Declaring, earlier: Declaring) -> Diagnostic:
    is_defined = isinstance(earlier, Function) and isinstance(later, Function)
    problem = "is already defined" if is_defined else "is already declared in this scope"
    span, notes = span_of(later.name, later), declared_at(name, earlier)
    return error("duplicate-name", f"{quoted(name)} {problem}", span, *notes)


def _conflict(later: Declaring, earlier: Declaring, difference: str) -> Diagnostic:
    message = f"{quoted(later.name)} does not agree with its other declaration: {difference}"
    span, notes = span_of(later.name, later), declared_at(earlier.name, earlier)
    return error("conflicting-declaration", message, span, *notes)
