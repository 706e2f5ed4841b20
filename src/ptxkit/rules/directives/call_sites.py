"""A call against its callee or prototype, and the lists that indirect calls and branches use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ptxkit.analysis.layout import alignment_of, size_of
from ptxkit.analysis.references import names_used
from ptxkit.analysis.scopes import Declaring, Scope, SymbolKind
from ptxkit.core_enums import Space, Type
from ptxkit.diagnostics import counted, quoted
from ptxkit.families.control import Call
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import kind_of_type, register_fits
from ptxkit.nodes import (
    BranchTargets,
    CallList,
    CallPrototype,
    CallTargets,
    Function,
    Label,
    LabelRange,
    Name,
    Node,
    Operand,
    Parameter,
    Sink,
    Variable,
)
from ptxkit.nodes.access import bare_operand
from ptxkit.nodes.evaluation import CONSTANTS, ConstantError, evaluate
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.directives.signatures import Signed, signature_key, spell_type
from ptxkit.rules.rule import PARTS, Finding, declared_at, explains, rule


@rule("call-argument", runs_on=PARTS)
def calls(context: Context) -> Findings:
    """An argument is a constant, a register or a `.param` variable of the caller's body. It has the
    type, size and alignment of its parameter.

    Wrong:
        .extern .func show(.param .align 8 .b8 pair[16]);
        .entry k() { .param .b8 p[16]; call show, (p); }
    Right:
        .extern .func show(.param .align 8 .b8 pair[16]);
        .entry k() { .param .align 8 .b8 p[16]; call show, (p); }
    """
    callees: dict[Declaring, list[Signed]] = {}
    for call, scope, _ in context.placed(Call):
        named = bare_operand(call, "prototype") or bare_operand(call, "func")
        symbol = scope[named.name] if isinstance(named, Name) else None
        if symbol is None or not _is_well_formed(call, scope):
            continue  # the rules for operands say what is wrong
        declaration = symbol.declaration
        if declaration not in callees:
            callees[declaration] = _signatures(declaration, scope)
        if isinstance(declaration, Variable) and not callees[declaration]:
            message = f"{quoted(named)} is not a prototype, a list of targets or a function table"
            note = "a table is a `.global` or `.const` array that is initialised with functions"
            yield Finding(call.prototype or call.func, message, [note], code="bad-target-list")
        bare = bare_operand(call, "returns"), bare_operand(call, "arguments")
        for callee in callees[declaration]:
            if any(_fit(call, bare, callee, scope)):  # only a fault needs operands with spans
                yield next(_fit(call, (call.returns, call.arguments), callee, scope))
                break


def _is_well_formed(call: Call, scope: Scope) -> bool:
    """Whether it names a function, or else has a register and a prototype."""
    func = bare_operand(call, "func")
    callee = scope[func.name] if isinstance(func, Name) else None
    wanted = SymbolKind.REGISTER if bare_operand(call, "prototype") else SymbolKind.FUNCTION
    return callee is not None and callee.kind is wanted


def _signatures(declaration: Declaring, scope: Scope) -> list[Signed]:
    """One function of each signature that a call through this declaration may reach."""
    if isinstance(declaration, Function | CallPrototype):
        return [declaration]
    is_table = isinstance(declaration, Variable) and declaration.dims
    if not (is_table or isinstance(declaration, CallTargets)):
        return []
    listed = (scope[name] for name in names_used(declaration, scope))
    functions = (each.declaration for each in listed if each)
    return list({signature_key(f): f for f in functions if isinstance(f, Function)}.values())


def _fit(
    call: Call, lists: Sequence[Operand | None], callee: Signed, scope: Scope
) -> Iterator[Finding]:
    for noun, written, formals in (
        ("result", lists[0], callee.returns),
        ("argument", lists[1], callee.params),
    ):
        actuals = written.elements if isinstance(written, CallList) else ()
        if not _count_fits(len(actuals), formals, has_list=written is not None):
            yield _miscount(written or call, callee, noun, len(formals), len(actuals))
        for number, (actual, formal) in enumerate(zip(actuals, formals, strict=False), 1):
            try:
                is_dropped = noun == "result" and isinstance(actual, Sink)
                problem = None if is_dropped else _misfit(actual, formal, scope)
            except ConstantError as fault:
                yield Finding(fault.culprit, str(fault), code="bad-constant")
                continue
            if problem:
                message = f"{noun} {number} of {quoted(callee.name)} {problem}"
                notes = declared_at(callee.name, callee)
                yield Finding(actual, message, notes)


@explains("call-count")
def _miscount(culprit: Node, callee: Signed, noun: str, wanted: int, given: int) -> Finding:
    """A call has as many arguments and results as its callee or prototype. `_` drops a result.

    Wrong:
        .extern .func (.param .b32 status) poll();
        .entry k() { call poll; }
    Right:
        .extern .func (.param .b32 status) poll();
        .entry k() { call (_), poll; }
    """
    verb = "gives" if noun == "result" else "takes"
    message = f"{quoted(callee.name)} {verb} {counted(wanted, noun)}, and the call has {given}"
    return Finding(culprit, message, declared_at(callee.name, callee), code="call-count")


def _count_fits(count: int, formals: Sequence[Parameter], *, has_list: bool) -> bool:
    """Whether a call has the right number of arguments.

    The argument for an array of no size may be left out, but not the parentheses.
    """
    may_omit = has_list and bool(formals) and not all(formals[-1].dims)
    return count == len(formals) or (may_omit and count == len(formals) - 1)


def _misfit(actual: Operand, formal: Parameter, scope: Scope) -> str | None:
    if isinstance(actual, CONSTANTS):
        is_integer = isinstance(evaluate(actual), int)
        kinds = ("bits", "integer") if is_integer else ("bits", "float")
        constant = "an integer" if is_integer else "a float"
        if formal.dims or not (_is_packed(formal) or kind_of_type(formal.type) in kinds):
            return f"is {spell_type(formal)}, which cannot take {constant}"
        return None
    allowed = "must be a register, a `.param` variable or a constant"
    if not isinstance(actual, Name) or str(actual) != actual.name:
        return allowed
    symbol = scope[actual.name]
    if symbol is None:
        return f"{allowed}, not a special register" if actual.name in SPECIAL_REGISTERS else None
    variable = symbol.declaration
    if not isinstance(variable, Variable):
        return f"{allowed}, not a {symbol.kind}"
    if variable.space not in (Space.REG, Space.PARAM):
        return f"{allowed}, not a `.{variable.space}` variable"
    if isinstance(variable, Parameter) and variable.space is Space.PARAM:
        return "cannot be the caller's own parameter: copy it to a register or a `.param` variable"
    if not _type_fits(variable, formal):
        return f"is {spell_type(formal)}, and {quoted(actual)} is {spell_type(variable)}"
    if (have := alignment_of(variable)) != (want := alignment_of(formal)):
        return f"is aligned to {counted(want, 'byte')}, and {quoted(actual)} to {have}"
    return None


def _type_fits(actual: Variable, formal: Parameter) -> bool:
    if len(actual.dims) != len(formal.dims):
        return False
    if formal.dims or _is_packed(actual) or _is_packed(formal):
        return size_of(formal) in (None, size_of(actual))
    return register_fits(actual.type, formal.type)


def _is_packed(variable: Variable) -> bool:
    """Whether it is a vector or an `.f16x2`. As an argument, only its size must match."""
    return variable.vec is not None or variable.type is Type.F16X2


@rule("bad-target-list", runs_on=PARTS)
def target_lists(context: Context) -> Findings:
    """`.branchtargets` lists labels. `.calltargets`, or the array that an indirect call names in
    its place, lists functions.

    Wrong:
        cases: .branchtargets done, %r1;
        done: ret;
    Right:
        cases: .branchtargets done;
        done: ret;
    """
    for branches, scope, _ in context.placed(BranchTargets):
        yield uses(branches, "`.branchtargets`", "ptx 6.0, sm_30")
        for target in branches.targets:
            yield from _check_target(context, scope, target, Label)
    for calls, scope, _ in context.placed(CallTargets):
        yield uses(calls, "`.calltargets`", "ptx 2.1, sm_20")
        for target in calls.targets:
            yield from _check_target(context, scope, target, Function)


def _check_target(
    context: Context, scope: Scope, target: Name | LabelRange, wanted: type[Label | Function]
) -> Iterator[Finding]:
    """Checks that an entry of `.branchtargets` or `.calltargets` names a label or a function.

    It stops at the first fault, so that `L<2000000000>` costs nothing.
    """
    names: Iterable[str] = [target.name]
    if isinstance(target, LabelRange):
        names = (f"{target.name}{index}" for index in range(target.count))
    for name in names:
        symbol = scope[name]
        if symbol and isinstance(symbol.declaration, wanted):
            continue
        noun = wanted.__name__.lower()
        if symbol:
            message = f"{quoted(name)} is a {symbol.kind}, not a {noun}"
            notes = declared_at(name, symbol.declaration)
            yield Finding(target, message, notes)
        elif not context.may_be_declared(name):
            yield Finding(target, f"no {noun} {quoted(name)} is in reach", code="undeclared-name")
        return
