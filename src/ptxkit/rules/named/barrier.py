"""Rules for barriers."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic
from ptxkit.isa.targets import IsaVersion
from ptxkit.nodes import Instruction, Sink
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.named import named_rule

_FIRST_WITH_SINK = IsaVersion(7, 1)


@named_rule
def discarded_state_version(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    state, version = reading.operand("state"), reading.context.version
    if isinstance(state, Sink) and version and version < _FIRST_WITH_SINK:
        predicate = f"needs PTX {_FIRST_WITH_SINK} to be `_`, and the module's is {version}"
        spec = reading.match.places["state"].spec
        yield reading.fault("needs-version", spec, state, predicate).diagnostic


@named_rule
def report_is_discarded(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    report = reading.operand("report_predicate")
    if not isinstance(report, Sink):
        spec = reading.match.places["report_predicate"].spec
        predicate = "needs `.phase_type::primary`"
        yield reading.fault("illegal-combination", spec, report, predicate).diagnostic
