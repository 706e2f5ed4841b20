"""What a module means: symbols, control flow, liveness, calls, source lines and layout."""

from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.analysis.symbols import SymbolTable

__all__ = ["Symbol", "SymbolKind", "SymbolTable"]
