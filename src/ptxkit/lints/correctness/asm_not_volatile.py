"""The lint for `asm` statements. It runs on source files, and so is found in `inline/`."""

from ptxkit.diagnostics import Severity
from ptxkit.inline.side_effects import NOT_VOLATILE, not_volatile
from ptxkit.lints.definition import CORRECTNESS, LINTS
from ptxkit.rules.rule import Rule

LINTS.defining(Rule(NOT_VOLATILE, "", severity=Severity.WARNING, group=CORRECTNESS))(not_volatile)
