"""What the lints on a block's threads share: which shapes count, and how a witness is worded."""

from __future__ import annotations

from collections.abc import Callable

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.threads.footprints import offsets_in_variable
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.decisions import Condition, decisions_in
from ptxkit.analysis.values.lanes import first_thread, number_at
from ptxkit.analysis.values.scenarios import Scenario, inputs_of
from ptxkit.analysis.values.value import DATA, GRID, HIDDEN, INPUT, ROUND, SIGNAL, Value
from ptxkit.diagnostics import quoted
from ptxkit.explore.demangling import demangle
from ptxkit.isa.gpus import Shape
from ptxkit.lints.definition import NotExamined, Results
from ptxkit.nodes import Variable
from ptxkit.rules.rule import Finding

_MOST_INPUTS_NAMED = 3
_DEPENDENCIES = {
    DATA | HIDDEN | SIGNAL: "values that differ from thread to thread, and are not known",
    ROUND: "the round of a loop that was not stepped through",
    INPUT | GRID: "a parameter",
}


def in_every_shape(
    kernel: Analyses, examine: Callable[[BlockRun], Results], *, by_warp: bool = False
) -> Results:
    """Where the block's shape had to be assumed, keeps the findings that do not depend on it.

    `by_warp` says that each finding is about one warp alone.
    """
    runs = block_runs(kernel)
    if runs.first.cut_short:
        yield NotExamined(kernel.function, runs.first.cut_short)
    if not runs.is_assumed:
        yield from examine(runs.first)
        return
    findings, also = [], ""
    for result in examine(runs.first):
        if isinstance(result, Finding):
            findings.append(result)
        else:
            yield result
    for other in runs.others(by_warp=by_warp) if findings else ():
        confirmed = {each.node for each in examine(other) if isinstance(each, Finding)}
        also = ", and holds for other usual shapes too"
        if not (findings := [each for each in findings if each.node in confirmed]):
            return
    first = shape_named(runs.first.shape)
    note = f"this assumes blocks of {first}{also}: `--block` or ptxkit.toml gives the real shape"
    yield from (each._replace(notes=[*each.notes, note]) for each in findings)


def shape_named(shape: Shape) -> str:
    """`32 x 8 threads`."""
    sizes = " x ".join(map(str, shape[: 3 if shape[2] > 1 else 2 if shape[1] > 1 else 1]))
    return "1 thread" if sizes == "1" else f"{sizes} threads"


def thread_named(run: BlockRun, thread: int) -> str:
    """`thread 37`, or `thread (5, 1)` in a block with several axes."""
    x, y, z = run.shape
    index = (thread % x, thread // x % y, thread // (x * y))
    return f"thread {index if z > 1 else index[:2] if y > 1 else thread}"


def first_named(run: BlockRun, threads: int) -> str:
    return thread_named(run, first_thread(threads))


def variable_named(variable: Variable) -> str:
    """As the source has it: `tile`, for a C++ array of that name inside a function."""
    return demangle(variable.name).rpartition("::")[2]


def byte_named(run: BlockRun, address: Value, byte: int) -> str:
    """`tile+20`, for one of the numbers that the known part of an address can be."""
    variable = address.origin and address.origin.variable
    if variable is None or address.terms:
        return f"a byte of {quoted(variable_named(variable))}" if variable else "a shared byte"
    offset = byte - run.placement.start_of(variable)
    return quoted(variable_named(variable) + (f"{offset:+}" if offset else ""))


def place_named(run: BlockRun, address: Value, thread: int) -> str:
    return byte_named(run, address, number_at(address.known, thread))


def offset_at(run: BlockRun, address: Value, thread: int) -> int:
    return number_at(offsets_in_variable(run, address).known, thread)


def inputs_named(run: BlockRun, scenario: Scenario, *conditions: Condition) -> list[str]:
    """A note with the parameters under which some conditions hold, or none if none matters."""
    tests = (each.test for condition in conditions for each in decisions_in(condition))
    inputs = dict.fromkeys(each for test in tests for each in inputs_of(test))
    named = [
        f"{quoted(each.name)} is {scenario.numbers_of(each)}"
        for each in sorted(inputs, key=lambda each: each.serial)
        if each in run.parameters or (each.sources == GRID and each in scenario.chosen)
    ]
    return [f"this happens when {' and '.join(named[:_MOST_INPUTS_NAMED])}, say"] if named else []


def dependence(sources: int) -> str:
    """Why something is not known, as the object of `depends on`."""
    reasons = (words for bits, words in _DEPENDENCIES.items() if sources & bits)
    return next(reasons, "something that is not known")
