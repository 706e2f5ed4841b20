"""What a module means: its names, control flow, data flow, calls, source lines and layout."""

from typing import TYPE_CHECKING

from ptxkit.lazy import lazy_exports

if TYPE_CHECKING:
    from ptxkit.analysis.cache import Analyses, ModuleAnalyses
    from ptxkit.analysis.calls import Call, CallGraph
    from ptxkit.analysis.flow.blocks import BasicBlock
    from ptxkit.analysis.flow.control_flow import ControlFlowGraph
    from ptxkit.analysis.flow.dominators import Dominators
    from ptxkit.analysis.flow.loops import Loop
    from ptxkit.analysis.layout import ParameterLayout, alignment_of, parameter_layout, size_of
    from ptxkit.analysis.memory import StaticMemory, static_memory
    from ptxkit.analysis.registers.definitions import Reaching, ReachingDefinitions
    from ptxkit.analysis.registers.liveness import Liveness, LiveRegisters
    from ptxkit.analysis.scopes import Symbol, SymbolKind
    from ptxkit.analysis.source_lines import SourceLine, SourceLines
    from ptxkit.analysis.symbols import SymbolTable
    from ptxkit.analysis.threads.facts import ThreadAddresses, ThreadValues

__all__ = [
    "Analyses",
    "BasicBlock",
    "Call",
    "CallGraph",
    "ControlFlowGraph",
    "Dominators",
    "LiveRegisters",
    "Liveness",
    "Loop",
    "ModuleAnalyses",
    "ParameterLayout",
    "Reaching",
    "ReachingDefinitions",
    "SourceLine",
    "SourceLines",
    "StaticMemory",
    "Symbol",
    "SymbolKind",
    "SymbolTable",
    "ThreadAddresses",
    "ThreadValues",
    "alignment_of",
    "parameter_layout",
    "size_of",
    "static_memory",
]

# `check` needs little but the symbols, and starts sooner if the rest is imported on first use.
_HOMES = {
    "cache": ["Analyses", "ModuleAnalyses"],
    "calls": ["Call", "CallGraph"],
    "flow.blocks": ["BasicBlock"],
    "flow.control_flow": ["ControlFlowGraph"],
    "flow.dominators": ["Dominators"],
    "flow.loops": ["Loop"],
    "layout": ["ParameterLayout", "alignment_of", "parameter_layout", "size_of"],
    "memory": ["StaticMemory", "static_memory"],
    "registers.definitions": ["Reaching", "ReachingDefinitions"],
    "registers.liveness": ["LiveRegisters", "Liveness"],
    "scopes": ["Symbol", "SymbolKind"],
    "source_lines": ["SourceLine", "SourceLines"],
    "symbols": ["SymbolTable"],
    "threads.facts": ["ThreadAddresses", "ThreadValues"],
}

if not TYPE_CHECKING:  # or mypy would take any name for granted
    __getattr__, __dir__ = lazy_exports(__name__, _HOMES)
