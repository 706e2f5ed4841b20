"""Makes one module of several. `linker.py` has the steps in order."""

from ptxkit.nodes import Module
from ptxkit.nodes.module import check_is_module
from ptxkit.syntax.collector import paused_collector


def link(*modules: Module) -> Module:
    """One module with the code of all, in which each `.extern` name has found its definition.

    Private names that clash are renamed. A name that no module defines stays `.extern`.
    ValueError, with both places, if definitions, prototypes or headers conflict.
    """
    from ptxkit.edit.linking.linker import linked  # the other edits do without the rules

    if not modules:
        raise ValueError("link() needs a module")
    for each in modules:
        check_is_module(each, "link")
    with paused_collector:
        return linked(modules)
