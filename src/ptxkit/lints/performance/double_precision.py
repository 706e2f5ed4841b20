"""`double-precision`."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.analysis import Analyses
from ptxkit.analysis.registers.steps import CARRY, Step
from ptxkit.core_enums import Space, Type
from ptxkit.diagnostics import counted, quoted
from ptxkit.families.conversion import Cvt
from ptxkit.isa.meaning import Category
from ptxkit.lints import FUNCTIONS, PERFORMANCE, Finding, Results, lint
from ptxkit.lints.tracing import Tracer, instruction, operand, variables_named
from ptxkit.nodes import Immediate, Parameter, Variable
from ptxkit.nodes.access import bare_operands

_WORK = (Category.ARITHMETIC, Category.MATH, Category.CONTROL)


@lint("double-precision", group=PERFORMANCE, runs_on=FUNCTIONS)
def double_precision(function: Analyses) -> Results:
    """An `f32` is widened, worked on as `f64`, and narrowed again.

    In C++, `0.5` and `M_PI` are doubles, and turn all the arithmetic around them into that of
    doubles. Most GPUs do it 32 or 64 times more slowly, and the conversions are slow on all.
    Code that reads or writes doubles is taken to mean it, and is not reported.

    Wrong:
        ld.param.f32 %f1, [input];
        cvt.f64.f32 %fd1, %f1;
        mul.f64 %fd2, %fd1, 3.14159;
        cvt.rn.f32.f64 %f2, %fd2;
    Right:
        ld.param.f32 %f1, [input];
        mul.f32 %f2, %f1, 0f40490FD0;
    """
    conversions = function.every(Cvt)
    narrowings = [each for each in conversions if _narrows(each)]
    if not narrowings or not any(map(_widens, conversions)):
        return
    tracer, judged = Tracer(function), set[Step]()
    for narrowing in narrowings:
        steps = _computation(tracer, tracer.step_of(narrowing), judged)
        widenings = [
            inst for each in steps if isinstance(inst := each.statement, Cvt) and _widens(inst)
        ]
        work = [each for each in steps if _is_work(each)]
        if not (widenings and work):
            continue
        yield Finding(
            narrowing,
            f"{quoted(widenings[0].a)} is widened to f64, worked on, and narrowed again",
            [f"that takes {counted(len(work), 'operation')} on doubles", _mend(work)],
            [(widenings[0], "it is widened here"), (work[0].statement, "the work starts here")],
            {"operations": len(work)},
        )


def _widens(inst: Cvt) -> bool:
    return inst.dtype is Type.F64 and _is_short_float(inst.atype)


def _narrows(inst: Cvt) -> bool:
    return inst.atype is Type.F64 and _is_short_float(inst.dtype)


def _is_short_float(type: Type) -> bool:
    return not type.is_integer and type is not Type.F64


def _is_work(step: Step) -> bool:
    is_call = step.meaning.control is not None
    return is_call or (step.meaning.is_fp64 and step.meaning.category in _WORK)


def _computation(tracer: Tracer, narrowing: Step, judged: set[Step]) -> list[Step]:
    """The steps that a double comes from, in order; none if doubles are loaded or stored there.

    Also none if it goes on from a computation in `judged`, which has had its verdict.
    """
    found, pending = {narrowing}, [narrowing]
    while pending:
        sources = None if (step := pending.pop()) in judged else _sources(tracer, step)
        if sources is None:
            return []
        if sources:  # a constant or a widened value may well serve several
            judged.add(step)
        new = [each for each in dict.fromkeys(sources) if each not in found]
        found.update(new)
        pending += new
    doubles = (each for each in found if each is not narrowing and each.meaning.is_fp64)
    if any(_stores_double(tracer, *use) for each in doubles for use in tracer.users(each)):
        return []
    return sorted(found, key=lambda step: step.order)


def _sources(tracer: Tracer, step: Step) -> list[Step] | None:
    """The steps that feed one. None if it brings in a double from outside the function."""
    inst, registers = instruction(step), step.reads
    if isinstance(inst, Cvt) and inst.dtype is Type.F64 and inst.atype is not Type.F64:
        return []
    if step.meaning.category is Category.STORE:  # of a call's argument
        registers = tracer.registers_in(operand(step, step.meaning.accesses[0].data_operand), step)
    elif step.meaning.control:
        return list(_arguments(tracer, step)) or None
    elif step.meaning.accesses:
        if not any(_bits(tracer, each) == 64 for each in step.writes) or _reads_table(tracer, step):
            return []
        call = _call_before(tracer, step)
        return [call] if call else None
    values = [each for each in registers if _bits(tracer, each) > 1]
    writers = [writer for each in values for writer in tracer.chains.writers(each, step)]
    is_given = any(each in tracer.steps.set_on_entry for each in values)
    return None if is_given else list(filter(None, writers))


def _bits(tracer: Tracer, register: int) -> int:
    declaration = None if register == CARRY else tracer.steps.registers[register - 1].declaration
    return (declaration.type.bits or 0) if isinstance(declaration, Variable) else 1


def _call_before(tracer: Tracer, load: Step) -> Step | None:
    """The call whose result a load fetches."""
    held = [
        e for e in variables_named(load) if e.space is Space.PARAM and not isinstance(e, Parameter)
    ]
    earlier = reversed(tracer.steps.blocks[load.block]) if held else ()
    calls = (each for each in earlier if each.meaning.control and each.order < load.order)
    return next((each for each in calls if held[0] in variables_named(each)), None)


def _arguments(tracer: Tracer, call: Step) -> Iterator[Step]:
    """The stores of 64-bit values to a call's parameters."""
    passed = set(variables_named(call))
    for step in tracer.steps.blocks[call.block]:
        is_wide_store = any(each.writes and each.bytes == 8 for each in step.meaning.accesses)
        if is_wide_store and step.order < call.order and passed.intersection(variables_named(step)):
            yield step


def _reads_table(tracer: Tracer, load: Step) -> bool:
    """Whether it loads from an initialised array, as math functions load their coefficients."""
    return any(each.initializer and each.dims for each in tracer.variables_addressed(load))


def _stores_double(tracer: Tracer, register: int, step: Step) -> bool:
    """To memory that outlives the thread, or as the function's result."""
    spaces = {each.space for each in step.meaning.accesses if each.writes and each.operand}
    is_result = any(isinstance(each, Parameter) for each in variables_named(step))
    is_kept = is_result or bool(spaces - {Space.PARAM, Space.LOCAL})
    return is_kept and _bits(tracer, register) == 64


def _mend(work: list[Step]) -> str:
    operands = (each for step in work for each in bare_operands(instruction(step)))
    constants = [each.value for each in operands if isinstance(each, Immediate)]
    if len(set(constants)) == 1 and abs(constants[0]) < 1e38:
        return f"give constants an `f`, as in `{float(f'{constants[0]:.9g}')}f`, and use floats"
    return "give constants an `f`, as in `0.5f`, and use float variables and functions (`expf`)"
