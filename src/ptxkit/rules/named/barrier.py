"""Rules for barriers."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic
from ptxkit.isa.targets import IsaVersion
from ptxkit.nodes import Instruction, Sink
from ptxkit.rules.instructions.site import Site
from ptxkit.rules.named import named_rule

_FIRST_WITH_SINK = IsaVersion(7, 1)


@named_rule
def discarded_state_version(inst: Instruction, site: Site) -> Iterator[Diagnostic]:
    state, version = site.operand("state"), site.context.version
    if isinstance(state, Sink) and version and version < _FIRST_WITH_SINK:
        predicate = f"needs PTX {_FIRST_WITH_SINK} to be `_`, and the module's is {version}"
        spec = site.match.places["state"].spec
        yield site.fault("needs-version", spec, state, predicate).diagnostic


@named_rule
def report_is_discarded(inst: Instruction, site: Site) -> Iterator[Diagnostic]:
    report = site.operand("report_predicate")
    if not isinstance(report, Sink):
        spec = site.match.places["report_predicate"].spec
        predicate = "needs `.phase_type::primary`"
        yield site.fault("illegal-combination", spec, report, predicate).diagnostic
