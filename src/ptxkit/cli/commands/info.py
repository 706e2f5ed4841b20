"""List each module's version, target and producer; its kernels and functions, with parameters,
launch bounds, registers, static memory and callees; and its variables.

Registers are PTX's virtual ones. Only ptxas knows how many real ones a kernel takes.

examples:
  ptxkit info kernel.ptx
  ptxkit info libfoo.so --arch sm_90 --function 'gemm*'
  ptxkit info --json ~/.triton/cache
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from ptxkit.cli.console import print_json
from ptxkit.cli.display import Column, Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import counted
from ptxkit.explore import FunctionSummary, ModuleSummary, summarize
from ptxkit.explore.summary import ParameterSummary, VariableSummary, summary_record
from ptxkit.nodes import Function, Module

_SIZES = [Column("size", is_number=True), Column("align", is_number=True), Column("type", "cyan")]
_FACT_WIDTH = 20  # the label and the indent before a fact


def configure(parser: ArgumentParser) -> None:
    add_survey(parser)


def run(arguments: Namespace) -> int:
    survey = Survey(arguments, _summarize)
    if arguments.json:
        modules = [summary_record(summary, source) for source, summary in survey]
        print_json({"modules": modules})
        return survey.status
    display = Display()
    for number, (source, summary) in enumerate(survey):
        if number:
            print()
        _print_header(display, source, summary)
        for function in summary.functions:
            _print_function(display, function)
        if summary.variables and arguments.function is None:
            _print_variables(display, summary)
    return survey.status


def _summarize(module: Module, functions: list[Function] | None) -> ModuleSummary:
    return summarize(module, functions=functions)


def _print_header(display: Display, source: str, summary: ModuleSummary) -> None:
    facts = [
        f"PTX {summary.version}" if summary.version else "no .version",
        summary.target or "no .target",
        f"{summary.address_size}-bit" if summary.address_size else "",
        f"from {summary.producer}" if summary.producer else "",
    ]
    display.line((source, "bold"), f": {', '.join(filter(None, facts))}")


def _print_function(display: Display, function: FunctionSummary) -> None:
    print()
    name = display.name(function.name, beside=len(function.kind) + 1)
    display.line(
        (function.kind, "green" if function.kind == "kernel" else "blue"), " ", (name, "bold")
    )
    display.table([Column(style="dim"), Column()], list(_facts(display, function)))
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
