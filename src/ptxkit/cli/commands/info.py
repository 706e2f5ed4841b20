"""List each module's version, target and producer; its kernels and functions, with parameters,
launch bounds, registers, static memory and callees; and its variables.

Registers are PTX's virtual ones, and memory is what the PTX declares. Only ptxas knows the real
registers and the spills: --resources asks it, and works out each kernel's occupancy.

examples:
  ptxkit info kernel.ptx
  ptxkit info libfoo.so --arch sm_90 --function 'gemm*'
  ptxkit info kernel.ptx --resources --gpu sm_90 --block 256
  ptxkit info --json ~/.triton/cache
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.cli.arguments import block_sizes, positive
from ptxkit.cli.console import FINE, FOUND, CommandError, complain, print_json
from ptxkit.cli.display import Column, Display
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import counted, printable
from ptxkit.explore import FunctionSummary, ModuleSummary, summarize
from ptxkit.explore.summary import ParameterSummary, VariableSummary, summary_record
from ptxkit.nodes import Function, Module

if TYPE_CHECKING:
    from ptxkit.resources import Resources

    Measure = Callable[..., dict[str, Resources]]

_SIZES = [Column("size", is_number=True), Column("align", is_number=True), Column("type", "cyan")]
_FACT_WIDTH = 20  # the label and the indent before a fact
_UNMEASURED = "Spills and real registers are not shown: --resources asks ptxas for them."
_LIMITS = {
    "threads": "the threads that an SM holds",
    "blocks": "the blocks that an SM holds",
    "shared": "shared memory",
    "bounds": "its launch bounds",
}
_BLOCKS = {"given": "", "best": " (the best size; give yours with --block)"}


class _Looked(NamedTuple):
    summary: ModuleSummary
    resources: dict[str, Resources]
    problem: str | None = None  # why ptxas gave none


def configure(parser: ArgumentParser) -> None:
    add_survey(parser)
    group = parser.add_argument_group("real resources")
    group.add_argument(
        "--resources", action="store_true", help="run ptxas for registers, spills and occupancy"
    )
    group.add_argument("--gpu", metavar="sm_XX", help="on this GPU, not the module's target")
    group.add_argument("--block", type=block_sizes, metavar="X[,Y[,Z]]", help="in such blocks")
    group.add_argument(
        "--dynamic-shared", type=_bytes, metavar="BYTES", help="that a launch gives each block"
    )


def run(arguments: Namespace) -> int:
    survey = Survey(arguments, partial(_look, _measuring(arguments)))
    display, records, status, shown = Display(), [], FINE, 0
    for source, (summary, resources, problem) in survey:
        if arguments.json:
            records.append(
                summary_record(summary, source, resources if arguments.resources else None)
            )
        else:
            print(end="\n" * bool(shown))
            _print_module(display, source, summary, resources, arguments)
            shown += 1
        if problem:
            complain(CommandError(f"{printable(source)}: {problem}"))
            status = FOUND
    if arguments.json:
        print_json({"modules": records})
    elif shown and not arguments.resources:
        print()
        display.line((_UNMEASURED, "dim"))
    return max(status, survey.status)


def _bytes(text: str) -> int:
    return 0 if text == "0" else positive(text)


def _measuring(arguments: Namespace) -> Measure | None:
    gpu, block, dynamic = arguments.gpu, arguments.block, arguments.dynamic_shared
    if not arguments.resources:
        if (gpu, block, dynamic) != (None, None, None):
            raise CommandError("--gpu, --block and --dynamic-shared go with --resources")
        return None
    from ptxkit.isa.gpus import gpu_named
    from ptxkit.resources import measure
    from ptxkit.resources.ptxas import INSTALL, find_ptxas

    try:
        if gpu is not None:
            gpu_named(gpu)
    except ValueError as fault:
        raise CommandError(f"--gpu: {fault}") from None
    if not find_ptxas():
        raise CommandError(f"--resources needs ptxas: {INSTALL}")
    return partial(measure, gpu=gpu, block=block, dynamic_shared=dynamic or 0)


def _look(measure: Measure | None, module: Module, functions: list[Function] | None) -> _Looked:
    summary = summarize(module, functions=functions)
    if measure is None or not any(each.defined for each in summary.functions):
        return _Looked(summary, {})
    from ptxkit.resources import PtxasError

    try:
        return _Looked(summary, measure(module, functions=functions))
    except PtxasError as fault:
        return _Looked(summary, {}, str(fault))


def _print_module(
    display: Display,
    source: str,
    summary: ModuleSummary,
    resources: dict[str, Resources],
    arguments: Namespace,
) -> None:
    _print_header(display, source, summary)
    for function in summary.functions:
        facts = list(_facts(display, function))
        if measured := resources.get(function.name):
            is_open = function.static_memory.has_dynamic_shared and arguments.dynamic_shared is None
            facts += _real_facts(measured, lacks_dynamic_shared=is_open)
        _print_function(display, function, facts)
    if summary.variables and arguments.function is None:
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
