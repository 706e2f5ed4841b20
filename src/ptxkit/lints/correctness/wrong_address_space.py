"""`wrong-address-space`."""

from __future__ import annotations

from ptxkit.analysis import Analyses
from ptxkit.analysis.threads.accessing import is_misplaced
from ptxkit.analysis.threads.events import MemoryEvent
from ptxkit.analysis.threads.run import BlockRun
from ptxkit.analysis.values.value import Provenance
from ptxkit.diagnostics import quoted
from ptxkit.lints import CORRECTNESS, Finding, Results, lint
from ptxkit.lints.witnesses import in_every_shape, variable_named
from ptxkit.nodes import Node


@lint("wrong-address-space", group=CORRECTNESS)
def wrong_address_space(kernel: Analyses) -> Results:
    """An address of one state space is used as a generic one, or in another space.

    The address of a variable counts from the start of its own space. `cvta.shared` makes a generic
    address of a shared one, and `cvta.to.shared` turns it back; each is needed exactly once. In
    C++, `__cvta_generic_to_shared` gives what inline `ld.shared` or `cp.async` needs.

    Wrong:
        .shared .align 4 .u32 slot;
        mov.u64 %rd0, slot;
        ld.u32 %r0, [%rd0];
    Right:
        .shared .align 4 .u32 slot;
        cvta.shared.u64 %rd0, slot;
        ld.u32 %r0, [%rd0];
    """
    return in_every_shape(kernel, _examine)


def _examine(run: BlockRun) -> Results:
    reported = set()
    for event in run.accesses:
        origin = event.address.origin
        if event.space or not origin or event.inst in reported:
            continue
        if is_misplaced(event.access, event.address) and run.witness(event):
            reported.add(event.inst)
            yield _finding(event, origin)


def _finding(event: MemoryEvent, origin: Provenance) -> Finding:
    space, wanted, variable = origin.space, event.access.space, origin.variable
    of = f" of {quoted(variable_named(variable))}" if variable else ""
    details = {"space": space, "used_in": wanted}
    related: list[tuple[Node, str]] = [(variable, "declared here")] if variable else []
    if origin.mistake:
        message = f"this address{of} was converted as if it were of another kind"
        note = f"`cvta.{space}` takes a `.{space}` address, and `cvta.to.{space}` a generic one"
        related = [(origin.mistake, "the address does not suit this conversion")]
        return Finding(event.inst, message, [note], related, details)
    have = "generic" if origin.is_generic else f"`.{space}`"
    need = "a generic one" if wanted == "generic" else f"a `.{wanted}` one"
    if wanted == "generic":
        note = f"convert it with `cvta.{space}`, or write `.{space}` on the access"
    elif wanted == space:
        note = f"convert it with `cvta.to.{space}`"
    else:
        note = f"it points into `.{space}` memory"
    if origin.made_by:
        related = [(origin.made_by, f"the address becomes {have} here")]
    message = f"this is the {have} address{of}, and the access needs {need}"
    return Finding(event.inst, message, [note], related, details)
