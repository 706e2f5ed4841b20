"""Answers about a module: what is in it, where, and what changed."""

from ptxkit.explore.names import SelectionError, demangle, select_function, select_functions

__all__ = ["SelectionError", "demangle", "select_function", "select_functions"]
