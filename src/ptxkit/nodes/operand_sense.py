"""Which operands PTX can spell in which places. See sense.py."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ptxkit.nodes.addresses import Address, Element, Offset
from ptxkit.nodes.base import Node
from ptxkit.nodes.declarations import Variable
from ptxkit.nodes.directives import Alias
from ptxkit.nodes.evaluation import CONSTANTS
from ptxkit.nodes.expressions import Binary, Cast, Conditional, Parenthesized, Unary
from ptxkit.nodes.functions import BranchTargets, CallTargets, LabelRange
from ptxkit.nodes.initializers import Aggregate, ByteMask, GenericAddress, Property
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.literals import is_single_precision
from ptxkit.nodes.operands import (
    CallList,
    Coordinates,
    Guard,
    Immediate,
    Name,
    Negated,
    Pair,
    SectionName,
    Selector,
    Sink,
    String,
    Vector,
)

_Test = Callable[[Any], bool]
_WITH_PARTS = (Address, Coordinates, Element, Negated, Pair, Vector)


def _is_whole_name(part: object) -> bool:
    """`%tid` is, and `%tid.x` is not."""
    return isinstance(part, Name) and not getattr(part, "component", None)


def _is_constant(part: object) -> bool:
    is_distance = isinstance(part, Binary) and isinstance(part.left, Name)  # between labels
    return isinstance(part, CONSTANTS) and not is_distance


def _is_term(part: object) -> bool:
    """A `0f` literal is part of an expression only in parentheses."""
    return _is_constant(part) and not (type(part) is Immediate and is_single_precision(part.text))


def _is_scalar(part: object) -> bool:
    return isinstance(part, Name | Selector | Sink) or _is_constant(part)


def _is_index(part: object) -> bool:
    return _is_scalar(part) or (isinstance(part, Offset) and isinstance(part.base, Name))


def _is_in_code(part: object) -> bool:
    return _is_index(part) or isinstance(part, _WITH_PARTS)


def _is_address_or_constant(part: object) -> bool:
    base = part.base if isinstance(part, Offset) else part
    return _is_whole_name(base) or isinstance(base, GenericAddress) or _is_constant(part)


def _is_initial_value(part: object) -> bool:
    return isinstance(part, Aggregate | ByteMask | String) or _is_address_or_constant(part)


def _either(test: _Test, *classes: type) -> _Test:
    return lambda part: isinstance(part, classes) or test(part)


PARTS: dict[type, dict[str, _Test]] = {
    Instruction: {"operands": _either(_is_in_code, CallList)},
    CallList: {"elements": _is_in_code},
    Vector: {"elements": _is_scalar},
    Coordinates: {"elements": _either(_is_scalar, Vector)},
    Pair: {"first": _either(_is_scalar, Vector), "second": _either(_is_whole_name, Sink)},
    Negated: {"operand": lambda part: isinstance(part, Name | Selector)},
    Guard: {"predicate": _is_whole_name},
    Address: {"base": _is_whole_name, "written_offset": _is_constant},
    Offset: {"base": _either(_is_whole_name, GenericAddress, SectionName)},
    Element: {"base": lambda part: type(part) is Name, "index": _is_index},
    Unary: {"operand": _is_term},
    Cast: {"operand": _is_term},
    Parenthesized: {"operand": _is_constant},
    Binary: dict.fromkeys(("left", "right"), lambda part: _is_term(part) or _is_whole_name(part)),
    Conditional: dict.fromkeys(("condition", "if_true", "if_false"), _is_term),
    Variable: {"initializer": _is_initial_value},
    Aggregate: {"elements": _either(_is_initial_value, Property)},
    GenericAddress: {"variable": _is_whole_name},
    ByteMask: {"mask": lambda m: isinstance(m.value, int), "operand": _is_address_or_constant},
    Property: {"value": _either(_is_constant, str)},
    Alias: dict.fromkeys(("alias", "aliasee"), _is_whole_name),
    CallTargets: {"targets": _is_whole_name},
    BranchTargets: {"targets": _either(_is_whole_name, LabelRange)},
}


def misplaced_parts(owner: Node) -> Iterator[str]:
    cls = next(each for each in type(owner).__mro__ if each in PARTS)
    for field, fits in PARTS[cls].items():
        value = owner._values[owner._fields.index(field)]
        for part in value if type(value) is tuple else () if value is None else (value,):
            if not fits(part):
                yield f"`{part}` cannot stand in {cls.__name__}.{field}"
    if isinstance(owner, Coordinates) and not _is_whole_name(owner.elements[0]):
        yield f"Coordinates start with a name, not with `{owner.elements[0]}`"
    if isinstance(owner, Pair) and owner.first == owner.second == Sink():
        yield "a Pair has one `_` at most"
