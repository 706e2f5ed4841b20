"""Checks one instruction against its form: the guard, modifiers, operands, version and target."""

from __future__ import annotations

from collections.abc import Callable

from ptxkit.diagnostics import Diagnostic, quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.nodes import Address, CallList, Element, Name, Operand, Selector, Vector
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.rules.instructions.address_operands import check_address
from ptxkit.rules.instructions.constants import check_constant_value
from ptxkit.rules.instructions.modifiers import check_modifiers, check_removed
from ptxkit.rules.instructions.named import named_rules
from ptxkit.rules.instructions.needs import check_needs
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.instructions.registers import declared_at, kind_fault, register_of, what_is
from ptxkit.rules.instructions.vectors import check_elements, check_value
from ptxkit.rules.rule import explains

_GUARD = OperandSpec("value")


def judge(reading: Reading) -> list[Diagnostic]:
    """Checks one instruction against the table, and returns its warnings or its first error.

    Where several forms fit, it passes if one does; if none does, the error is that of the nearest.
    Raises `Undeclared` for a name that is not in reach.
    """
    failures = []
    for match in (reading.match, *reading.match.alternatives):
        attempt = reading._replace(match=match)
        warnings: list[Diagnostic] = []
        for progress, stage in enumerate(_STAGES):
            try:
                warnings += stage(attempt) or ()
            except Refusal as refusal:
                failures.append((match.misfit(), -progress, refusal.diagnostic))
                break
        else:
            return warnings
    return [min(failures, key=lambda failure: failure[:2])[2]]


@explains("guard-type")
def _check_guard(reading: Reading) -> None:
    """The name after `@` is a `.pred` register.

    Wrong:
        @%r1 ret;
    Right:
        setp.ne.u32 %p1, %r1, 0;
        @%p1 ret;
    """
    if guard := reading.inst.guard:
        name = guard.predicate
        register = register_of(reading, name)
        if register is None or register.type != "pred":
            predicate = (
                f"must be a `.pred` register, but {quoted(name)} is {what_is(reading, name)}"
            )
            raise reading.fault("guard-type", _GUARD, name, predicate, *declared_at(reading, name))


def _check_operands(reading: Reading) -> None:
    for name, place in reading.match.places.items():
        spec, operand, whole = place.spec, reading.operand(name), reading.operands[place.operand]
        _check_plain(reading, spec, operand)
        if isinstance(operand, CallList):
            _check_list(reading, operand)
        elif spec.kind == "address" and isinstance(operand, Address | Element):
            check_address(reading, spec, operand)
        elif isinstance(whole, Vector) and place.part is not None:
            if place.part == 0:  # named elements are judged as the vector that they form
                check_elements(reading, _without_limits(spec), whole, whole.elements)
            if isinstance(operand, CONSTANTS):
                check_constant_value(reading, spec, operand)
            elif "imm" in spec.options:
                raise kind_fault(reading, spec, operand, "a constant")
        elif isinstance(operand, Selector) and place.part is not None:
            predicate = "cannot have a selector inside brackets or beside `|`"
            raise reading.fault("bad-selector", spec, operand, predicate)
        else:
            check_value(reading, spec, operand)


def _check_plain(reading: Reading, spec: OperandSpec, operand: Operand) -> None:
    if not reading.match.has_option(spec, "plain"):
        return
    name = operand.base if isinstance(operand, Address | Selector) else operand
    register = name and register_of(reading, name)
    if name and register and (register.special or register.length > 1):
        wanted = (
            "a vector in braces" if reading.match.length(spec) else "an ordinary scalar register"
        )
        raise kind_fault(reading, spec, name, wanted)


def _without_limits(spec: OperandSpec) -> OperandSpec:
    options = {name: each for name, each in spec.options.items() if name not in ("imm", "range")}
    return spec._replace(options=options)


def _check_list(reading: Reading, operands: CallList) -> None:
    """Finds undeclared names in a call's list. directives/call_sites.py checks the rest."""
    for operand in operands.elements:
        if type(operand) is Name:
            reading.declaration(operand)


def _apply_named_rules(reading: Reading) -> list[Diagnostic]:
    clauses = reading.match.applicable_clauses(reading.context.version, reading.context.arch)
    names = [clause.argument for clause, _ in clauses if clause.action == "rule"]
    found = [each for name in names for each in named_rules()[name](reading.inst, reading)]
    if errors := [each for each in found if each.severity == "error"]:
        raise Refusal(errors[0])
    return found


_STAGES: tuple[Callable[[Reading], list[Diagnostic] | None], ...] = (
    _check_guard,
    check_modifiers,
    _check_operands,
    _apply_named_rules,
    check_removed,
    check_needs,
)
