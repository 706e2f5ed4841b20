"""What a module means: symbols, control flow, liveness, calls, source lines and layout."""

from ptxkit.analysis.basic_blocks import BasicBlock
from ptxkit.analysis.calls import Call, CallGraph
from ptxkit.analysis.control_flow import ControlFlowGraph
from ptxkit.analysis.dominators import Dominators
from ptxkit.analysis.layout import ParameterLayout, alignment_of, parameter_layout, size_of
from ptxkit.analysis.liveness import Liveness, LiveRegisters
from ptxkit.analysis.loops import Loop
from ptxkit.analysis.memory import StaticMemory, static_memory
from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.analysis.source_lines import SourceLine, SourceLines
from ptxkit.analysis.symbols import SymbolTable

__all__ = [
    "BasicBlock",
    "Call",
    "CallGraph",
    "ControlFlowGraph",
    "Dominators",
    "LiveRegisters",
    "Liveness",
    "Loop",
    "ParameterLayout",
    "SourceLine",
    "SourceLines",
    "StaticMemory",
    "Symbol",
    "SymbolKind",
    "SymbolTable",
    "alignment_of",
    "parameter_layout",
    "size_of",
    "static_memory",
]
