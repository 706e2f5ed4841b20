"""Calls that ptxas's calling convention cannot make."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis.scopes import Declaring, Level, Scope
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.families.control import Call
from ptxkit.isa.matching import FormMatch
from ptxkit.nodes import (
    Address,
    BadStatement,
    CallList,
    CallPrototype,
    Declaration,
    Element,
    Function,
    Instruction,
    Name,
    Node,
    Variable,
)
from ptxkit.nodes.access import bare_operand, bare_operands, match_of
from ptxkit.rules.codegen.reach import in_function, kernels_of, needed_by
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, declared_at, rule, span_of

_NOT_PASSED = frozenset({"pred", "u8", "s8", "u16", "s16"})


def _without_stack(context: Context) -> Node | None:
    """What makes ptxas give up its calling convention, and inline every call instead."""
    for function in context.every(Function):
        if len(function.returns) > 1:
            return function
    return next((v for v in context.module.variables if v.space in (Space.REG, Space.LOCAL)), None)


@rule("calling-convention", runs_on=MODULE)
def narrow_parameters(context: Context) -> Iterator[Finding]:
    """A function takes and returns no `.pred`, `.u8`, `.s8`, `.u16` or `.s16`. Compilers widen them
    to `.b32`. A kernel may take them.

    Wrong:
        .func f(.reg .u16 a) { ret; }
        .entry k() { call f, (1); }
    Right:
        .func f(.reg .b32 a) { ret; }
        .entry k() { call f, (1); }
    """
    if context.once(_without_stack):
        return
    for function in context.every(Function):
        if function.body and not function.is_kernel and (finding := _narrow(function)):
            yield in_function(context, function, finding)
    for call, scope, caller in context.placed(Call):
        callee = _declaration(call.prototype or call.func, scope)
        is_extern = isinstance(callee, Function) and not (callee.body or callee.is_kernel)
        if isinstance(callee, CallPrototype) or (isinstance(callee, Function) and is_extern):
            finding = _narrow(callee)
            yield from [in_function(context, caller, finding)] if caller and finding else ()


def _narrow(callee: Function | CallPrototype) -> Finding | None:
    for each in (*callee.returns, *callee.params):
        is_declarable = each.type != "pred" or each.space is Space.REG
        if each.type in _NOT_PASSED and not (each.dims or each.vec) and is_declarable:
            verb = "return" if each in callee.returns else "take"
            return Finding(
                each,
                f"a function cannot {verb} a `.{each.type}`",
                ["declare it `.b32`, and convert the value"],
            )
    return None


@rule("calling-convention", runs_on=MODULE)
def calls_without_stack(context: Context) -> Iterator[Finding]:
    """A function with several results, or before PTX 3.0 a `.local` or `.reg` variable outside
    functions, makes ptxas inline every call. The module can then have no recursion, no function's
    address, and no call through a pointer or into another module.

    Wrong:
        .func (.reg .b32 a, .reg .b32 b) pair() { ret; }
        .extern .func other();
        .entry k() { call other; }
    Right:
        .func (.param .b8 both[8]) pair() { ret; }
        .extern .func other();
        .entry k() { call other; }
    """
    cause = context.once(_without_stack)
    may_stand_outside = context.version is not None and context.version.major < 3
    if cause is None or (isinstance(cause, Variable) and not may_stand_outside):
        return  # such a variable is an error by itself
    from ptxkit.analysis.calls import functions_named_by

    calls = context.analyses.calls
    if isinstance(cause, Function):
        label, note = "this has several results", "return one `.param` array of bytes instead"
    else:
        label, note = "this stands outside functions", "declare that variable in a function"
    faults: list[tuple[Node, str]] = []
    for function in calls.functions:
        for call in calls.calls(function):
            if call.is_indirect:
                faults.append((call.instruction, "a call through a pointer"))
            elif any(not each.body for each in call.targets):
                faults.append((call.instruction, "a call into another module"))
    for function in needed_by(context, kernels_of(context)):
        if calls.is_recursive(function):
            faults.append((function, f"the recursion of {quoted(function.name)}"))
        elif any(not each.is_kernel for each in functions_named_by(calls, function)):
            faults.append((function, f"a function's address in {quoted(function.name)}"))
    for node, what in faults[:1]:
        message = f"{what} needs a call stack, and ptxas gives this module none"
        span = span_of(node.name, node) if isinstance(node, Function) else None
        yield Finding(node, message, [note], [(cause, label)], span=span)


@rule("calling-convention", runs_on=MODULE)
def result_without_call(context: Context) -> Iterator[Finding]:
    """A `.param` variable of a body can be loaded only after a call that has it as its result, and
    which stands earlier in the text.

    Wrong:
        .param .b32 result;
        ld.param.b32 %r1, [result];
    Right:
        .func (.param .b32 one) f() { st.param.b32 [one], 1; }
        .entry k() {
            .param .b32 result;
            .reg .b32 r;
            call (result), f;
            ld.param.b32 r, [result];
        }
    """
    if context.version is None or context.version.major < 2 or context.placed(BadStatement):
        return  # before PTX 2.0, a kernel declared its parameters in its body
    placed = context.placed(Declaration)
    levels = {
        scope.level for each, scope, f in placed if f and each.variables[0].space is Space.PARAM
    }
    returned: set[Declaring | None] = set()
    for function, scope, statements in context.stretches if levels else ():
        for inst in statements if _is_within(scope, levels) else ():
            if type(inst) is Call and isinstance(
                results := bare_operand(inst, "returns"), CallList
            ):
                returned.update(_declaration(each, scope) for each in results.elements)
            elif isinstance(inst, Instruction) and _loads_parameter(match_of(inst)):
                loaded = _loaded_variable(inst, scope)
                if loaded and loaded not in returned:
                    returned.add(loaded)  # one message is enough
                    message = f"{quoted(loaded.name)} is loaded, and is no earlier call's result"
                    finding = Finding(inst, message, declared_at(loaded.name, loaded))
                    yield in_function(context, function, finding)


def _is_within(scope: Scope | None, levels: set[Level]) -> bool:
    """Compilers give each call a small block of its own, and so most code is passed over."""
    while scope is not None and scope.level not in levels:
        scope = scope.level.outer
    return scope is not None


def _loads_parameter(match: FormMatch | None) -> bool:
    if match is None or match.values.get("space") != "param":
        return False
    return any(place.spec.direction == "load" for place in match.places.values())


def _loaded_variable(load: Instruction, scope: Scope) -> Variable | None:
    """A `.param` variable of the body; None for the function's own parameters."""
    address = bare_operands(load)[1]
    named = _declaration(address.base, scope) if isinstance(address, Address | Element) else None
    return named if type(named) is Variable and named.space is Space.PARAM else None


def _declaration(operand: object, scope: Scope) -> Declaring | None:
    symbol = scope[operand.name] if isinstance(operand, Name) else None
    return symbol.declaration if symbol else None
