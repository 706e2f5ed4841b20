"""Answers about a module: what is in it, where, and what changed."""

from ptxkit.explore.call_drawing import draw_calls
from ptxkit.explore.comparison import Change, Difference, diff
from ptxkit.explore.demangling import demangle
from ptxkit.explore.diagrams import GraphvizError
from ptxkit.explore.flow_drawing import draw_control_flow
from ptxkit.explore.mix import InstructionMix, instruction_mix
from ptxkit.explore.names import SelectionError, select_function, select_functions
from ptxkit.explore.search import Hit, find
from ptxkit.explore.sources import interleave_source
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
