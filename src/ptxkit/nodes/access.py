"""How the rest of ptxkit reads what nodes store. Only `nodes/` and the parser look inside them.

`inst.operands` makes each operand afresh, with its span. A loop over a whole module has no use for
spans, and reads the *bare* operands instead: one object for each distinct piece of text.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate
from operator import attrgetter
from typing import Any, cast

from ptxkit.diagnostics import Diagnostic
from ptxkit.isa.matching import FormMatch
from ptxkit.nodes.base import Node
from ptxkit.nodes.dataflow import names_in
from ptxkit.nodes.debug import Data, Section
from ptxkit.nodes.declarations import Variable
from ptxkit.nodes.folding import FoldedLines
from ptxkit.nodes.initializers import Aggregate
from ptxkit.nodes.instruction import IN_SOURCE, Instruction
from ptxkit.nodes.module import Module
from ptxkit.nodes.operands import Guard, Name, Operand, part_of
from ptxkit.nodes.printing import Printer, newline_of
from ptxkit.nodes.statement import S, Statement
from ptxkit.source import Span, source_of

match_of: Callable[[Instruction], FormMatch | None] = attrgetter("_match")
"""The form that an instruction fits, filled in; None for an `UnknownInstruction`."""

text_as_parsed: Callable[[Statement], str | None] = attrgetter("_text")
"""A statement's own text, without its body; None once it is built or edited."""


def spell_out(statement: Statement) -> str:
    """A statement as printed from its fields, without its body or comments."""
    return statement._spell()


def texts_of(instructions: Iterable[Any]) -> list[str]:
    """Each one's text as parsed, or else as spelled out. It is quicker than one at a time."""
    return [
        each._source.text[(start := each._start) : start + each._length]
        if each._written is IN_SOURCE
        else each._written or each._spell()
        for each in instructions
    ]


def spell_specifiers(variable: Variable) -> str:
    """All that stands before a variable's name, as in `.shared .align 4 .b8`."""
    return variable._specifiers()


def fields_of(node: Node) -> Iterable[tuple[str, object]]:
    """The name and value of each field, in the constructor's order."""
    return zip(node._fields, node._placed_values(), strict=True)


def field_types(cls: type[Node]) -> Mapping[str, object]:
    """The annotation of each field."""
    return cls._field_types()


def field_defaults(cls: type[Node]) -> Mapping[str, object]:
    return cls._defaults


# These three are called for every instruction, so they go round the property `_values` if they can.
def bare_guard(inst: Instruction) -> Guard | None:
    values = inst._decoded
    guard: Guard | None = (values if type(values) is tuple else inst._values)[0]
    return guard


def bare_operands(inst: Instruction) -> tuple[Operand, ...]:
    values = inst._decoded
    operands: tuple[Operand, ...] = (values if type(values) is tuple else inst._values)[3]
    return operands


def bare_operand(inst: Instruction, name: str) -> Operand | None:
    """The operand that has this name in the instruction table, if it is written."""
    if not (place := inst._match and inst._match.places.get(name)):
        return None
    values = inst._decoded
    operand: Operand = (values if type(values) is tuple else inst._values)[3][place.operand]
    return operand if place.part is None else part_of(operand, place.part)


def bare_elements(holder: Aggregate | Data) -> tuple[Operand, ...]:
    """The values of an initialiser's list, or of a line of debug data."""
    return cast(tuple[Operand, ...], holder._values[-1])


def bare_names(node: Node) -> list[Name]:
    """The names among a node's operands, from left to right."""
    return names_in(node._values)


def notable_statements(section: Section) -> list[Statement]:
    """Its labels, and all else but some plain data (see folding.py). It unfolds nothing."""
    return [each for each in section._values[1] if type(each) is not FoldedLines]


def names_in_data(section: Section) -> set[str]:
    """The names that its lines of data mention. It unfolds nothing."""
    names = {name.name for each in notable_statements(section) for name in bare_names(each)}
    runs = (each.names() for each in section._values[1] if type(each) is FoldedLines)
    return names.union(*runs) - {""}


def content_id(node: Node) -> int:
    """Two living nodes with one id have equal fields. Equal texts are mostly parsed so."""
    return id(node._values)


def structure_of(node: Node) -> tuple[object, ...]:
    """What `same_as` compares: the fields, less those that only record a spelling."""
    return node._key()


def is_as_parsed(module: Module) -> bool:
    """Whether it is the parser's own result, so that all its spans count in the text it prints."""
    return getattr(module, "_is_as_parsed", False)


def print_with_offsets(module: Module) -> tuple[str, list[tuple[int, Statement]]]:
    """`str(module)`, and where each statement but a block starts in it, in order."""
    marks: list[tuple[int, Statement]] = []

    class Marking(Printer):
        takes_folded_lines = False

        def text(self, statement: Any) -> None:
            marks.append((len(self.parts), statement))
            super().text(statement)

    printer = Marking(keep_spacing=True, newline=newline_of(module))
    text = module._opening + module._print(printer)
    offsets = [*accumulate(map(len, printer.parts), initial=len(module._opening))]
    return text, [(offsets[part], statement) for part, statement in marks]


def has_byte_order_mark(module: Module) -> bool:
    return bool(module._opening)


def ends_with_nul(module: Module) -> bool:
    return isinstance(module._closing, str) and "\0" in module._closing


def with_text(statement: S, text: str | None) -> S:
    """A copy that prints as `text`, which must spell its fields; None prints it from them."""
    copy = statement._copy()
    copy._text, copy._inside = text, ()
    return copy


def attach_span(built: Node, span: Span) -> None:
    """Changes a node in place, so only for one that was just built."""
    built._source, built._start, built._end = source_of(span), span.start, span.end


def attach_diagnostics(built: Module, diagnostics: Iterable[Diagnostic]) -> None:
    """Changes a module in place, so only for one that was just built."""
    built._diagnostics = tuple(diagnostics)
