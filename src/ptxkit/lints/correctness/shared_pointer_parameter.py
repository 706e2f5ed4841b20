"""`shared-pointer-parameter`."""

from __future__ import annotations

from ptxkit.analysis import Analyses
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.lints import CORRECTNESS, Finding, Results, lint, run_of


@lint("shared-pointer-parameter", group=CORRECTNESS)
def shared_pointer_parameter(kernel: Analyses) -> Results:
    """A kernel's parameter is declared to point into shared memory, which CUDA cannot pass.

    ptxas accepts `.ptr .shared`, but CUDA's driver will not load the module. It is meant for the
    `__local` arguments of OpenCL, whose modules say `texmode_independent` and are not reported.

    Wrong:
        .entry k(.param .u64 .ptr .shared .align 8 scratch) { ret; }
    Right:
        .extern .shared .align 8 .b8 scratch[];
        .entry k() { ret; }
    """
    if "texmode_independent" in run_of(kernel).target_options:
        return
    for parameter in kernel.function.params:
        if not parameter.ptr or parameter.ptr.space is not Space.SHARED:
            continue
        yield Finding(
            parameter,
            f"{quoted(parameter.name)} points into shared memory, which a CUDA launch cannot pass",
            ["use an `.extern .shared` array, or drop `.shared` if the pointer is not so"],
            details={"parameter": parameter.name},
        )
