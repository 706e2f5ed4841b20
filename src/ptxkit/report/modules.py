"""All that a page holds of one module, worked out beside its lints and from the same analyses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.analysis.cache import block_runs
from ptxkit.binary import Input
from ptxkit.diagnostics import Severity, quoted
from ptxkit.explore import GraphvizError, select_functions
from ptxkit.explore.compare.listings import Listing, listing_of, module_code
from ptxkit.explore.compare.module_pairs import Fingerprint, fingerprint
from ptxkit.explore.demangling import demangle
from ptxkit.explore.draw.pictures import Picture, calls_picture, flow_picture
from ptxkit.explore.figures import figures_of
from ptxkit.explore.summary import producer_of
from ptxkit.explore.triton import TritonLaunch, triton_launch
from ptxkit.lints.warp_layout import Layouts, keep_costlier, warp_layouts
from ptxkit.nodes import Function, Target
from ptxkit.report.colouring import Colouring
from ptxkit.report.explanations import Explanations
from ptxkit.report.findings import finding_records
from ptxkit.report.listing import FunctionListing, lines_of
from ptxkit.report.measuring import Measuring, real_resources
from ptxkit.report.origins import Origins, source_lines_of
from ptxkit.report.packing import Record, packed, plain
from ptxkit.report.source_access import QuotableSources, SourceUse
from ptxkit.report.titles import brief_name, title_and_arguments
from ptxkit.report.units import Units
from ptxkit.review.linting import Linted, ModuleLinting, Request

_WIDEST_IN_A_BOX = 44


class Order(NamedTuple):
    """What to put in a page. `folders` are those that source is quoted from; None for no source."""

    lint: Request
    function: str | None = None
    measuring: Measuring | None = None
    folders: tuple[Path, ...] | None = None
    searched: tuple[Path, ...] = ()  # for relative paths, beside the module's own folder
    is_compared: bool = False
    roots: Sequence[str] = ()  # the paths that its build was given as


class ModuleReport(NamedTuple):
    """It holds no tree, so that it can pass between processes."""

    summary: dict[str, Any]
    parts: list[str]  # packed: one for each unit
    explanations: dict[str, Record]
    sources: SourceUse
    linted: Linted
    notices: list[str]
    launch: TritonLaunch | None
    fingerprint: Fingerprint | None = None  # this and the last, only if it is compared
    listings: Sequence[Listing] = ()  # one for each unit

    @property
    def errors(self) -> int:
        return sum(each["severity"] == Severity.ERROR for each in self.summary["findings"])


def report_module(
    order: Order, found: Input, progress: Callable[[str], None] = lambda _: None
) -> ModuleReport | None:
    """None if the order names a function, and the module has no such."""
    linting = ModuleLinting(order.lint._replace(format="json"), found)
    module = linting.run.module
    chosen = select_functions(module, order.function) if order.function else module.functions
    functions = [each for each in chosen if each.body]
    if order.function and not functions:
        return None
    return _Reporter(order, found, linting, functions, progress).report()


def _name_in_a_box(name: str) -> str:
    return brief_name(name, _WIDEST_IN_A_BOX)


class _Reporter:
    def __init__(
        self,
        order: Order,
        found: Input,
        linting: ModuleLinting,
        functions: list[Function],
        progress: Callable[[str], None],
    ) -> None:
        self._order, self._found, self._linting, self._progress = order, found, linting, progress
        self._run = linting.run
        has_source = order.folders is not None
        self._units = Units(self._run.module, found.read(), functions, has_source=has_source)
        self._sources = QuotableSources(found.path, order.folders, order.searched)
        self._colouring, self._explanations = Colouring(self._sources), Explanations()
        self._layouts: Layouts = {}
        self._done: dict[Function, tuple[dict[str, Any], str] | None] = dict.fromkeys(functions)
        self._notices: list[str] = []
        self._count = 0
        self._launch: TritonLaunch | None = None
        with suppress(ValueError):  # the lints say what is wrong with it
            self._launch = triton_launch(found)

    def report(self) -> ModuleReport:
        linted, units, module = self._lint(), self._units, self._run.module
        # Functions come after the kernels, whose runs have shown where their accesses go.
        done = [self._done[each] or self._unit(self._run.of(each)) for each in units.functions]
        findings = [*finding_records(linted.report.entries, units, self._sources)]
        done.append(self._rest(findings))
        self._add_resources([unit for unit, _ in done])
        if comments := units.source_comments():
            self._sources.use.embedded[f"source in the comments of {self._found.name}"] = comments
        summary = {
            "name": self._found.name,
            "version": module.version,
            "target": module.target,
            "producer": producer_of(module),
            "units": [unit for unit, _ in done],
            "findings": findings,
            "has_calls": self._has_calls(),
        }
        report = ModuleReport(
            summary,
            [part for _, part in done],
            self._explanations.records,
            self._sources.use,
            linted._replace(report=linted.report._replace(entries=())),
            self._notices,
            self._launch,
        )
        return self._for_comparing(report) if self._order.is_compared else report

    def _for_comparing(self, report: ModuleReport) -> ModuleReport:
        found, module = self._found, self._run.module
        root = next((each for each in self._order.roots if found.path.startswith(each)), "")
        listings = [listing_of(each, self._run.symbols) for each in self._units.functions]
        code, nodes, _ = module_code(module)
        # The `.target` that is compared has lost its `debug`, and with that its span.
        target = next((e.span for e in module.directives if isinstance(e, Target)), None)
        lines = [span.line if (span := each.span or target) else None for each in nodes]
        listings.append(Listing("", False, code, lines))
        return report._replace(fingerprint=fingerprint(found, root, module), listings=listings)

    def _lint(self) -> Linted:
        chosen = {each.name for each in self._done} if self._order.function else None
        return self._linting.result(chosen, self._visit)

    def _visit(self, kernel: Analyses, is_sound: bool) -> None:
        if kernel.function in self._done:
            self._done[kernel.function] = self._unit(kernel, is_sound)

    def _unit(self, analyses: Analyses, is_sound: bool = False) -> tuple[dict[str, Any], str]:
        function = analyses.function
        block = self._follow_threads(analyses) if is_sound else None
        origins = Origins(analyses, self._sources, self._colouring)
        listing = FunctionListing(analyses, self._units, origins, self._layouts, self._explanations)
        part = listing.record() | origins.record() | {"flow": self._flow(analyses)}
        launch = self._launch_of(function)
        title, arguments = title_and_arguments(function.name)
        unit = {
            "name": function.name,
            "kind": "kernel" if function.is_kernel else "function",
            "title": title,
            "arguments": arguments,
            "demangled": demangle(function.name),
            "variant": launch and launch.label,
            "dynamic_shared": launch and launch.shared,
            "block": block,
            "figures": plain(figures_of(analyses)),
            "callees": [each.name for each in self._run.calls.callees(function)],
        }
        self._count += 1
        self._progress(f"{self._count:,} of {len(self._done):,} functions")
        return unit, packed(part)

    def _launch_of(self, function: Function) -> TritonLaunch | None:
        launch = self._launch
        return launch if launch and function.is_kernel and launch.describes(function.name) else None

    def _follow_threads(self, kernel: Analyses) -> Record | None:
        """Notes where the kernel's accesses go, and gives the shape of block that was run."""
        try:
            runs = block_runs(kernel)
            layouts = warp_layouts(runs.first)
        except MemoryError:
            raise
        except Exception as fault:  # as in the lints, one kernel must not cost the whole page
            name = f"{self._found.name}: {quoted(kernel.function.name)}"
            self._notices.append(
                f"{name}: its accesses are not drawn: ptxkit failed with {fault!r}"
            )
            return None
        for inst, own in layouts.items():
            for space, layout in own.items():
                keep_costlier(self._layouts.setdefault(inst, {}), space, layout)
        return {"shape": runs.first.shape, "is_assumed": runs.is_assumed}

    def _rest(self, findings: list[dict[str, Any]]) -> tuple[dict[str, Any], str]:
        places = (place for each in findings for place in (each["place"], *each["related"]))
        needed = {each["line"] for each in places if each and each["unit"] == self._units.rest}
        empty = dict.fromkeys(("registers", "forms", "accesses", "loops", "origins", "source"), ())
        part: Record = {"lines": lines_of(self._units.remaining_lines(needed)), **empty}
        if self._has_calls():
            part["calls"] = self._drawn(lambda: calls_picture(self._run.calls, _name_in_a_box))
        name = self._found.name
        unit = {"name": name, "kind": "module", "title": name, "demangled": name}
        return unit | {"callees": []}, packed(part)

    def _has_calls(self) -> bool:
        calls = self._run.calls
        return any(calls.calls(each) for each in calls.functions)

    def _flow(self, analyses: Analyses) -> object:
        flow, lines = analyses.flow, source_lines_of(analyses)
        return self._drawn(lambda: flow_picture(flow, lines))

    def _drawn(self, draw: Callable[[], Picture]) -> object:
        """The picture, or why there is none."""
        try:
            return plain(draw())
        except GraphvizError as fault:
            self._notices.append(f"graphs are not drawn: {fault}")
            return str(fault)

    def _add_resources(self, units: list[dict[str, Any]]) -> None:
        if not (self._order.measuring and self._units.functions):
            return
        self._progress("running ptxas")
        measuring, shapes = self._order.measuring, self._linting.launches.shapes
        if measuring.dynamic_shared is None:
            known = (each["dynamic_shared"] for each in units[:-1])
            measuring = measuring._replace(dynamic_shared=next(filter(None, known), None))
        real = real_resources(measuring, self._run.module, self._units.functions, shapes)
        if isinstance(real, str):
            self._notices.append(
                f"{self._found.name}: real registers and spills are not shown: {real}"
            )
            return
        for unit in units[:-1]:
            unit["resources"] = plain(real.get(unit["name"]))
            if unit["kind"] == "kernel" and measuring.dynamic_shared is not None:
                unit["dynamic_shared"] = measuring.dynamic_shared
