"""What is in a module. A summary holds no tree, so it is cheap to keep and to send."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ptxkit.analysis import (
    CallGraph,
    Liveness,
    StaticMemory,
    SymbolTable,
    alignment_of,
    parameter_layout,
    size_of,
    static_memory,
)
from ptxkit.core_enums import Space
from ptxkit.explore.demangling import demangle
from ptxkit.explore.names import functions_by_name
from ptxkit.explore.producer import producer_of
from ptxkit.isa.targets import Arch
from ptxkit.nodes import Declaration, Function, Module, Parameter, Variable


class ParameterSummary(NamedTuple):
    name: str
    offset: int | None  # in a launch's buffer, which only a kernel has
    size: int
    align: int
    type: str


class VariableSummary(NamedTuple):
    name: str
    demangled: str
    space: str
    type: str
    size: int | None
    align: int
    linkage: str | None


class FunctionSummary(NamedTuple):
    name: str
    demangled: str
    kind: Literal["kernel", "function"]
    linkage: str | None
    defined: bool
    line: int | None
    params: tuple[ParameterSummary, ...]
    returns: tuple[ParameterSummary, ...]
    directives: dict[str, tuple[int | str, ...]]  # launch bounds, and the like
    instructions: int
    declared_registers: dict[str, int]  # by type
    peak_live_registers: int  # virtual ones
    static_memory: StaticMemory
    callees: tuple[str, ...]  # those called by name
    indirect_calls: int


class ModuleSummary(NamedTuple):
    version: str | None
    target: str | None
    address_size: int | None
    producer: str | None
    functions: tuple[FunctionSummary, ...]
    variables: tuple[VariableSummary, ...]


def summarize(module: Module, *, functions: Iterable[Function] | None = None) -> ModuleSummary:
    """Of some functions, or else of all, each once: a definition stands for its prototypes."""
    summarizer = _Summarizer(module)
    chosen = functions_by_name(module).values() if functions is None else functions
    return ModuleSummary(
        module.version,
        module.target,
        module.address_size,
        producer_of(module),
        tuple(map(summarizer.function, chosen)),
        tuple(map(_variable, module.variables)),
    )


class _Summarizer:
    def __init__(self, module: Module) -> None:
        self.symbols = SymbolTable(module)
        self.calls = CallGraph(self.symbols)
        self.memory = static_memory(self.calls)
        self.target = module.target if Arch.parse(module.target or "") else None

    def function(self, function: Function) -> FunctionSummary:
        calls = self.calls.calls(function)
        named = (each.name for call in calls if not call.is_indirect for each in call.targets)
        return FunctionSummary(
            name=function.name,
            demangled=demangle(function.name),
            kind="kernel" if function.is_kernel else "function",
            linkage=function.linkage,
            defined=function.body is not None,
            line=function.span.line if function.span else None,
            params=self._parameters(function),
            returns=tuple(map(_parameter, function.returns)),
            directives={each.name: each.values for each in function.directives},
            instructions=sum(1 for _ in function.instructions()),
            declared_registers=self._declared_registers(function),
            peak_live_registers=Liveness(function, self.symbols).peak,
            static_memory=self.memory[self.calls._own(function)],
            callees=tuple(dict.fromkeys(named)),
            indirect_calls=sum(call.is_indirect for call in calls),
        )

    def _parameters(self, function: Function) -> tuple[ParameterSummary, ...]:
        if not function.is_kernel:
            return tuple(map(_parameter, function.params))
        layout = parameter_layout(function, self.target)
        return tuple(_parameter(each.parameter, each.offset) for each in layout)

    def _declared_registers(self, function: Function) -> dict[str, int]:
        statements = (each for _, run in self.symbols._scoped(function).runs for each in run)
        declared = (
            v for each in statements if isinstance(each, Declaration) for v in each.variables
        )
        counts: Counter[str] = Counter()
        for variable in (*function.returns, *function.params, *declared):
            if variable.space is Space.REG:
                counts[_type(variable)] += 1 if variable.count is None else variable.count
        return dict(counts)


def _parameter(parameter: Parameter, offset: int | None = None) -> ParameterSummary:
    size, align = size_of(parameter) or 0, alignment_of(parameter)
    return ParameterSummary(parameter.name, offset, size, align, _type(parameter))


def _variable(variable: Variable) -> VariableSummary:
    name, size, align = variable.name, size_of(variable), alignment_of(variable)
    return VariableSummary(
        name, demangle(name), variable.space, _type(variable), size, align, variable.linkage
    )


def _type(variable: Variable) -> str:
    """As in `u32`, `v4.f32` and `b8[32]`."""
    element = f"{variable.vec}.{variable.type}" if variable.vec else variable.type
    return element + "".join(f"[{'' if size is None else size}]" for size in variable.dims)
