"""Parse, check, explore and edit NVIDIA PTX.

`ptxkit.instructions` and `ptxkit.enums` have a class for each instruction and kind of modifier;
`ptxkit.analysis`, `ptxkit.edit` and `ptxkit.explore` work on a parsed module, and
`ptxkit.builder` makes a new one.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ptxkit.diagnostics import Diagnostic, ParseError, Severity
from ptxkit.limits import InputError
from ptxkit.nodes import (
    Address,
    AddressSize,
    Aggregate,
    Alias,
    Attribute,
    BadStatement,
    Binary,
    Block,
    BranchTargets,
    ByteMask,
    CallList,
    CallPrototype,
    CallTargets,
    Cast,
    CodeBlock,
    Conditional,
    Coordinates,
    Data,
    Declaration,
    Dwarf,
    Effects,
    Element,
    File,
    Function,
    FunctionDirective,
    GenericAddress,
    Guard,
    Immediate,
    Instruction,
    IntermediateLoc,
    Label,
    LabelRange,
    LineMarker,
    Loc,
    Metadata,
    MetadataDomain,
    MetadataItem,
    MetadataSection,
    Module,
    Name,
    Negated,
    Node,
    Offset,
    Operand,
    Pair,
    Parameter,
    Parenthesized,
    Pointer,
    Pragma,
    Property,
    Section,
    SectionName,
    Selector,
    Sink,
    SourceSection,
    SpecialRegister,
    Statement,
    String,
    Target,
    Unary,
    UnknownInstruction,
    Variable,
    Vector,
    Version,
    evaluate,
    walk,
)
from ptxkit.source import Span
from ptxkit.syntax import (
    Token,
    TokenKind,
    format,
    parse,
    parse_file,
    parse_instruction,
    parse_operand,
    tokenize,
)

if TYPE_CHECKING:
    from ptxkit.binary import Input, load
    from ptxkit.diagnostics import Fix, Related, TextEdit
    from ptxkit.lints.engine import lint
    from ptxkit.nodes.operand_uses import MemoryAccess, OperandType
    from ptxkit.rules import Reason, Requirements, check, requires
    from ptxkit.serialization import from_json, to_json

__version__ = "0.2.0"
__all__ = [
    "Address",
    "AddressSize",
    "Aggregate",
    "Alias",
    "Attribute",
    "BadStatement",
    "Binary",
    "Block",
    "BranchTargets",
    "ByteMask",
    "CallList",
    "CallPrototype",
    "CallTargets",
    "Cast",
    "CodeBlock",
    "Conditional",
    "Coordinates",
    "Data",
    "Declaration",
    "Diagnostic",
    "Dwarf",
    "Effects",
    "Element",
    "File",
    "Fix",
    "Function",
    "FunctionDirective",
    "GenericAddress",
    "Guard",
    "Immediate",
    "Input",
    "InputError",
    "Instruction",
    "IntermediateLoc",
    "Label",
    "LabelRange",
    "LineMarker",
    "Loc",
    "MemoryAccess",
    "Metadata",
    "MetadataDomain",
    "MetadataItem",
    "MetadataSection",
    "Module",
    "Name",
    "Negated",
    "Node",
    "Offset",
    "Operand",
    "OperandType",
    "Pair",
    "Parameter",
    "Parenthesized",
    "ParseError",
    "Pointer",
    "Pragma",
    "Property",
    "Reason",
    "Related",
    "Requirements",
    "Section",
    "SectionName",
    "Selector",
    "Severity",
    "Sink",
    "SourceSection",
    "Span",
    "SpecialRegister",
    "Statement",
    "String",
    "Target",
    "TextEdit",
    "Token",
    "TokenKind",
    "Unary",
    "UnknownInstruction",
    "Variable",
    "Vector",
    "Version",
    "check",
    "evaluate",
    "format",
    "from_json",
    "lint",
    "load",
    "parse",
    "parse_file",
    "parse_instruction",
    "parse_operand",
    "requires",
    "to_json",
    "tokenize",
    "walk",
]

# What parsing does not need is imported when it is first used, so that commands start quickly.
_LATER = {
    **dict.fromkeys(["Fix", "Related", "TextEdit"], "diagnostics"),
    "lint": "lints.engine",
    **dict.fromkeys(["MemoryAccess", "OperandType"], "nodes.operand_uses"),
    **dict.fromkeys(["Input", "load"], "binary"),
    **dict.fromkeys(["Reason", "Requirements", "check", "requires"], "rules"),
    **dict.fromkeys(["from_json", "to_json"], "serialization"),
    **{name: name for name in ("analysis", "builder", "edit", "enums", "explore")},
    **{name: name for name in ("instructions", "resources")},
}

if not TYPE_CHECKING:  # or mypy would take any name for granted

    def __getattr__(name):
        if name not in _LATER:
            raise AttributeError(f"module 'ptxkit' has no attribute {name!r}")
        home = import_module(f"ptxkit.{_LATER[name]}")
        return globals().setdefault(name, getattr(home, name) if name in __all__ else home)

    def __dir__():
        return sorted({*globals(), *_LATER})
