"""`register-spill`."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from ptxkit.analysis import Analyses, ModuleAnalyses
from ptxkit.diagnostics import counted, quoted
from ptxkit.lints import FUNCTIONS, PERFORMANCE, Finding, NotExamined, Results, lint, run_of
from ptxkit.nodes import Function
from ptxkit.resources import PtxasError, Resources, measure
from ptxkit.resources.usage import launch_bound
from ptxkit.rules.codegen.register_budget import MOST_REGISTERS
from ptxkit.rules.rule import span_of

_PATIENCE, _PATIENCE_UNASKED = 900, 20  # seconds
_MEASURED: WeakKeyDictionary[ModuleAnalyses, dict[str, Resources] | str] = WeakKeyDictionary()


@lint("register-spill", group=PERFORMANCE, runs_on=FUNCTIONS, needs_ptxas=True)
def register_spill(function: Analyses) -> Results:
    """ptxas runs out of registers, and keeps some values in local memory.

    This lint compiles the module with ptxas, for the module's own target. So it runs only where a
    small module has values live for nearly all its registers, or when `--select` names it.
    `ptxkit info --resources` gives the same figures for any GPU.

    Wrong:
        .entry k(.param .u64 data) .maxnreg 24
        {
            .reg .v2 .b64 v<6>;
            .reg .b64 p;
            ld.param.u64 p, [data];
            ld.volatile.v2.u64 v0, [p]; ld.volatile.v2.u64 v1, [p];
            ld.volatile.v2.u64 v2, [p]; ld.volatile.v2.u64 v3, [p];
            ld.volatile.v2.u64 v4, [p]; ld.volatile.v2.u64 v5, [p];
            st.volatile.v2.u64 [p], v0; st.volatile.v2.u64 [p], v1;
            st.volatile.v2.u64 [p], v2; st.volatile.v2.u64 [p], v3;
            st.volatile.v2.u64 [p], v4; st.volatile.v2.u64 [p], v5;
        }
    Right:
        .entry k(.param .u64 data) .maxnreg 64
        {
            .reg .v2 .b64 v<6>;
            .reg .b64 p;
            ld.param.u64 p, [data];
            ld.volatile.v2.u64 v0, [p]; ld.volatile.v2.u64 v1, [p];
            ld.volatile.v2.u64 v2, [p]; ld.volatile.v2.u64 v3, [p];
            ld.volatile.v2.u64 v4, [p]; ld.volatile.v2.u64 v5, [p];
            st.volatile.v2.u64 [p], v0; st.volatile.v2.u64 [p], v1;
            st.volatile.v2.u64 [p], v2; st.volatile.v2.u64 [p], v3;
            st.volatile.v2.u64 [p], v4; st.volatile.v2.u64 [p], v5;
        }
    """
    timeout = _PATIENCE if "register-spill" in run_of(function).asked_for else _PATIENCE_UNASKED
    own, measured = function.function, _measured(function.module_analyses, timeout)
    if isinstance(measured, str):
        yield NotExamined(own, measured)
    elif (real := measured.get(own.name)) and (real.spill_stores or real.spill_loads):
        stores, loads = counted(real.spill_stores, "byte"), real.spill_loads
        yield Finding(
            own,
            f"{quoted(own.name)} spills registers on {real.gpu}: {stores} stored, {loads:,} loaded",
            [_cause(own, real)],
            details={
                key: getattr(real, key) for key in ("spill_stores", "spill_loads", "registers")
            },
            span=span_of(own.name, own),
        )


def _measured(analyses: ModuleAnalyses, timeout: float) -> dict[str, Resources] | str:
    """ptxas runs once for a module. A string says why it gave no figures."""
    if analyses not in _MEASURED:
        try:
            _MEASURED[analyses] = measure(analyses.module, timeout=timeout)
        except PtxasError as fault:
            _MEASURED[analyses] = str(fault)
    return _MEASURED[analyses]


def _cause(function: Function, real: Resources) -> str:
    fewer = "keep fewer values live at once, with smaller tiles or less unrolling"
    if real.registers is None:
        return f"a function also spills what it must keep across a call: inline it, or {fewer}"
    names = ("maxnreg", "minnctapersm", "reqntid", "maxntid")
    bounds = [f"`.{name}`" for name in names if launch_bound(function, name)]
    if bounds and real.registers < MOST_REGISTERS:
        held = f"it has {real.registers} registers under {' and '.join(bounds)}"
        return f"{held}: loosen its launch bounds, or {fewer}"
    return f"it has {real.registers} registers: {fewer}"
