"""List each module's version, target and producer; its kernels and functions, with parameters,
launch bounds, registers, static memory and callees; and its variables.

Registers are PTX's virtual ones, and memory is what the PTX declares. Only ptxas knows the real
registers and the spills: --resources asks it, and works out each kernel's occupancy.

--table gives a row a kernel, in which Triton's tuning variants are told apart.

examples:
  ptxkit info kernel.ptx
  ptxkit info libfoo.so --arch sm_90 --function 'gemm*'
  ptxkit info kernel.ptx --resources --gpu sm_90 --block 256
  ptxkit info --table --resources ~/.triton/cache
"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ptxkit.binary import Input
from ptxkit.cli import console
from ptxkit.cli.arguments import block_sizes, byte_count
from ptxkit.cli.console import FINE, FOUND, CommandError, complain, print_json
from ptxkit.cli.display import Display
from ptxkit.cli.module_facts import UNMEASURED, print_module
from ptxkit.cli.survey import Survey, add_survey
from ptxkit.diagnostics import printable
from ptxkit.explore import ModuleSummary, summarize
from ptxkit.explore.summary import summary_record
from ptxkit.explore.triton import TritonLaunch, triton_launch
from ptxkit.nodes import Function, Module

if TYPE_CHECKING:
    from ptxkit.resources import Resources
    from ptxkit.resources.rows import KernelRow


class _Looked(NamedTuple):
    summary: ModuleSummary | None  # unless it is for a table
    rows: list[KernelRow]
    launch: TritonLaunch | None
    resources: dict[str, Resources]
    warning: str | None  # why Triton's JSON gave nothing
    problem: str | None  # why ptxas gave nothing


def configure(parser: ArgumentParser) -> None:
    add_survey(parser, ("text", "json", "csv"))
    group = parser.add_argument_group("a row a kernel")
    group.add_argument("--table", action="store_true", help="in any format; csv implies it")
    group.add_argument("--callees", action="store_true", help="count what each one calls too")
    group = parser.add_argument_group("real resources")
    group.add_argument(
        "--resources", action="store_true", help="run ptxas for registers, spills and occupancy"
    )
    group.add_argument("--gpu", metavar="sm_XX", help="on this GPU, not the module's target")
    group.add_argument("--block", type=block_sizes, metavar="X[,Y[,Z]]", help="in such blocks")
    group.add_argument(
        "--dynamic-shared", type=byte_count, metavar="BYTES", help="that a launch gives each block"
    )


def run(arguments: Namespace) -> int:
    arguments.table |= arguments.format == "csv"
    _check_options(arguments)
    survey = Survey(arguments, partial(_look, arguments))
    statuses = [FINE]

    def modules() -> Iterator[tuple[str, _Looked]]:
        for source, looked in survey:
            yield source, looked
            if looked.warning:
                console.note(printable(f"ptxkit: warning: {looked.warning}"))
            if looked.problem:
                complain(CommandError(f"{printable(source)}: {looked.problem}"))
                statuses.append(FOUND)

    if arguments.table:
        _print_rows(arguments, [row for _, looked in modules() for row in looked.rows])
    else:
        (_print_records if arguments.format == "json" else _print_modules)(arguments, modules())
    return max(survey.status, *statuses)


def _check_options(arguments: Namespace) -> None:
    if arguments.callees and not arguments.table:
        raise CommandError("--callees goes with --table")
    if not arguments.resources:
        if (arguments.gpu, arguments.block, arguments.dynamic_shared) != (None, None, None):
            raise CommandError("--gpu, --block and --dynamic-shared go with --resources")
        return
    from ptxkit.isa.gpus import known_gpu
    from ptxkit.resources.ptxas import INSTALL, find_ptxas

    try:
        if arguments.gpu is not None:
            known_gpu(arguments.gpu)
    except ValueError as fault:
        raise CommandError(f"--gpu: {fault}") from None
    if not find_ptxas():
        raise CommandError(f"--resources needs ptxas: {INSTALL}")


def _look(
    arguments: Namespace, found: Input, module: Module, functions: list[Function] | None
) -> _Looked:
    try:
        launch, warning = triton_launch(found), None
    except ValueError as fault:
        launch, warning = None, str(fault)
    if launch and not any(launch.describes(each.name) for each in module.kernels):
        launch = None
    resources, problem = _measured(arguments, module, functions, launch)
    if not arguments.table:
        summary = summarize(module, functions=functions)
        return _Looked(summary, [], launch, resources, warning, problem)
    from ptxkit.resources.rows import kernel_rows

    rows = kernel_rows(found.name, module, functions, launch, resources, callees=arguments.callees)
    return _Looked(None, rows, launch, resources, warning, problem)


def _measured(
    arguments: Namespace,
    module: Module,
    functions: list[Function] | None,
    launch: TritonLaunch | None,
) -> tuple[dict[str, Resources], str | None]:
    if not (arguments.resources and any(each.body for each in functions or module.functions)):
        return {}, None
    from ptxkit.resources import PtxasError, measure

    dynamic = _dynamic_shared(arguments, launch) or 0
    try:
        options = {"gpu": arguments.gpu, "block": arguments.block, "dynamic_shared": dynamic}
        return measure(module, functions=functions, **options), None
    except PtxasError as fault:
        return {}, str(fault)


def _dynamic_shared(arguments: Namespace, launch: TritonLaunch | None) -> int | None:
    given: int | None = arguments.dynamic_shared
    return launch.shared if launch and given is None else given


def _print_records(arguments: Namespace, modules: Iterable[tuple[str, _Looked]]) -> None:
    records = [
        summary_record(each.summary, source, each.resources if arguments.resources else None)
        | ({"triton": each.launch.record()} if each.launch else {})
        for source, each in modules
        if each.summary
    ]
    print_json({"modules": records})


def _print_modules(arguments: Namespace, modules: Iterable[tuple[str, _Looked]]) -> None:
    display, shown = Display(), 0
    for source, (summary, _, launch, resources, *_) in modules:
        assert summary
        print(end="\n" * bool(shown))
        print_module(
            display,
            source,
            summary,
            launch,
            resources,
            knows_dynamic_shared=_dynamic_shared(arguments, launch) is not None,
            with_variables=arguments.function is None,
        )
        shown += 1
    if shown and not arguments.resources:
        print()
        display.line((UNMEASURED, "dim"))


def _print_rows(arguments: Namespace, rows: list[KernelRow]) -> None:
    from ptxkit.cli.kernel_table import print_table
    from ptxkit.cli.spreadsheets import print_csv

    if arguments.format == "json":
        print_json({"kernels": [row.record(with_resources=arguments.resources) for row in rows]})
    elif not rows:
        console.note("ptxkit: no kernel is defined here; --function '*' lists other functions")
    elif arguments.format == "csv":
        print_csv([row.cells(with_resources=arguments.resources) for row in rows])
    else:
        print_table(Display(), rows, callees=arguments.callees, is_measured=arguments.resources)
