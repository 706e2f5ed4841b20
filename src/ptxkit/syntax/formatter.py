"""The house layout."""

from ptxkit.nodes import Module
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.printing import Printer


def format(module: Module) -> str:
    """The module in one layout, printed from its nodes' fields. Only white space changes."""
    check_is_module(module, "format")
    return module._print(Printer(keep_spacing=False))
