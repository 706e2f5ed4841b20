"""`unresolved-function`."""

from __future__ import annotations

from ptxkit.analysis import Analyses
from ptxkit.analysis.calls import is_system_call
from ptxkit.diagnostics import quoted
from ptxkit.families.control import Call
from ptxkit.lints import CORRECTNESS, FUNCTIONS, Finding, Results, lint, run_of
from ptxkit.nodes import Alias, Function
from ptxkit.rules.rule import span_of

_LIBRARIES = {
    "__nv_": "it is in libdevice, which a compiler links before it writes PTX",
    "__cuda": "it is in the device runtime: compile with -rdc=true, and link cudadevrt",
    "cuda": "it is in the device runtime: compile with -rdc=true, and link cudadevrt",
}
_MEND = "define it, or link the module that does (nvcc -rdc=true); `lint` them together to check"


@lint("unresolved-function", group=CORRECTNESS, runs_on=FUNCTIONS)
def unresolved_function(function: Analyses) -> Results:
    """A function is called that no module defines, so the driver will not load this one alone.

    The module still assembles as relocatable code, which hides the fault until it is loaded.
    `vprintf`, `malloc` and the other system calls need no definition. Nor does a function that
    another module of the same run defines.

    Wrong:
        .extern .func helper();
        .entry k() { call helper; }
    Right:
        .func helper() { ret; }
        .entry k() { call helper; }
    """
    run, reported = run_of(function), set()
    for call in function.every(Call):
        symbol = function.symbols.lookup(str(call.func))
        if symbol is None or not isinstance(callee := symbol.declaration, Function) or callee.body:
            continue
        name = callee.name
        if name in reported or name in run.defined_elsewhere or is_system_call(name):
            continue
        reported.add(name)
        aliases = (each for each in run.module.directives if isinstance(each, Alias))
        if all(each.alias.name != name for each in aliases):
            hints = (hint for prefix, hint in _LIBRARIES.items() if name.startswith(prefix))
            yield Finding(
                call,
                f"{quoted(name)} is called, but nothing defines it",
                [next(hints, _MEND)],
                [(callee, "it is only declared, here")],
                {"callee": name},
                span=span_of(name, call),
            )
