"""Which functions call which."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.layout import size_of
from ptxkit.analysis.references import names_in_all, names_used, operand_naming
from ptxkit.analysis.scopes import Declaring, Scope
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.isa.model import Control
from ptxkit.nodes import (
    Alias,
    CallPrototype,
    CallTargets,
    Declaration,
    Function,
    Instruction,
    Module,
    Parameter,
    Variable,
)
from ptxkit.nodes.access import match_of
from ptxkit.syntax.collector import paused_collector

# ptxas leaves calls of these open even in a whole program.
_SYSTEM_CALL = re.compile(
    r"vprintf|vfprintf|malloc|free|__assertfail|__profile|__cuda_syscall\w*|cnp[A-Z]\w+"
    r"|cudaGraph(Launch|SetConditional|KernelNode\w+)|cuda(FabricOp|Subgrid)\w+"
    r"|cudaDeviceMemcpy(Batch)?Async|cudaResizeSharedMemory"
)
_Signature = tuple[tuple[int | None, ...], ...]
_Way = Function | CallTargets | Variable | _Signature  # what a call says of where it goes


class Call(NamedTuple):
    """A call, and the functions of the module that it may reach."""

    instruction: Instruction
    targets: tuple[Function, ...]
    is_indirect: bool


class CallGraph:
    """A prototype stands for its definition, and an alias for the function that it names.

    A call through a `.callprototype` may reach each function whose address is taken, and whose
    parameters and results have the prototype's sizes.
    """

    def __init__(self, symbols: SymbolTable) -> None:
        self._symbols = symbols
        module = symbols.module
        self._by_name = {each.name: each for each in module.functions if not each.body}
        self._by_name |= {each.name: each for each in module.functions if each.body}
        for alias in (each for each in module.directives if isinstance(each, Alias)):
            if aliasee := self._by_name.get(alias.aliasee.name):
                self._by_name[alias.alias.name] = aliasee
        kept = set(self._by_name.values())
        self.functions = tuple(each for each in module.functions if each in kept)

        self._taken: dict[Function, None] = {}
        self._variables: dict[Function, dict[Variable, None]] = {}  # declared or named; no .reg
        self._named: dict[Function, dict[Function, None]] = {}  # whose addresses each one takes
        self._sites: dict[Function, list[tuple[Instruction, _Way | None]]] = {}
        for variable in module.variables:
            self._taken |= dict.fromkeys(self._functions_in(variable))
        with paused_collector:
            for function in self.functions:
                self._scan(function)
        self.address_taken = tuple(each for each in self.functions if each in self._taken)
        self._link()

    def calls(self, function: Function) -> tuple[Call, ...]:
        """The calls in a function, in order."""
        return tuple(
            Call(instruction, self._targets[way], not isinstance(way, Function | None))
            for instruction, way in self._sites[self._own(function)]
        )

    def callees(self, function: Function) -> tuple[Function, ...]:
        """What a function may call, in order of first call."""
        return self._neighbours(self._graph, function)

    def callers(self, function: Function) -> tuple[Function, ...]:
        return self._neighbours(self._reversed, function)

    def reachable(self, function: Function) -> tuple[Function, ...]:
        """A function, and all that it may call at any depth."""
        found = graphs.search(self._graph, self._number(function), set()).parents
        return tuple(self.functions[node] for node in found if node < len(self.functions))

    def is_recursive(self, function: Function) -> bool:
        """Whether it may call itself, directly or through others."""
        return self._number(function) in self._in_cycles

    def _own(self, function: Function) -> Function:
        if function.name not in self._by_name:
            raise ValueError(f"{function!r} is not in this module")
        return self._by_name[function.name]

    def _number(self, function: Function) -> int:
        return self._numbers[self._own(function)]

    def _function(self, declaration: Declaring) -> Function | None:
        return self._by_name.get(declaration.name) if isinstance(declaration, Function) else None

    def _functions_in(self, table: CallTargets | Variable) -> tuple[Function, ...]:
        named = (self._function(symbol.declaration) for symbol in self._symbols.used_by(table))
        return tuple(dict.fromkeys(filter(None, named)))

    def _scan(self, function: Function) -> None:
        sites = self._sites[function] = []
        variables = self._variables[function] = {}
        for scope, statements in self._symbols.scoped(function).runs:
            others, names = [], []
            for each in statements:
                if isinstance(each, Declaration):
                    variables |= {v: None for v in each.variables if v.space is not Space.REG}
                    names += names_used(each, scope)
                elif isinstance(each, Instruction) and _is_call(each):
                    sites.append((each, self._way(each, scope)))
                    in_call = names_used(each, scope)
                    if callee := operand_naming(each, "function"):
                        in_call.remove(callee)
                    names += in_call
                elif isinstance(each, Instruction):
                    others.append(each)
            named = filter(None, map(scope.__getitem__, [*names, *names_in_all(others)]))
            for _, declaration in named:
                if isinstance(declaration, Variable) and declaration.space is not Space.REG:
                    variables[declaration] = None
                elif taken := self._function(declaration):
                    self._taken[taken] = self._named.setdefault(function, {})[taken] = None

    def _way(self, call: Instruction, scope: Scope) -> _Way | None:
        callee, table = operand_naming(call, "function"), operand_naming(call, "callprototype")
        symbol = scope[callee or table or ""]
        match symbol and symbol.declaration:
            case Function() as function:
                return self._function(function)
            case CallPrototype() as prototype:
                return _signature(prototype)
            case CallTargets() | Variable() as listed:
                return listed
        return () if table else None

    def _link(self) -> None:
        """Each table and signature is a node too, so that many calls share its many edges."""
        fitting: dict[_Signature, list[Function]] = {}
        for function in self.address_taken:
            if not function.is_kernel:
                fitting.setdefault(_signature(function), []).append(function)
        self._targets: dict[_Way | None, tuple[Function, ...]] = {f: (f,) for f in self.functions}
        for way in dict.fromkeys(way for sites in self._sites.values() for _, way in sites):
            if isinstance(way, CallTargets | Variable):
                self._targets[way] = self._functions_in(way)
            elif not isinstance(way, Function):
                self._targets[way] = tuple(fitting.get(way or (), ()))
        self._numbers = {way: number for number, way in enumerate(self._targets)}
        self._graph = [
            [self._numbers[each] for each in dict.fromkeys(to for _, to in self._sites[way])]
            if isinstance(way, Function)
            else [self._numbers[each] for each in targets]
            for way, targets in self._targets.items()
        ]

    def _neighbours(self, graph: graphs.Graph, function: Function) -> tuple[Function, ...]:
        nodes = graphs.neighbours_below(graph, self._number(function), len(self.functions))
        return tuple(self.functions[node] for node in nodes)

    @cached_property
    def _reversed(self) -> graphs.Graph:
        return graphs.reverse(self._graph)

    @cached_property
    def _in_cycles(self) -> Collection[int]:
        return graphs.in_cycles(self._graph)


def is_system_call(name: str) -> bool:
    """Whether the driver defines a function, as it does `vprintf`, so that no module need."""
    return _SYSTEM_CALL.fullmatch(name) is not None


def stops_the_kernel(name: str) -> bool:
    """Whether it is the system call behind `assert`, which compilers do not mark `.noreturn`."""
    return name == "__assertfail"


def definition_of(calls: CallGraph, function: Function) -> Function:
    """The one of `calls.functions` that stands for a prototype, an alias or a definition."""
    return calls._own(function)


def call_edges(calls: CallGraph) -> graphs.Graph:
    """Node n is `calls.functions[n]`. The nodes after those stand for tables and signatures."""
    return calls._graph


def variables_of(calls: CallGraph, function: Function) -> Collection[Variable]:
    """The variables in memory that one of `calls.functions` declares or names."""
    return calls._variables.get(function, ())


def functions_named_by(calls: CallGraph, function: Function) -> Collection[Function]:
    """The functions whose addresses one of `calls.functions` takes."""
    return calls._named.get(function, ())


def module_of(calls: CallGraph) -> Module:
    return calls._symbols.module


def _is_call(instruction: Instruction) -> bool:
    match = match_of(instruction)
    return match is not None and match.opcode.control is Control.CALLS


def _signature(function: Function | CallPrototype) -> _Signature:
    return tuple(tuple(map(_passed_size, each)) for each in (function.returns, function.params))


def _passed_size(parameter: Parameter) -> int | None:
    size = size_of(parameter)
    return size and max(size, 4)  # the calling convention widens what is narrower
