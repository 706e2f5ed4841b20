"""A row for each kernel: what the PTX says, how Triton launches it, and what ptxas made of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ptxkit.analysis import ModuleAnalyses
from ptxkit.explore.demangling import demangle
from ptxkit.explore.figures import Figures, figures_of
from ptxkit.explore.triton import TritonLaunch
from ptxkit.nodes import Function, Module
from ptxkit.resources.usage import Resources


class KernelRow(NamedTuple):
    source: str
    figures: Figures
    launch: TritonLaunch | None
    resources: Resources | None

    def record(self, *, with_resources: bool) -> dict[str, object]:
        """What `info --table --json` prints."""
        figures, launch, resources = self.figures, self.launch, self.resources
        record = {"source": self.source, "name": figures.name, "demangled": demangle(figures.name)}
        real = {"resources": resources and resources._asdict()} if with_resources else {}
        return {**record, **figures._asdict(), "triton": launch and launch.record(), **real}

    def cells(self, *, with_resources: bool) -> dict[str, object]:
        """What `info --csv` prints: the record without nesting. Every row has the same keys."""
        cells = self.record(with_resources=False)
        del cells["triton"]
        counts = self.figures.tensor_cores.items()
        cells["tensor_cores"] = tuple(f"{spelled}={count}" for spelled, count in counts)
        cells |= _flattened("triton", TritonLaunch._fields[1:], self.launch)
        if with_resources:
            cells |= _flattened("resources", Resources._fields, self.resources)
        return cells


def kernel_rows(
    source: str,
    module: Module,
    functions: Iterable[Function] | None,
    launch: TritonLaunch | None,
    resources: Mapping[str, Resources],
    *,
    callees: bool,
) -> list[KernelRow]:
    """Of the kernels, or of `functions`, that have a body."""
    analyses = ModuleAnalyses(module)
    return [
        KernelRow(
            source,
            figures_of(analyses.of(each), callees=callees),
            launch if launch and each.is_kernel and launch.describes(each.name) else None,
            resources.get(each.name),
        )
        for each in (module.kernels if functions is None else functions)
        if each.body
    ]


def _flattened(prefix: str, fields: tuple[str, ...], record: object) -> dict[str, object]:
    return {f"{prefix}_{field}": getattr(record, field, None) for field in fields}
