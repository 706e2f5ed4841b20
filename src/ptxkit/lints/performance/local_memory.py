"""`local-memory`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ptxkit.analysis import Analyses
from ptxkit.analysis.layout import size_of
from ptxkit.analysis.registers.steps import Step
from ptxkit.core_enums import Space
from ptxkit.diagnostics import counted, quoted
from ptxkit.families.arithmetic import Abs
from ptxkit.families.control import Call
from ptxkit.isa.meaning import Category
from ptxkit.lints import FUNCTIONS, PERFORMANCE, Finding, Results, lint, run_of
from ptxkit.lints.tracing import Tracer, instruction, operand
from ptxkit.nodes import Declaration, Function, Name, Variable
from ptxkit.nodes.access import bare_names, bare_operands

_ADDRESS_ARITHMETIC = (
    *(Category.MOVE, Category.ADDRESSING, Category.CONVERSION),
    *(Category.ARITHMETIC, Category.LOGIC),
)
_DEEPEST_CALLS = 3
_HUGE = 1e4  # math functions take their slow way from some tens of thousands on
_FEW_WORDS = 16  # bytes: ptxas chooses among so few as cheaply as a person could
_MEND = (
    "registers cannot be indexed: unroll the loops over the array, so that every index is a "
    "constant, or choose among its elements with `?:`, or move it to shared memory"
)


@lint("local-memory", group=PERFORMANCE, runs_on=FUNCTIONS)
def local_memory(function: Analyses) -> Results:
    """An array stays in local memory, since it is indexed by a value known only at run time.

    Local memory lies in the same slow memory as global, behind the same caches. At best, ptxas
    holds a small array of words in registers, and pays a comparison for each element on every
    access; the stack in `ptxkit info --resources` shows which it chose.

    Not reported are arrays whose indices are all constants, or of up to four words; one that is
    used only for huge arguments, as in `sinf`; and any in a debug build, where all stay.

    Wrong:
        .local .align 4 .b32 table[32];
        ld.param.u32 %r1, [input];
        mov.u64 %rd1, table;
        mad.wide.u32 %rd2, %r1, 4, %rd1;
        st.local.u32 [%rd2], %r1;
    Right:
        .local .align 4 .b32 table[32];
        ld.param.u32 %r1, [input];
        st.local.u32 [table+12], %r1;
    """
    declared = (each for line in function.every(Declaration) for each in line.variables)
    arrays = [each for each in declared if each.space is Space.LOCAL]
    if not arrays or "debug" in run_of(function).target_options:
        return
    tracer, flow = Tracer(function), function.flow
    for array, starts in _naming(tracer, arrays).items():
        found, size = _indexed(function, starts), size_of(array) or 0
        if size <= _FEW_WORDS and all(_is_local_word(each) for _, each in found):
            continue
        found.sort(key=lambda each: flow.blocks[each[0].block] not in flow.repeating)
        worst = next((each for each in found if not _is_for_huge_values(tracer, each[0])), None)
        if not worst or _is_only_called_for_huge_values(function):
            continue
        step, access = worst
        inner = [(access.statement, "it is indexed here")] if access is not step else []
        yield Finding(
            step.statement,
            f"{quoted(array.name)} stays in local memory: this address is known only at run time",
            [f"it takes {counted(size, 'byte')} for each thread", _MEND],
            [*inner, (array, "it is declared here")],
            {"bytes": size, "variable": array.name},
        )


def _is_local_word(step: Step) -> bool:
    return [(each.space, each.bytes) for each in step.meaning.accesses] == [(Space.LOCAL, 4)]


def _naming(tracer: Tracer, variables: Sequence[Variable]) -> dict[Variable, list[Step]]:
    """The steps that name each of some variables."""
    names = {each.name for each in variables}
    found: dict[Variable, list[Step]] = {each: [] for each in variables}
    for step in tracer.steps.steps:
        if step.reads and not step.meaning.accesses:
            continue  # an address is taken by a move or a conversion that reads no register
        for name in bare_names(step.statement):
            symbol = step.scope[name.name] if name.name in names else None
            if symbol and isinstance(symbol.declaration, Variable) and symbol.declaration in found:
                found[symbol.declaration].append(step)
    return found


def _indexed(
    function: Analyses, starts: list[Step], depth: int = 0, *, varies: bool = False
) -> list[tuple[Step, Step]]:
    """The accesses at a varying distance from an address that some steps name or load.

    Each comes with the step of this function that leads to it: itself, or a call.
    """
    tracer, found = Tracer(function), []
    if not depth:  # as in `table[%r1]`
        found = [(each, each) for each in starts if tracer.address_registers(each)]
    pending = [(each, varies) for each in starts if depth or not each.meaning.accesses]
    seen = set(pending)
    while pending:
        writer, has_varied = pending.pop()
        for register, step in tracer.users(writer):
            varies = has_varied or tracer.chains.only_writer(register, step) is None
            if step.meaning.category in _ADDRESS_ARITHMETIC:
                state = step, varies or _adds_unknown(tracer, step, register)
                pending += [state] if state not in seen else []
                seen.add(state)
            elif register in tracer.address_registers(step):
                found += [(step, step)] if varies else []
            elif depth < _DEEPEST_CALLS:
                for call, callee, loads in _passed_on(function, step):
                    inner = _indexed(callee, loads, depth + 1, varies=varies)
                    found += [(call, access) for _, access in inner[:1]]
    reachable = (each for each in found if tracer.is_reachable(each[0]))
    return sorted(reachable, key=lambda each: each[0].order)


def _adds_unknown(tracer: Tracer, step: Step, address: int) -> bool:
    sources = bare_operands(instruction(step))[1:]
    others = (each for each in sources if tracer.registers_in(each, step) != (address,))
    return any(isinstance(each, Name) and tracer.constant(each, step) is None for each in others)


def _passed_on(function: Analyses, store: Step) -> Iterator[tuple[Step, Analyses, list[Step]]]:
    """If a store passes an argument: the call, the callee, and the callee's loads of it."""
    if [each.space for each in store.meaning.accesses] != [Space.PARAM]:
        return
    slot = [name.name for name in bare_names(store.statement)][:1]
    block = Tracer(function).steps.blocks[store.block]
    call = next((e for e in block if e.order > store.order and e.meaning.control), None)
    if not call or not isinstance(call.statement, Call) or not call.statement.arguments:
        return
    symbol = call.scope[str(call.statement.func)]
    if symbol and isinstance(symbol.declaration, Function) and symbol.declaration.body:
        callee = function.module_analyses.of(symbol.declaration)
        arguments = [name.name for name in bare_names(call.statement.arguments)]
        for argument, parameter in zip(arguments, callee.function.params, strict=False):
            if [argument] == slot:
                yield call, callee, _naming(Tracer(callee), [parameter])[parameter]


def _is_for_huge_values(tracer: Tracer, step: Step) -> bool:
    """Whether a step is reached only after a float's magnitude was found to be huge."""
    flow = tracer.flow
    block = flow.blocks[step.block]
    while above := flow.dominators.immediate(block):
        branch = tracer.steps.blocks[above.index][-1]
        is_one_arm = len(above.successors) == 2 and not flow.post_dominators.dominates(block, above)
        if is_one_arm and _tests_magnitude(tracer, branch):
            return True
        block = above
    return False


def _tests_magnitude(tracer: Tracer, branch: Step) -> bool:
    guard = tracer.guard_of(branch)
    test = tracer.chains.only_writer(guard, branch) if guard else None
    if not test or test.meaning.category is not Category.COMPARISON:
        return False
    value, limit = tracer.maker(operand(test, "a"), test), tracer.constant(operand(test, "b"), test)
    is_magnitude = value is not None and isinstance(value.statement, Abs)
    return is_magnitude and isinstance(limit, float) and limit >= _HUGE


def _is_only_called_for_huge_values(function: Analyses) -> bool:
    """Only direct calls count, which spares the module's call graph."""
    analyses = function.module_analyses
    if function.function.is_kernel:
        return False
    callers = (analyses.of(each) for each in analyses.module.functions if each.body)
    calls = [
        (Tracer(caller), call)
        for caller in callers
        for call in caller.every(Call)
        if str(call.func) == function.function.name
    ]
    return bool(calls) and all(_is_for_huge_values(t, t.step_of(call)) for t, call in calls)
