"""What `check` applies, a file a topic."""

from ptxkit.rules.checker import check

__all__ = ["check"]
