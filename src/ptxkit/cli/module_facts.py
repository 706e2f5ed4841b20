"""Prints what `info` says of one module."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ptxkit.cli.display import Column, Display
from ptxkit.diagnostics import counted
from ptxkit.explore import FunctionSummary, ModuleSummary
from ptxkit.explore.summary import ParameterSummary, VariableSummary

if TYPE_CHECKING:
    from ptxkit.explore.triton import TritonLaunch
    from ptxkit.resources import Resources

UNMEASURED = "Spills and real registers are not shown: --resources asks ptxas for them."
_SIZES = [Column("size", is_number=True), Column("align", is_number=True), Column("type", "cyan")]
_FACT_WIDTH = 20  # the label and the indent before a fact
_LIMITS = {
    "threads": "the threads that an SM holds",
    "blocks": "the blocks that an SM holds",
    "shared": "shared memory",
    "bounds": "its launch bounds",
}
_BLOCKS = {"given": "", "best": " (the best size; give yours with --block)"}


def print_module(
    display: Display,
    source: str,
    summary: ModuleSummary,
    launch: TritonLaunch | None,
    resources: dict[str, Resources],
    *,
    knows_dynamic_shared: bool,
    with_variables: bool,
) -> None:
    _print_header(display, source, summary)
    for function in summary.functions:
        facts = list(_facts(display, function))
        if launch and function.kind == "kernel" and launch.describes(function.name):
            facts.append(("Triton", launch.label))
        if measured := resources.get(function.name):
            is_open = function.static_memory.has_dynamic_shared and not knows_dynamic_shared
            facts += _real_facts(measured, lacks_dynamic_shared=is_open)
        _print_function(display, function, facts)
    if summary.variables and with_variables:
        _print_variables(display, summary)


def _print_header(display: Display, source: str, summary: ModuleSummary) -> None:
    facts = [
        f"PTX {summary.version}" if summary.version else "no .version",
        summary.target or "no .target",
        f"{summary.address_size}-bit" if summary.address_size else "",
        f"from {summary.producer}" if summary.producer else "",
    ]
    display.line((source, "bold"), f": {', '.join(filter(None, facts))}")


def _print_function(
    display: Display, function: FunctionSummary, facts: list[tuple[str, str]]
) -> None:
    print()
    name = display.name(function.name, beside=len(function.kind) + 1)
    display.line(
        (function.kind, "green" if function.kind == "kernel" else "blue"), " ", (name, "bold")
    )
    display.table([Column(style="dim"), Column()], facts)
    rows = [
        [_number(each.offset), *_sizes(each), _parameter_name(display, function, each.name)]
        for each in function.params
    ]
    display.table([Column("offset", is_number=True), *_SIZES, Column("parameter")], rows)


def _parameter_name(display: Display, function: FunctionSummary, name: str) -> str:
    """Compilers start it with the function's name, which a terminal has no room to repeat."""
    is_long = display.width and len(name) > display.width // 2
    return name.replace(function.name, "...") if is_long else name


def _facts(display: Display, function: FunctionSummary) -> Iterator[tuple[str, str]]:
    if function.demangled != function.name:
        yield "symbol", function.name
    if function.returns:
        yield "returns", ", ".join(each.type for each in function.returns)
    for name, values in function.directives.items():
        yield f".{name}", ", ".join(map(str, values)) or "yes"
    if not function.defined:
        yield "code", "none here: only declared"
        return
    yield "code", f"{counted(function.instructions, 'instruction')}, from line {function.line}"
    declared = function.declared_registers
    by_type = ", ".join(f"{count:,} {type}" for type, count in declared.items())
    total = f"{sum(declared.values()):,} declared" + (f" ({by_type})" if by_type else "")
    yield "registers", f"virtual: {function.peak_live_registers:,} live at the peak, {total}"
    shared, local, constant, has_dynamic_shared = function.static_memory
    sizes = {"shared": shared, "local": local, "constant": constant}
    memory = [f"{counted(size, 'byte')} {space}" for space, size in sizes.items() if size]
    if memory := memory + ["dynamic shared"] * has_dynamic_shared:
        yield "memory", ", ".join(memory)
    for callee in function.callees:
        yield "calls", display.name(callee, beside=_FACT_WIDTH)
    if function.indirect_calls:
        yield "calls", f"indirectly, in {counted(function.indirect_calls, 'place')}"


def _real_facts(real: Resources, *, lacks_dynamic_shared: bool) -> Iterator[tuple[str, str]]:
    taken = [counted(real.registers, "register")] if real.registers is not None else []
    taken += [f"{counted(real.stack, 'byte')} of stack"]
    taken += [f"{counted(real.shared, 'byte')} shared"] if real.shared else []
    yield f"on {real.gpu}", ", ".join(taken)
    spills = f"{counted(real.spill_stores, 'byte')} stored, {real.spill_loads:,} loaded"
    yield "spills", spills if real.spill_stores or real.spill_loads else "none"
    if real.occupancy is None:
        return
    origin = _BLOCKS.get(real.threads_from or "", f" (from {real.threads_from})")
    blocks = (
        f"{counted(real.blocks_per_sm or 0, 'block')} of {counted(real.threads or 0, 'thread')}"
    )
    share = f"{real.occupancy:.0%}" if real.occupancy else "it cannot be launched"
    yield "occupancy", f"{share}: {blocks} an SM{origin}"
    if real.occupancy < 1:
        yield "limited by", ", ".join(_LIMITS.get(each, each) for each in real.limited_by)
    if lacks_dynamic_shared:
        yield "", "dynamic shared memory is not counted: give it with --dynamic-shared"


def _print_variables(display: Display, summary: ModuleSummary) -> None:
    print()
    display.line(("variables", "bold"))
    rows = [
        [each.space, *_sizes(each), each.linkage or "-", display.name(each.name, beside=50)]
        for each in summary.variables
    ]
    display.table([Column("space"), *_SIZES, Column("linkage"), Column("name")], rows)


def _sizes(variable: ParameterSummary | VariableSummary) -> list[str]:
    return [_number(variable.size), _number(variable.align), variable.type]


def _number(value: int | None) -> str:
    return "-" if value is None else str(value)
