"""What a run of a block tells of an instruction, in words: its results, and its accesses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, takewhile

from ptxkit.analysis import Analyses
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.threads.footprints import offsets_in_variable
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.formulas import condition_formula, formula, threads_named
from ptxkit.analysis.values.lanes import PerThread, Spread, mask_where
from ptxkit.analysis.values.value import HIDDEN, ROUND, ZERO, Unknown, Value, subtract
from ptxkit.diagnostics import counted
from ptxkit.ide.kernel_runs import KernelRun
from ptxkit.isa.types import kind_of_type
from ptxkit.lints.warp_layout import WarpLayout
from ptxkit.lints.witnesses import variable_named
from ptxkit.nodes import Instruction, Name
from ptxkit.nodes.access import bare_operands, match_of
from ptxkit.nodes.dataflow import names_written
from ptxkit.reference.markdown import code, prose

_SPREADS = {
    Spread.BLOCK: "same in all threads of a block",
    Spread.WARP: "same in all lanes of a warp",
    Spread.THREAD: "may differ from thread to thread",
}
_MOST_VALUES = 3
_LONGEST_IN_ROW = 40  # characters of each
_MOST_NUMBERS = 6
_MOST_SOURCES = 300  # instructions that are searched for a variable's address


def result_in_words(run: KernelRun, function: Analyses, inst: Instruction, register: Symbol) -> str:
    """What an instruction leaves in a register. Empty if the run did not come there."""
    names = names_written(match_of(inst), bare_operands(inst))
    written = [each.name for each in names if type(each) is Name]
    results = run.results.get(inst, [])
    if register.name not in written or not results or len(results) % len(written):
        return ""
    values = results[written.index(register.name) :: len(written)]
    spread = max(each.spread for each in values)
    block, words, is_one = run.of_values, None, len(set(values)) == 1
    if register.type == "pred":
        words = _truth(block, values[0]) if is_one else None
    elif _gives_integers(inst) and not _hides_address(run, function, inst, values):
        # In a callee, the next value may be that of another call, and not of the next round.
        words = _history(block, values) if is_one or function.function.is_kernel else None
    is_evident = words and (spread is Spread.THREAD or all(e.constant is not None for e in values))
    return "; ".join(filter(None, [words, "" if is_evident else _SPREADS[spread]]))


def accesses_in_words(run: KernelRun, inst: Instruction) -> list[str]:
    return [
        f"Its cost in {space} memory is not known: {prose(layout)}."
        if isinstance(layout, str)
        else " ".join(_banks(layout) if space == "shared" else _sectors(layout))
        for space, layout in run.layouts.get(inst, {}).items()
    ]


def _banks(layout: WarpLayout) -> Iterator[str]:
    if not layout.is_slow:
        yield "**No bank conflict** in shared memory."
        return
    yield f"**A bank conflict of {layout.cost} ways** in shared memory."
    if mend := layout.padding:
        yield f"Rows of {mend.row + mend.added} bytes in place of {mend.row} would have none."


def _sectors(layout: WarpLayout) -> Iterator[str]:
    hedge = "" if layout.is_exact else "up to " if layout.stride and layout.is_slow else "about "
    touched = f"A warp touches **{hedge}{counted(layout.cost, 'sector')}** of 32 bytes"
    yield (
        f"{touched}, where {layout.ideal} would do."
        if layout.cost > layout.ideal
        else f"{touched}, and no fewer would do."
    )
    if layout.stride and layout.is_slow:
        yield f"Its lanes are a multiple of {prose(layout.stride)} apart."


def _gives_integers(inst: Instruction) -> bool:
    match = match_of(inst)
    specs = [e.spec for e in match.places.values() if e.spec.direction == "out"] if match else []
    types = match.types(specs[0]) if match and specs else ()
    return bool(types) and kind_of_type(types[0]) in ("bits", "integer")


def _hides_address(
    run: KernelRun, function: Analyses, inst: Instruction, values: list[Value]
) -> bool:
    """Variables have made-up addresses. A number that was worked out from one must not be shown."""
    if all(map(_is_address, values)):
        return False
    seen = [inst]
    for each in seen:
        if len(seen) > _MOST_SOURCES:
            return True
        if any(map(_is_address, run.results.get(each, ()))):
            return True
        if each.accesses:
            continue
        for name in each.reads:
            symbol = function.symbols.lookup(name, each)
            if symbol and not symbol.is_register:
                return True
            writers = function.definitions.reaching(name, each).instructions if symbol else ()
            seen += [writer for writer in writers if writer not in seen]
    return False


def _is_address(value: Value) -> bool:
    return bool(value.origin and value.origin.variable)


def _history(block: BlockRun, values: list[Value]) -> str | None:
    """In a loop, the values are those of its first rounds, and of one that stands for the rest."""
    if not (first := _value(block, values[0])) or len(set(values)) == 1:
        return first
    # An outer loop runs it again after that round.
    rounds = next((at + 1 for at, each in enumerate(values) if each.sources & ROUND), len(values))
    if (step := _steady_step(values[:rounds])) and (words := formula(step, block.shape)):
        caveat = " of the inner loop's first run" * (rounds < len(values))
        return f"{first} at first, and {code(words)} more in each round{caveat}"
    later = (_value(block, each) for each in list(dict.fromkeys(values))[1:_MOST_VALUES])
    known = [*takewhile(lambda each: each and len(each) <= _LONGEST_IN_ROW, later)]
    if not known:
        return f"{first} at first, and then it changes"
    return f"{first} at first{''.join(f', then {each}' for each in known)}, and so on"


def _steady_step(values: list[Value]) -> Value | None:
    gaps = [subtract(new, old) for old, new in pairwise(values)]
    if not all(_grows_steadily(unknown) for each in gaps for unknown, _ in each.terms):
        return None
    steps = {
        gap._replace(
            origin=None, terms=tuple(term for term in gap.terms if not term[0].sources & ROUND)
        )
        for gap in gaps
    }
    return steps.pop() if len(steps) == 1 and steps != {ZERO} else None


def _grows_steadily(unknown: Unknown) -> bool:
    """Whether it is the count of rounds, a multiple of that, or the same in every round."""
    if not unknown.sources & ROUND:
        return not unknown.sources & HIDDEN
    if unknown.operation and unknown.operation.name == "*":
        factors = [each for argument in unknown.arguments for each, _ in argument.terms]
        growing = [each for each in factors if each.sources & ROUND]
        return len(growing) == 1 and _grows_steadily(growing[0])
    return not unknown.arguments and unknown.low == 0  # any other change may be negative


def _value(block: BlockRun, value: Value) -> str | None:
    variable = value.origin and value.origin.variable
    base = variable_named(variable) if variable else ""
    value = offsets_in_variable(block, value)
    if words := formula(value, block.shape, base):
        return code(words)
    if value.terms or not isinstance(numbers := value.known, PerThread):
        return None
    listed = ", ".join(map(str, numbers.numbers[:_MOST_NUMBERS]))
    return f"{code(base) + ' plus ' if base else ''}{listed}, ... from thread 0 on"


def _truth(block: BlockRun, value: Value) -> str | None:
    if value.terms:
        choice = value.lone_unknown.choice if value.lone_unknown else None
        words = condition_formula(choice, block.shape) if choice else None
        return code(words) if words else None
    condition = mask_where(value.known, block.everyone)
    if condition in (0, block.everyone):
        return f"{'true' if condition else 'false'} in all threads that come here"
    others = block.everyone ^ condition
    if others.bit_count() < condition.bit_count():
        return f"false only in {threads_named(others)}"
    return f"true in {threads_named(condition)}"
