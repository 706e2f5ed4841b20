"""Reads variables and parameters."""

from typing import NamedTuple

from ptxkit.core_enums import Linkage, Space, Type, Vec
from ptxkit.diagnostics import did_you_mean
from ptxkit.nodes.declarations import (
    Attribute,
    Declaration,
    Parameter,
    Pointer,
    Variable,
    spell_attributes,
    usual_qualifiers,
)
from ptxkit.nodes.literals import spell
from ptxkit.syntax.cursor import Cursor
from ptxkit.syntax.initializers import read_initializer
from ptxkit.syntax.shared_operands import SharedOperands


def _dotted(words: str) -> list[str]:
    return [f".{word}" for word in words.split()]


LINKAGES = {f".{linkage}": linkage for linkage in Linkage}
_SPACES = {word: Space(word[1:]) for word in _dotted("reg local shared global const param tex")}
_OPAQUE_TYPES = {word: Type(word[1:]) for word in _dotted("texref samplerref surfref")}
_TYPES = _OPAQUE_TYPES | {
    word: Type(word[1:])
    for word in _dotted("pred b8 b16 b32 b64 b128 u8 u16 u32 u64 s8 s16 s32 s64 f16 f16x2 f32 f64")
}
POINTEES = _dotted("global shared const local")
DECLARATION_STARTS = frozenset({*_SPACES, ".align", ".attribute"})


class _Specifiers(NamedTuple):
    space: Space
    type: Type
    vec: Vec | None
    align: int | None
    attributes: tuple[Attribute, ...]
    bank: int | None
    written: tuple[str, ...]


def read_declaration(cursor: Cursor, shared: SharedOperands | None) -> Declaration:
    start = cursor.start
    linkage = LINKAGES[cursor.advance()] if cursor.token in LINKAGES else None
    space, type, vec, align, attributes, bank, written = _specifiers(cursor)

    def declarator(cursor: Cursor) -> Variable:
        begin, name = cursor.start, cursor.name("the variable's name")
        count = initializer = None
        dims: tuple[int | None, ...] = ()
        if cursor.take("<"):
            count = cursor.integer("the number of variables")
            cursor.expect(">")
        else:
            dims = _dimensions(cursor)
            initializer = read_initializer(cursor, shared) if cursor.take("=") else None
        rest = (attributes, linkage, initializer, bank, written)
        return cursor.made(Variable, begin, name, space, type, vec, align, dims, count, *rest)

    variables = cursor.separated(declarator)
    cursor.semicolon()
    return cursor.made(Declaration, start, variables)


def read_parameter(cursor: Cursor) -> Parameter:
    start = cursor.start
    space, type, vec, align, attributes, bank, written = _specifiers(cursor)
    pointer = _pointer(cursor) if cursor.token in (".ptr", ".align") else None
    name = cursor.advance() if cursor.token == "_" else cursor.name("the parameter's name")
    dims = (_dimension(cursor, may_be_empty=True),) if cursor.token == "[" else ()
    rest = (attributes, None, None, bank, written, pointer)
    return cursor.made(Parameter, start, name, space, type, vec, align, dims, None, *rest)


def read_attributes(cursor: Cursor) -> tuple[Attribute, ...]:
    cursor.expect(".attribute")
    cursor.expect("(")
    attributes = cursor.separated(_attribute)
    cursor.expect(")", "`,` or `)`")
    return attributes


def _attribute(cursor: Cursor) -> Attribute:
    start = cursor.start
    if cursor.take(".managed"):
        return cursor.made(Attribute, start, "managed", ())
    cursor.expect(".unified", "`.managed` or `.unified`")
    cursor.expect("(")
    high = cursor.integer()
    cursor.expect(",", "`,` and the second half of the identifier")
    low = cursor.integer()
    cursor.expect(")")
    return cursor.made(Attribute, start, "unified", (high, low))


def _specifiers(cursor: Cursor) -> _Specifiers:
    """The state space, attributes and alignment, in any order, and then the type."""
    space = align = bank = None
    attributes: list[Attribute] = []
    written: list[str] = []
    while True:
        if cursor.token in _SPACES and space is None:
            space = _SPACES[cursor.advance()]
            if space is Space.CONST and cursor.take("["):
                bank = cursor.integer("the number of a constant bank")
                cursor.expect("]")
            written += usual_qualifiers(space, bank, (), None)
        elif cursor.take(".align"):
            align = cursor.integer("an alignment in bytes")
            written.append(f".align {spell(align)}")
        elif cursor.token == ".attribute":
            more = read_attributes(cursor)
            attributes += more
            written.append(spell_attributes(more))
        else:
            break
    if space is None:
        raise cursor.expected("a state space", *did_you_mean(cursor.token, _SPACES))
    vec = Vec(cursor.advance()[1:]) if cursor.token in (".v2", ".v4") else None
    if cursor.token not in _TYPES:
        raise cursor.expected("a type that a variable can have", *_type_advice(cursor.token))
    type = _TYPES[cursor.advance()]
    usual = usual_qualifiers(space, bank, tuple(attributes), align)
    unusual = () if tuple(written) == usual else tuple(written)
    return _Specifiers(space, type, vec, align, tuple(attributes), bank, unusual)


def _type_advice(token: str) -> tuple[str, ...]:
    if token in LINKAGES:
        return (f"`{token}` comes first in a declaration",)
    if token[1:] in set(Type):
        return (f"only instructions have the type `{token}`: declare a `.b` type of its width",)
    if token.startswith(".v") and token[2:].isdigit():
        return ("a vector variable is `.v2` or `.v4`",)
    return did_you_mean(token, [*_TYPES, ".align"]) if token.startswith(".") else ()


def _pointer(cursor: Cursor) -> Pointer:
    start, explicit = cursor.start, cursor.take(".ptr")
    space = _SPACES[cursor.advance()] if cursor.token in POINTEES else None
    opaque = _TYPES[cursor.advance()] if not space and cursor.token in _OPAQUE_TYPES else None
    align = cursor.integer("an alignment in bytes") if cursor.take(".align") else None
    return cursor.made(Pointer, start, space, align, opaque, explicit)


def _dimensions(cursor: Cursor) -> tuple[int | None, ...]:
    dims: list[int | None] = []
    while cursor.token == "[":
        dims.append(_dimension(cursor, may_be_empty=not dims))
    return tuple(dims)


def _dimension(cursor: Cursor, *, may_be_empty: bool) -> int | None:
    cursor.expect("[")
    size = None if may_be_empty and cursor.token == "]" else cursor.integer("the array's size")
    cursor.expect("]")
    return size
