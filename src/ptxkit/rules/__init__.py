"""What ptxas refuses: `check` and `requires`.

`rule.py` says what a rule is. A file with a `@rule` anywhere in this package is found and applied.
"""

from ptxkit.rules.checker import check
from ptxkit.rules.requirements import Reason, Requirements, requires

__all__ = ["Reason", "Requirements", "check", "requires"]
