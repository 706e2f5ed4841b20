"""Answers about a module: what is in it, where, and what changed."""

from ptxkit.explore.compare.differences import Change, Difference, diff
from ptxkit.explore.demangling import demangle
from ptxkit.explore.draw.call_graph import draw_calls
from ptxkit.explore.draw.diagrams import GraphvizError
from ptxkit.explore.draw.flow_graph import draw_control_flow
from ptxkit.explore.interleaving import interleave_source
from ptxkit.explore.mix import InstructionMix, instruction_mix
from ptxkit.explore.search import Hit, find
from ptxkit.explore.selection import SelectionError, select_function, select_functions
from ptxkit.explore.summary import FunctionSummary, ModuleSummary, summarize

__all__ = [
    "Change",
    "Difference",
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
    "find",
    "instruction_mix",
    "interleave_source",
    "select_function",
    "select_functions",
    "summarize",
]
