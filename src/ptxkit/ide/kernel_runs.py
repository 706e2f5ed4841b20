"""Runs a kernel's block for a hover, if the kernel has no error and the answer will come soon."""

from __future__ import annotations

from functools import cached_property, lru_cache

from ptxkit.analysis import Analyses, ModuleAnalyses
from ptxkit.analysis.cache import block_runs
from ptxkit.analysis.references import operand_naming
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.value import Value
from ptxkit.diagnostics import Severity
from ptxkit.explore.wording import short_name
from ptxkit.families.control import Call
from ptxkit.ide.document import Document
from ptxkit.limits import MAX_HOVER_INSTRUCTIONS
from ptxkit.lints.warp_layout import Layouts, warp_layouts
from ptxkit.lints.witnesses import shape_named
from ptxkit.nodes import BadStatement, Function, Instruction, Module, Target, UnknownInstruction
from ptxkit.rules.context import Context, Stretch
from ptxkit.rules.instructions.traversal import check_instructions

_LONGEST_NAME = 60


class KernelRun:
    def __init__(self, kernel: Analyses) -> None:
        self.kernel = kernel
        self._runs = block_runs(kernel)

    @property
    def of_accesses(self) -> BlockRun:
        return self._runs.first

    @cached_property
    def layouts(self) -> Layouts:
        return warp_layouts(self.of_accesses)

    @cached_property
    def of_values(self) -> BlockRun:
        return self._runs.following_all_axes()

    @cached_property
    def results(self) -> dict[Instruction, list[Value]]:
        """What each instruction writes, a register at a time, and again each time it is run."""
        results: dict[Instruction, list[Value]] = {}
        for inst, value in () if self.of_values.cut_short else self.of_values.results:
            results.setdefault(inst, []).append(value)
        return results

    def premise(self, run: BlockRun, function: Function) -> str:
        """For what is said of a function. A kernel that never asks for its thread has no shape."""
        kernel, is_assumed = self.kernel.function, self._runs.is_assumed
        caller = f"As {short_name(kernel.name, _LONGEST_NAME)} calls it. "
        shape = f"{'Assuming' if is_assumed else 'In'} blocks of {shape_named(run.shape)}."
        has_shape = run.everyone > 1 or not is_assumed
        return (caller * (function is not kernel) + shape * has_shape).strip()


def run_through(document: Document, function: Function) -> KernelRun | str:
    """That of a kernel, or of the first kernel that calls a function; or why there is none."""
    if function.is_kernel:
        return _kernel_run(document.analyses_of(function))
    calls = document.analyses.calls
    callers = (e for e in calls.functions if e.is_kernel and function in calls.reachable(e))
    return _kernel_run(document.analyses_of(kernel)) if (kernel := next(callers, None)) else ""


@lru_cache(maxsize=1)
def _kernel_run(function: Analyses) -> KernelRun | str:
    stretches, size = [], 0
    reached = [function.function]
    for each in reached:
        for scope, statements in function.symbols.scoped(each).runs:
            stretches.append(Stretch(each, scope, statements))
            size += sum(isinstance(statement, Instruction) for statement in statements)
            if size > MAX_HOVER_INSTRUCTIONS:
                return _without(f"it has over {MAX_HOVER_INSTRUCTIONS:,} instructions")
            calls = (call for call in statements if isinstance(call, Call))
            for symbol in (scope[operand_naming(call, "function") or ""] for call in calls):
                callee = symbol and symbol.declaration
                if isinstance(callee, Function) and callee.body and callee not in reached:
                    reached.append(callee)
    if _has_error(function.module_analyses.module, stretches):
        return _without("it has an error")
    return KernelRun(function)


def _without(reason: str) -> str:
    return f"The kernel's threads were not followed: {reason}."


def _has_error(module: Module, stretches: list[Stretch]) -> bool:
    unread = (BadStatement, UnknownInstruction)
    if any(isinstance(each, unread) for stretch in stretches for each in stretch.statements):
        return True
    header = [each for each in module.directives if isinstance(each, Target)]
    problems = check_instructions(Context(ModuleAnalyses(Module(header))), only=stretches)
    return any(each.severity is Severity.ERROR for each in problems)
