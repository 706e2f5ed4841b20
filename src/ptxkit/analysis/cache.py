"""Hands out analyses. Each is made on first use and kept, so that all who ask share one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, overload

from ptxkit.analysis.symbols import SymbolTable
from ptxkit.isa.gpus import block_shape
from ptxkit.nodes import Function, Module, Statement

if TYPE_CHECKING:  # each is imported on first use, since `check` starts from here and needs none
    from ptxkit.analysis.calls import CallGraph
    from ptxkit.analysis.flow.control_flow import ControlFlowGraph
    from ptxkit.analysis.memory import StaticMemory
    from ptxkit.analysis.registers.chains import Chains
    from ptxkit.analysis.registers.definitions import ReachingDefinitions
    from ptxkit.analysis.registers.liveness import Liveness
    from ptxkit.analysis.registers.steps import RegisterSteps
    from ptxkit.analysis.source_lines import SourceLines
    from ptxkit.analysis.threads.block_shapes import Runs
    from ptxkit.analysis.threads.facts import ThreadValues

S = TypeVar("S", bound=Statement)
T = TypeVar("T", bound=Statement)
U = TypeVar("U", bound=Statement)


class ModuleAnalyses:
    """The analyses of a module, each made on first use and kept. After an edit, make a new one.

    `block` is the shape that kernels are launched with, or maps their names to shapes.
    """

    def __init__(
        self, module: Module, *, block: Sequence[int] | Mapping[str, Sequence[int]] | None = None
    ) -> None:
        self.module = module
        self._blocks = shapes_by_name(module, block)
        self._functions: dict[Function, Analyses] = {}

    def of(self, function: Function) -> Analyses:
        """The analyses of one function: the same object each time."""
        if function not in self._functions:
            self._functions[function] = Analyses(function, self)
        return self._functions[function]

    @cached_property
    def symbols(self) -> SymbolTable:
        return SymbolTable(self.module)

    @cached_property
    def calls(self) -> CallGraph:
        from ptxkit.analysis.calls import CallGraph

        return CallGraph(self.symbols)

    @cached_property
    def source_lines(self) -> SourceLines:
        from ptxkit.analysis.source_lines import SourceLines

        return SourceLines(self.module)

    @cached_property
    def memory(self) -> Mapping[Function, StaticMemory]:
        """The static memory of each of `calls.functions`."""
        from ptxkit.analysis.memory import static_memory

        return static_memory(self.calls)


class Analyses:
    """The analyses of one function, each made on first use and kept. See `ModuleAnalyses.of`."""

    def __init__(self, function: Function, module_analyses: ModuleAnalyses) -> None:
        self.function = function
        self.module_analyses = module_analyses

    @overload
    def every(self, first: type[S], second: type[T], /) -> list[S | T]: ...
    @overload
    def every(self, first: type[S], second: type[T], third: type[U], /) -> list[S | T | U]: ...
    @overload
    def every(self, *classes: type[S]) -> list[S]: ...
    def every(self, *classes: type[Statement]) -> Sequence[Statement]:
        """The statements of these classes, or of their subclasses, in the order of the text."""
        if not any(issubclass(present, classes) for present in self._classes):
            return []
        return [each for each in self._statements if isinstance(each, classes)]

    @property
    def symbols(self) -> SymbolTable:
        """The module's."""
        return self.module_analyses.symbols

    @property
    def given_block(self) -> tuple[int, int, int] | None:
        """The shape that the caller said this kernel is launched with."""
        return self.module_analyses._blocks.get(self.function.name)

    @cached_property
    def flow(self) -> ControlFlowGraph:
        from ptxkit.analysis.flow.control_flow import ControlFlowGraph

        return ControlFlowGraph(self.function, self.symbols)

    @cached_property
    def liveness(self) -> Liveness:
        from ptxkit.analysis.registers.liveness import Liveness

        return Liveness._from_steps(self._steps)

    @cached_property
    def definitions(self) -> ReachingDefinitions:
        from ptxkit.analysis.registers.definitions import ReachingDefinitions

        return ReachingDefinitions(self._steps, self._chains)

    @property
    def memory(self) -> StaticMemory:
        """That of the function and of all that it may call."""
        from ptxkit.analysis.calls import definition_of

        return self.module_analyses.memory[definition_of(self.module_analyses.calls, self.function)]

    @cached_property
    def threads(self) -> ThreadValues:
        """What each thread of a block computes. Raises ValueError unless this is a kernel."""
        from ptxkit.analysis.threads.facts import ThreadValues

        return ThreadValues(self)

    @cached_property
    def _runs(self) -> Runs:
        from ptxkit.analysis.threads.block_shapes import Runs

        return Runs(self)

    @cached_property
    def _steps(self) -> RegisterSteps:
        from ptxkit.analysis.registers.steps import RegisterSteps

        return RegisterSteps(self.flow, self.symbols)

    @cached_property
    def _chains(self) -> Chains:
        from ptxkit.analysis.registers.chains import Chains

        return Chains(self._steps)

    @cached_property
    def _statements(self) -> list[Statement]:
        return [each for run in self.symbols.scoped(self.function).runs for each in run.statements]

    @cached_property
    def _classes(self) -> set[type[Statement]]:
        return set(map(type, self._statements))


def analyses_of(module: Module | ModuleAnalyses) -> ModuleAnalyses:
    """For functions that take a module, or the analyses that their caller has made of it."""
    return module if isinstance(module, ModuleAnalyses) else ModuleAnalyses(module)


def shapes_by_name(
    module: Module, block: Sequence[int] | Mapping[str, Sequence[int]] | None
) -> dict[str, tuple[int, int, int]]:
    """`block` is one shape for all kernels, or a shape for each name. Raises as `block_shape`."""
    if block is not None and not isinstance(block, Mapping):
        block = {"": block, **{kernel.name: block for kernel in module.kernels}}
    return {name: block_shape(shape) for name, shape in (block or {}).items()}


def register_steps(analyses: Analyses) -> RegisterSteps:
    """For analyses and lints that go through a function register by register."""
    return analyses._steps


def block_runs(kernel: Analyses) -> Runs:
    """What `threads` stands on, for the lints."""
    return kernel._runs


def register_chains(analyses: Analyses) -> Chains:
    """`definitions`, in terms of those steps."""
    return analyses._chains
