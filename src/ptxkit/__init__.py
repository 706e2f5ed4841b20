"""Parse, check, explore and edit NVIDIA PTX.

`ptxkit.instructions` and `ptxkit.enums` have a class for each instruction and kind of modifier;
`ptxkit.analysis`, `ptxkit.edit` and `ptxkit.explore` work on a parsed module.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ptxkit.binary import Input, load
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
    from ptxkit.rules import Requirements, check, requires
    from ptxkit.serialization import from_json, to_json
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

__version__ = "0.1.0"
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
    "Pair",
    "Parameter",
    "Parenthesized",
    "ParseError",
    "Pointer",
    "Pragma",
    "Property",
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

if not TYPE_CHECKING:
    # A name's module is imported when the name is first used, so that commands start quickly.
    _SUBMODULES = ("analysis", "edit", "enums", "explore", "instructions", "nodes")
    _HOMES = {
        "binary": "Input load",
        "diagnostics": "Diagnostic ParseError Severity",
        "limits": "InputError",
        "rules": "check requires Requirements",
        "source": "Span",
        "syntax": "Token TokenKind tokenize format "
        "parse parse_file parse_instruction parse_operand",
        "serialization": "from_json to_json",
    }

    def __getattr__(name):
        if name in _SUBMODULES:
            return import_module(f"ptxkit.{name}")
        if name not in __all__:
            raise AttributeError(f"module 'ptxkit' has no attribute {name!r}")
        home = next((home for home, names in _HOMES.items() if name in names.split()), "nodes")
        globals()[name] = getattr(import_module(f"ptxkit.{home}"), name)
        return globals()[name]

    def __dir__():
        return [*__all__, *_SUBMODULES, "__version__"]
