"""Hands out analyses. Each is made on first use and kept, so that all who ask share one."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from ptxkit.analysis.calls import CallGraph, definition_of
from ptxkit.analysis.flow.control_flow import ControlFlowGraph
from ptxkit.analysis.memory import StaticMemory, static_memory
from ptxkit.analysis.registers.chains import Chains
from ptxkit.analysis.registers.definitions import ReachingDefinitions
from ptxkit.analysis.registers.liveness import Liveness
from ptxkit.analysis.registers.steps import RegisterSteps
from ptxkit.analysis.source_lines import SourceLines
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.nodes import Function, Module, Statement

S = TypeVar("S", bound=Statement)


class ModuleAnalyses:
    """The analyses of a module, each made on first use and kept. After an edit, make a new one."""

    def __init__(self, module: Module) -> None:
        self.module = module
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
        return CallGraph(self.symbols)

    @cached_property
    def source_lines(self) -> SourceLines:
        return SourceLines(self.module)

    @cached_property
    def memory(self) -> Mapping[Function, StaticMemory]:
        """The static memory of each of `calls.functions`."""
        return static_memory(self.calls)


class Analyses:
    """The analyses of one function, each made on first use and kept. See `ModuleAnalyses.of`."""

    def __init__(self, function: Function, module_analyses: ModuleAnalyses) -> None:
        self.function = function
        self.module_analyses = module_analyses

    def every(self, *classes: type[S]) -> list[S]:
        """The statements of these classes, or of their subclasses, in the order of the text."""
        if not any(issubclass(present, classes) for present in self._classes):
            return []
        return [each for each in self._statements if isinstance(each, classes)]

    @property
    def symbols(self) -> SymbolTable:
        """The module's."""
        return self.module_analyses.symbols

    @cached_property
    def flow(self) -> ControlFlowGraph:
        return ControlFlowGraph(self.function, self.symbols)

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness._from_steps(self._steps)

    @cached_property
    def definitions(self) -> ReachingDefinitions:
        return ReachingDefinitions(self._steps, self._chains)

    @property
    def memory(self) -> StaticMemory:
        """That of the function and of all that it may call."""
        return self.module_analyses.memory[definition_of(self.module_analyses.calls, self.function)]

    @cached_property
    def _steps(self) -> RegisterSteps:
        return RegisterSteps(self.flow, self.symbols)

    @cached_property
    def _chains(self) -> Chains:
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


def register_steps(analyses: Analyses) -> RegisterSteps:
    """For analyses and lints that go through a function register by register."""
    return analyses._steps


def register_chains(analyses: Analyses) -> Chains:
    """`definitions`, in terms of those steps."""
    return analyses._chains
