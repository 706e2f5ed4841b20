"""Finds nonsense in a node that a user has built: what no text of PTX is parsed as.

The parser does not come here, and neither does a stored tree. So a node may be nonsense already,
and `replace` refuses only the faults that it would add.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

from ptxkit.nodes.base import N, Node
from ptxkit.nodes.blocks import BadStatement, Block, Label
from ptxkit.nodes.debug import (
    CodeBlock,
    Data,
    Dwarf,
    File,
    IntermediateLoc,
    Loc,
    Metadata,
    MetadataDomain,
    MetadataItem,
    MetadataSection,
    Section,
    SourceSection,
)
from ptxkit.nodes.declarations import Declaration, Parameter, Pointer, Variable
from ptxkit.nodes.directives import AddressSize, Alias, LineMarker, Pragma, Target, Version
from ptxkit.nodes.folding import FoldedLines
from ptxkit.nodes.functions import (
    BranchTargets,
    CallPrototype,
    CallTargets,
    Function,
    FunctionDirective,
)
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.module import Module
from ptxkit.nodes.operand_sense import PARTS, misplaced_parts
from ptxkit.nodes.statement import Statement, one_line

_Finder = Callable[[Any], Iterable[str]]

_ANYWHERE = (BadStatement, LineMarker)
_IN_BOTH = (Declaration, Function, Target, Pragma, Alias)
_IN_MODULES = (Version, AddressSize, File, Dwarf, Section, SourceSection, MetadataSection)
_IN_FUNCTIONS = (
    *(Instruction, Label, Block, Loc, IntermediateLoc),
    *(CallPrototype, CallTargets, BranchTargets),
)
_IN_SECTIONS: dict[type, tuple[type, ...]] = {
    Section: (Data, Label, FoldedLines),
    SourceSection: (CodeBlock,),
    MetadataSection: (Metadata, MetadataDomain),
}
# A text in which the parser would read such a node, at the `{}`.
_SETTINGS: dict[type, str] = {
    AddressSize: "{}",
    Target: "{}",
    Dwarf: "{}",
    LineMarker: "{}",
    Data: ".section .data {{ {} }}",
    CodeBlock: ".nv_intermediate_source_section {{ {} }}",
    Metadata: ".metadata_section {{ {} }}",
    MetadataItem: '.metadata_section {{ .metadata 0 {{"", {}}} }}',
    FunctionDirective: ".entry k() {} {{}}",
    Pointer: ".entry k(.param .u64 {} p) {{}}",
}

_is_restoring = ContextVar("is_restoring", default=False)


def restored(make: Callable[..., N], fields: Mapping[str, object]) -> N:
    """A node of a stored tree. Only its types are checked: what a release could build must open."""
    before = _is_restoring.set(True)
    try:
        return make(**fields)
    finally:
        _is_restoring.reset(before)


def refuse_nonsense(new: Node, old: Node | None = None, changed: Collection[str] = ()) -> None:
    """Raises ValueError. With `old`, only for a fault that the `changed` fields have brought."""
    if _is_restoring.get():
        return
    for field, find in _finders(type(new)):  # type: ignore[arg-type]  # mypy doubts that it hashes
        if (old is None or field is None or field in changed) and (faults := [*find(new)]):
            known = set(find(old)) if old else ()
            for fault in faults:
                if fault not in known:
                    raise ValueError(fault)


@cache
def _finders(cls: type[Node]) -> list[tuple[str | None, _Finder]]:
    """Each with the one field that it reads, where that may be long."""
    every: list[tuple[tuple[type, ...], str | None, _Finder]] = [
        ((Module,), None, _in_module),
        ((Block,), None, _in_block),
        ((Function,), "body", _in_function),
        (tuple(_IN_SECTIONS), "body", _in_section),
        (tuple(_SETTINGS), None, _unreadable),
        ((Variable,), None, _unreadable_specifiers),
        ((Variable, Pointer), None, _odd_alignment),
        ((Function, CallPrototype), None, _in_heading),
        ((Section,), None, _section_name),
        (tuple(PARTS), None, misplaced_parts),
    ]
    return [(field, find) for classes, field, find in every if issubclass(cls, classes)]


def _strangers(statements: Iterable[Statement], allowed: tuple[type, ...]) -> list[Statement]:
    """It looks at each class once, and not at each statement: a body may have a million."""
    classes = {cls for cls in set(map(type, statements)) if not issubclass(cls, allowed)}
    return [each for each in statements if type(each) in classes] if classes else []


def _cannot_stand(statements: Iterable[Statement], place: str) -> Iterator[str]:
    return (f"`{one_line(each)}` cannot stand {place}" for each in statements)


def _in_module(module: Module) -> Iterator[str]:
    strangers = _strangers(module.directives, (*_ANYWHERE, *_IN_BOTH, *_IN_MODULES))
    # Tolerant parsing leaves a block there after a heading that it could not read.
    built = (each for each in strangers if not (isinstance(each, Block) and each.span))
    return _cannot_stand(built, "at a module's top level")


def _in_block(block: Block) -> Iterator[str]:
    """It does not know whose body it will be."""
    allowed = sum(_IN_SECTIONS.values(), (*_ANYWHERE, *_IN_BOTH, *_IN_FUNCTIONS))
    return _cannot_stand(_strangers(block.statements, allowed), "in a block")


def _in_function(function: Function) -> Iterator[str]:
    pending = [function.body] if function.body else []
    while pending:
        for each in _strangers(pending.pop().statements, (Instruction, Label, Loc, *_ANYWHERE)):
            if isinstance(each, Block):
                pending.append(each)
            elif not isinstance(each, (*_IN_BOTH, *_IN_FUNCTIONS)) or _is_top_level_kind(each):
                yield from _cannot_stand([each], "inside a function")


def _is_top_level_kind(statement: Statement) -> bool:
    if isinstance(statement, Function):
        return statement.is_kernel or statement.body is not None
    return isinstance(statement, Declaration) and statement.variables[0].linkage is not None


def _in_section(section: Section | SourceSection | MetadataSection) -> Iterator[str]:
    allowed = (*_ANYWHERE, *_IN_SECTIONS[type(section)])
    return _cannot_stand(_strangers(section.body.statements, allowed), "in such a section")


def _in_heading(owner: Function | CallPrototype) -> Iterator[str]:
    is_kernel = isinstance(owner, Function) and owner.is_kernel
    if isinstance(owner, Function) and is_kernel and owner.attributes:
        yield "a kernel has no attributes"
    if not is_kernel and any(each.name == "pragma" for each in owner.directives):
        yield "only a kernel has a `.pragma` in its heading"


def _section_name(section: Section) -> Iterator[str]:
    if not section.name.startswith("."):
        yield f"a section's name starts with a dot, and {section.name!r} does not"


def _odd_alignment(owner: Variable | Pointer) -> Iterator[str]:
    if owner.align is not None and owner.align.bit_count() != 1:
        yield f"an alignment is a power of two, not {owner.align}"


def _unreadable(node: Node) -> tuple[str, ...]:
    text = node._spell() if isinstance(node, Statement) else str(node)
    return _syntax_errors(_SETTINGS[type(node)], text)


def _unreadable_specifiers(variable: Variable) -> tuple[str, ...]:
    setting = ".func f({} x);" if isinstance(variable, Parameter) else "{} x;"
    return _syntax_errors(setting, variable._specifiers())


@lru_cache(maxsize=1024)
def _syntax_errors(setting: str, text: str) -> tuple[str, ...]:
    """The parser knows which words and numbers a directive takes, so they are not listed here."""
    from ptxkit.syntax.parser import parse

    problems = parse(setting.format(text) + "\n", tolerant=True).diagnostics[:1]
    shown = " ".join(text.split())[:60]
    return tuple("; ".join([f"`{shown}` is not PTX: {e.message}", *e.notes]) for e in problems)
