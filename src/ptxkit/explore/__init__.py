"""Answers about a module: what is in it, where, and what changed."""

from typing import TYPE_CHECKING

from ptxkit.lazy import lazy_exports

if TYPE_CHECKING:
    from ptxkit.explore.compare.differences import Change, Difference, diff
    from ptxkit.explore.demangling import demangle
    from ptxkit.explore.draw.call_graph import draw_calls
    from ptxkit.explore.draw.flow_graph import draw_control_flow
    from ptxkit.explore.draw.graphviz import GraphvizError
    from ptxkit.explore.figures import Figures, figures_of
    from ptxkit.explore.interleaving import interleave_source
    from ptxkit.explore.mix import InstructionMix, instruction_mix
    from ptxkit.explore.search import Hit, find
    from ptxkit.explore.selection import SelectionError, select_function, select_functions
    from ptxkit.explore.summary import FunctionSummary, ModuleSummary, summarize

__all__ = [
    "Change",
    "Difference",
    "Figures",
    "FunctionSummary",
    "GraphvizError",
    "Hit",
    "InstructionMix",
    "ModuleSummary",
    "SelectionError",
    "demangle",
    "diff",
    "draw_calls",
    "draw_control_flow",
    "figures_of",
    "find",
    "instruction_mix",
    "interleave_source",
    "select_function",
    "select_functions",
    "summarize",
]

_HOMES = {
    "compare.differences": ["Change", "Difference", "diff"],
    "demangling": ["demangle"],
    "draw.call_graph": ["draw_calls"],
    "draw.graphviz": ["GraphvizError"],
    "draw.flow_graph": ["draw_control_flow"],
    "figures": ["Figures", "figures_of"],
    "interleaving": ["interleave_source"],
    "mix": ["InstructionMix", "instruction_mix"],
    "search": ["Hit", "find"],
    "selection": ["SelectionError", "select_function", "select_functions"],
    "summary": ["FunctionSummary", "ModuleSummary", "summarize"],
}

if not TYPE_CHECKING:  # or mypy would take any name for granted
    __getattr__, __dir__ = lazy_exports(__name__, _HOMES)
