"""Names that are declared twice or given an alias, and whether the declarations agree."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis.layout import size_of
from ptxkit.analysis.scopes import LONGEST_INDEX, Declaring, Level, Scope
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import quoted
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import Alias, Function, Variable
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.directives.signatures import signature_difference, spell_type
from ptxkit.rules.rule import MODULE, PARTS, Finding, declared_at, explains, rule, span_of


@rule("duplicate-name", runs_on=PARTS)
def duplicate_local_names(context: Context) -> Findings:
    """A scope declares a name once. Parameters belong to the scope of their function's body. An
    inner block may hide a name.

    Wrong:
        .reg .f32 %r1;
    Right:
        { .reg .f32 %r1; }
    """
    for function in (each for each in context.every(Function) if each.body):
        for later, earlier in context.symbols.scoped(function).redeclared:
            yield from _redeclared(later, earlier)
    for level in dict.fromkeys(each.scope.level for each in context.stretches):
        if level.ranges:
            yield from _overlaps(level)


@rule("duplicate-name", runs_on=MODULE)
def duplicate_names(context: Context) -> Findings:
    """Outside functions, a name is declared once too, unless by a prototype or as `.extern`.

    Wrong:
        .global .u32 count;
        .func count() { ret; }
    Right:
        .global .u32 total;
        .func count() { ret; }
    """
    top = context.symbols.whole_module.level
    for later, earlier in context.symbols.top_level.redeclared:
        yield from _redeclared(later, earlier)
    if top.ranges:
        yield from _overlaps(top)
    for name in sorted(top.names.keys() & SPECIAL_REGISTERS.keys()):
        message = f"`{name}` is a special register, which only a function may hide"
        declaration = top.names[name].declaration
        yield Finding(declaration, message, span=span_of(name, declaration))
    # A prototype in a body counts as one at the top level, in the order of the text.
    inner = {each for each, _, function in context.placed(Function) if function}
    firsts: dict[str, Function] = {}
    for function in context.every(Function) if inner else ():
        first = firsts.setdefault(function.name, function)
        outer = top.names.get(function.name)
        if first is not function and not inner.isdisjoint((first, function)):
            one, other = (function, first) if function in inner else (first, function)
            yield from [*_same_function(one, other)] or _redeclared(function, first)
        elif function in inner and outer and not isinstance(outer.declaration, Function):
            yield _duplicate(function.name, function, outer.declaration)
        if function.body:
            firsts[function.name] = function


def _redeclared(later: Declaring, earlier: Declaring) -> Iterator[Finding]:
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


def _same_function(later: Function, earlier: Declaring) -> Iterator[Finding]:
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


def _overlaps(level: Level) -> Iterator[Finding]:
    """Variables such as `%r1`, in a block that also declares `%r<8>`."""
    for name, single in level.names.items():
        stem = name.rstrip("0123456789")
        many, digits = level.ranges.get(stem), name[len(stem) :]
        if not (many and digits) or len(digits) > LONGEST_INDEX:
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


def _duplicate(name: str, later: Declaring, earlier: Declaring) -> Finding:
    is_defined = isinstance(earlier, Function) and isinstance(later, Function)
    problem = "is already defined" if is_defined else "is already declared in this scope"
    return Finding(
        later,
        f"{quoted(name)} {problem}",
        declared_at(name, earlier),
        span=span_of(later.name, later),
    )


@explains("conflicting-declaration")
def _conflict(later: Declaring, earlier: Declaring, difference: str) -> Finding:
    """A prototype and its definition have the same linkage, parameters and results. An `.extern`
    variable and its definition have the same type and size.

    Wrong:
        .func f(.param .b32 a);
        .func f(.param .u32 a) { ret; }
    Right:
        .func f(.param .b32 a);
        .func f(.param .b32 a) { ret; }
    """
    message = f"{quoted(later.name)} does not agree with its other declaration: {difference}"
    notes = declared_at(earlier.name, earlier)
    return Finding(
        later, message, notes, span=span_of(later.name, later), code="conflicting-declaration"
    )


@rule("bad-alias", runs_on=MODULE)
def aliases(context: Context) -> Findings:
    """`.alias a, f` makes the prototype `a` another name of the function `f`. They have one
    signature, neither is a kernel, and `f` is neither `.extern` nor `.weak`.

    Wrong:
        .func f(.param .b32 x) { ret; }
        .func a();
        .alias a, f;
    Right:
        .func f(.param .b32 x) { ret; }
        .func a(.param .b32 x);
        .alias a, f;
    """
    taken: dict[str, Alias] = {}
    linkages = {each.name: each.linkage for each in context.every(Function) if each.linkage}
    for statement, scope, _ in context.placed(Alias):
        yield uses(statement, "`.alias`", "ptx 6.3, sm_30")
        alias, aliasee = statement.alias, statement.aliasee
        if missing := [each for each in (alias, aliasee) if not scope[each.name]]:
            if not context.may_be_declared(missing[0].name):
                note = "both functions are declared before `.alias`, the first without a body"
                message = f"{quoted(missing[0])} is not declared"
                yield Finding(missing[0], message, [note], code="undeclared-name")
        elif taken.setdefault(alias.name, statement) is not statement:
            message = f"{quoted(alias)} is already an alias of {quoted(taken[alias.name].aliasee)}"
            yield Finding(alias, message)
        elif problem := _alias_problem(statement, scope, linkages.get(aliasee.name)):
            yield problem


def _alias_problem(statement: Alias, scope: Scope, linkage: Linkage | None) -> Finding | None:
    functions = []
    for name in (statement.alias, statement.aliasee):
        symbol = scope[name.name]
        assert symbol
        if not isinstance(symbol.declaration, Function) or symbol.declaration.is_kernel:
            message = f"{quoted(name)} is a {symbol.kind}, and `.alias` is for a `.func`"
            return Finding(name, message)
        functions.append(symbol.declaration)
    alias, aliasee = functions
    culprit = aliasee
    if alias is aliasee:
        message = "a function cannot be an alias of itself"
    elif alias.body:
        message, culprit = f"{quoted(alias.name)} has a body, so it cannot be an alias", alias
    elif linkage in (Linkage.EXTERN, Linkage.WEAK):
        message = f"{quoted(aliasee.name)} is `.{linkage}`, so it cannot have an alias"
    elif difference := signature_difference(alias, aliasee):
        message = f"{quoted(alias.name)} does not agree with {quoted(aliasee.name)}: {difference}"
    else:
        return None
    return Finding(statement, message, declared_at(culprit.name, culprit))
