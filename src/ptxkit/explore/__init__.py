"""Answers about a module: what is in it, where, and what changed."""

from ptxkit.explore.comparison import Change, Difference, diff
from ptxkit.explore.names import SelectionError, demangle, select_function, select_functions

__all__ = [
    "Change",
    "Difference",
    "SelectionError",
    "demangle",
    "diff",
    "select_function",
    "select_functions",
]
