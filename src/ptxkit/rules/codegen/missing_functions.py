"""Functions that ptxas cannot find."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import Severity, quoted
from ptxkit.isa.targets import Arch
from ptxkit.nodes import (
    Alias,
    BadStatement,
    Function,
)
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule, span_of

_SYNCHRONIZE = "cudaDeviceSynchronize"
_LAST_WITH_SYNCHRONIZE = Arch(89)


def _undefined(context: Context) -> dict[str, Function]:
    """The first prototype of each function that has neither a body nor an alias."""
    functions = context.every(Function)
    defined = {each.name for each in functions if each.body}
    defined |= {each.alias.name for each in context.every(Alias)}
    return {each.name: each for each in reversed(functions) if each.name not in defined}


def _is_provided(name: str) -> bool:
    from ptxkit.analysis.calls import is_system_call

    return is_system_call(name)


@rule("undefined-function", runs_on=MODULE, severity=Severity.WARNING)
def undefined_function(context: Context) -> Iterator[Finding]:
    """A prototype promises a definition in the same module, even if nothing calls it, unless it is
    `.extern`. ptxas generates no code without it. It is a warning because ptxas accepts the module
    with `-arch=compute_XX`, and OpenCL's built-in functions, which a driver supplies, are
    declared so.

    Wrong:
        .func helper();
        .entry k() { call helper; }
    Right:
        .extern .func helper();
        .entry k() { call helper; }
    """
    if context.placed(BadStatement) or context.lacks_brace:
        return  # the definition may be what could not be read
    for name, prototype in context.once(_undefined).items():
        if prototype.linkage is not Linkage.EXTERN and not _is_provided(name):
            message = f"{quoted(name)} is declared and never defined"
            notes = [
                "ptxas refuses this, unless it only checks the module, with `-arch=compute_XX`",
                "if another module defines it, declare it `.extern`, and link the two",
            ]
            yield Finding(prototype, message, notes, span=span_of(name, prototype))


@rule("removed-function", runs_on=MODULE)
def device_synchronize(context: Context) -> Findings:
    """From `sm_90` on, device code cannot wait for the kernels that it has launched. Launch the
    work that depends on them into the stream `cudaStreamTailLaunch` instead.

    Wrong:
        .extern .func (.param .b32 status) cudaDeviceSynchronize();
        .entry k() { call (_), cudaDeviceSynchronize; }
    Right:
        .version 8.0
        .target sm_89
        .extern .func (.param .b32 status) cudaDeviceSynchronize();
        .entry k() { call (_), cudaDeviceSynchronize; }
    """
    if _SYNCHRONIZE not in context.once(_undefined):
        return
    symbol = context.symbols.lookup(_SYNCHRONIZE)
    for user in context.symbols.uses(symbol) if symbol else ():
        if context.arch is None:  # `requires` asks which targets would do
            yield uses(user, f"`{_SYNCHRONIZE}`", last_arch=_LAST_WITH_SYNCHRONIZE)
        elif context.arch > _LAST_WITH_SYNCHRONIZE:
            message = f"device code cannot call `{_SYNCHRONIZE}` on `sm_90` or later"
            note = "launch the work that must wait into the stream `cudaStreamTailLaunch`"
            yield Finding(user, message, [note], span=span_of(_SYNCHRONIZE, user))
