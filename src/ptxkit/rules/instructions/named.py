"""Conditions that the table's notation cannot say. `rule NAME` in the table applies one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.isa.targets import IsaVersion
from ptxkit.nodes import Instruction, Negated, Sink, Vector
from ptxkit.nodes.evaluation import CONSTANTS, evaluate
from ptxkit.rules.instructions.constants import value_of
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import register_of
from ptxkit.rules.rule import RULES

if TYPE_CHECKING:
    from ptxkit.families.memory import Alloca, Createpolicy
    from ptxkit.families.video import Vmad

NamedRule = Callable[[Any, Reading], Iterable[Diagnostic]]
R = TypeVar("R", bound=NamedRule)
_FIRST_WITH_SINK = IsaVersion(7, 1)
_SIZES = 2**32  # ptxas compares the low 32 bits
_NAMED: dict[str, NamedRule] = {}


def named_rule(rule: R) -> R:
    """Registers a check under its name. It runs once the modifiers and operands have passed."""
    _NAMED[rule.__name__] = rule
    return rule


def named_rules() -> Mapping[str, NamedRule]:
    iter(RULES)  # which imports every file that may define one
    return _NAMED


@named_rule
def discarded_state_version(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    state, version = reading.operand("state"), reading.context.version
    if isinstance(state, Sink) and version and version < _FIRST_WITH_SINK:
        predicate = f"needs PTX {_FIRST_WITH_SINK} to be `_`, and the module's is {version}"
        spec = reading.match.places["state"].spec
        yield reading.fault("needs-version", spec, state, predicate).diagnostic


@named_rule
def report_is_discarded(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    report = reading.operand("report_predicate")
    if not isinstance(report, Sink):
        spec = reading.match.places["report_predicate"].spec
        predicate = "needs `.phase_type::primary`"
        yield reading.fault("illegal-combination", spec, report, predicate).diagnostic


@named_rule
def reads_at_most_copy_size(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    src_size = reading.operand("src_size")
    if isinstance(src_size, CONSTANTS):
        read, copied = value_of(src_size), value_of(reading.operand("cp_size"))
        if not 0 <= read <= copied:
            predicate = f"must be from 0 to {copied}, the size of the copy, not {read}"
            spec = reading.match.places["src_size"].spec
            yield reading.fault("operand-range", spec, src_size, predicate).diagnostic


@named_rule
def size_is_not_all_u16(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    """ptxas takes such a vector for the scalar of another form, and then refuses it."""
    size = reading.operand("tensor_size")
    registers = (
        [register_of(reading, each) for each in size.elements] if type(size) is Vector else []
    )
    if {each and each.type for each in registers} == {"u16"}:
        spec, note = reading.match.places["tensor_size"].spec, "use `.b16` registers"
        yield reading.fault("operand-type", spec, size, "cannot be all `.u16`", note).diagnostic


@named_rule
def popc_follows_operation(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    modifiers, operation = reading.match.modifiers, reading.match.written["op"]
    if modifiers.index(".popc") < modifiers.index(operation):
        message = f"`.popc` counts the bits that `{operation}` gives, so it must come after it"
        yield error("illegal-combination", message, reading.span_of(".popc"))


@named_rule
def primary_range_fits(inst: Createpolicy, reading: Reading) -> Iterator[Diagnostic]:
    primary, total = inst.primary_size, inst.total_size
    if isinstance(primary, CONSTANTS) and isinstance(total, CONSTANTS):
        part, whole = evaluate(primary) % _SIZES, evaluate(total) % _SIZES
        if part > whole:
            message = f"the primary range of {part} bytes is larger than the total of {whole}"
            yield error("operand-range", message, primary.span)


@named_rule
def fraction_is_a_probability(inst: Createpolicy, reading: Reading) -> Iterator[Diagnostic]:
    fraction = inst.fraction
    if isinstance(fraction, CONSTANTS) and not 0 < evaluate(fraction) <= 1:
        message = f"the fraction must be above 0.0 and at most 1.0, not {evaluate(fraction)}"
        yield error("operand-range", message, fraction.span)


@named_rule
def stack_alignment(inst: Alloca, reading: Reading) -> Iterator[Diagnostic]:
    if inst.imm_align is not None and int(evaluate(inst.imm_align)).bit_count() != 1:
        message = f"the alignment must be a power of two, not {evaluate(inst.imm_align)}"
        yield error("operand-range", message, inst.imm_align.span)


@named_rule
def negates_one_term(inst: Vmad, reading: Reading) -> Iterator[Diagnostic]:
    negates_product = isinstance(inst.a, Negated) != isinstance(inst.b, Negated)
    if negates_product and isinstance(inst.c, Negated):
        message = "`vmad` can negate the product or `c`, but not both"
        yield error("illegal-combination", message, inst.c.span)
