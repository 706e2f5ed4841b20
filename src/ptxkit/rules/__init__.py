"""What `check` applies, a file a topic."""

from ptxkit.rules.checker import check
from ptxkit.rules.requirements import Reason, Requirements, requires

__all__ = ["Reason", "Requirements", "check", "requires"]
