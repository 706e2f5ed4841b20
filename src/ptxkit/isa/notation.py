"""Reads one instruction's entry in the table."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from ptxkit.isa.expressions import Expression
from ptxkit.isa.model import Clause, Field, Form, Let, Opcode, OperandSpec, Row, Slot, Table
from ptxkit.isa.operand_notation import read_operands
from ptxkit.isa.targets import Needs

_SLOT = re.compile(r"(\{?)(\.|::)(\w+)(?:\(([^()]*)\))?(\}?)")
_RULE = r"(?:when (.+?): |(\.[\w.:| ]+?) +)?(needs|refuse|warn|effect|rule) +(.+)"
_RANGE = r"<(\d+)\.\.(\d+)/(\d+)>"
_SEPARATORS = str.maketrans(",|{}", "    ")


class NotationError(Exception):
    """A mistake in the table itself."""


class Line(NamedTuple):
    """A line of the table, with the lines indented under it."""

    text: str
    children: list["Line"]


class Heading(NamedTuple):
    name: str
    summary: str
    effects: str
    family: str
    body: str


class Vocabulary(NamedTuple):
    """What the table declares outside its instructions."""

    fields: Mapping[str, Field]
    macros: Mapping[str, str]
    groups: Mapping[str, str]

    def expand(self, text: str) -> str:
        return re.sub(r"\$(\w+)", lambda found: self.expand(self.macros[found[1]]), text)


@cache
def read_values(text: str) -> tuple[str, ...]:
    """The values of `{.a, .b}` or `a|b`, with ranges such as `x<2..8/2>` spelled out."""
    values: list[str] = []
    for word in text.translate(_SEPARATORS).split():
        value = word.removeprefix(".")
        if found := "<" in value and re.search(_RANGE, value):
            first, last, step = map(int, found.groups())
            values += [value.replace(found[0], str(n)) for n in range(first, last + 1, step)]
        else:
            values.append(value)
    return tuple(values)


def read_opcode(heading: Heading, vocabulary: Vocabulary) -> Opcode:
    with _Blame(heading):
        lines = list(_outline(heading.body, vocabulary))
        shared = _Clauses([line for line in lines if not line.text.endswith(";")])
        forms = tuple(
            _read_form(heading, line, shared, vocabulary)
            for line in lines
            if line.text.endswith(";") and _start_of_slots(heading.name, line.text)
        )
    effects = frozenset(heading.effects.split(", ")) - {"pure"}
    joined = frozenset(shared.joined)
    return Opcode(heading.name, heading.summary, heading.family, effects, joined, forms)


class _Blame:
    """Names the entry in whatever goes wrong while it is read."""

    def __init__(self, heading: Heading) -> None:
        self.entry = f"{heading.family}.isa, {heading.name}"

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, fault: BaseException | None, __: object) -> None:
        if isinstance(fault, ValueError | LookupError | SyntaxError):
            raise NotationError(f"{self.entry}: {fault!r}") from fault


def _start_of_slots(opcode: str, syntax: str) -> int:
    """0 if the line is about another instruction that shares the body."""
    starts = (len(name) for name in (opcode, "op") if syntax.startswith(name))
    return next((start for start in starts if syntax[start] in ".:{ ;"), 0)


def _outline(body: str, vocabulary: Vocabulary) -> Iterator[Line]:
    """The outermost lines of a body, nested by indentation, with each `use` filled in."""
    outermost: list[Line] = []
    open_lines = [(0, outermost)]
    for text in vocabulary.expand(body).splitlines():
        indent = len(text) - len(text.lstrip())
        if indent == len(text):
            continue
        while open_lines[-1][0] >= indent:
            open_lines.pop()
        siblings = open_lines[-1][1]
        if text[indent:].startswith("use "):
            siblings += _outline(vocabulary.groups[text.split()[1]], vocabulary)
        else:
            siblings.append(Line(text.strip(), []))
            open_lines.append((indent, siblings[-1].children))
    return iter(outermost)


class _Clauses:
    """Everything but syntax lines, under an instruction or under one of its forms."""

    def __init__(self, lines: list[Line]) -> None:
        self.sets: dict[str, tuple[str, ...]] = {}
        self.joined: list[str] = []
        self._definitions: list[Line] = []
        self._rules: list[str] = []
        for line in lines:
            word, _, rest = line.text.partition(" ")
            if line.children and word != "table":
                raise ValueError(f"nothing may be indented under {line.text!r}")
            if word in ("table", "let"):
                self._definitions.append(line)
            elif word == "joined":
                self.joined += rest.split()
            elif word.startswith(".") and rest.lstrip().startswith("="):
                *names, values = line.text.split("=")
                self.sets |= {name.strip(" ."): read_values(values) for name in names}
            else:
                self._rules.append(line.text)

    @cached_property
    def definitions(self) -> tuple[Let | Table, ...]:
        return tuple(map(_read_definition, self._definitions))

    @cached_property
    def rules(self) -> tuple[Clause, ...]:
        return tuple(map(_read_rule, self._rules))


class _FormText:
    def __init__(self, heading: Heading, operands: str, shared: _Clauses, own: _Clauses) -> None:
        self._blame = _Blame(heading)
        self._operands = operands
        self._shared = shared
        self._own = own

    def operands(self) -> tuple[OperandSpec, ...]:
        with self._blame:
            return read_operands(self._operands)

    def has_own_definitions(self) -> bool:
        return bool(self._own._definitions)

    def definitions(self) -> tuple[Let | Table, ...]:
        with self._blame:
            return self._shared.definitions + self._own.definitions

    def rules(self) -> tuple[Clause, ...]:
        with self._blame:
            return self._shared.rules + self._own.rules


def _read_definition(line: Line) -> Let | Table:
    word, _, rest = line.text.partition(" ")
    if word == "table":
        return _read_table(rest, line.children)
    name, value = rest.split("=", 1)
    return Let(name.strip(), Expression(value.strip()))


def _read_rule(text: str) -> Clause:
    found = re.fullmatch(_RULE, text)
    if not found:
        raise ValueError(f"cannot read {text!r}")
    condition, modifiers, action, argument = found.groups()
    return Clause(
        action,
        argument.strip('"'),
        Needs.parse(argument) if action == "needs" else None,
        frozenset(f".{value}" for value in read_values(modifiers or "")),
        Expression(condition) if condition else None,
    )


def _read_table(heading: str, lines: list[Line]) -> Table:
    left, _, right = heading.partition("->")
    inputs = tuple(left.split())
    outputs = tuple(name for name in right.split() if name != "needs")
    width = len(inputs) + len(outputs)
    rows = []
    for line in lines:
        cells = re.sub(r" *([,|]) *", r"\1", line.text).split(maxsplit=width)
        if len(cells) < width:
            raise ValueError(f"too few cells in the row {line.text!r}")
        keys = tuple(map(_read_key, cells[: len(inputs)]))
        values = tuple(map(_read_cell, cells[len(inputs) : width]))
        rows.append(Row(keys, values, Needs.parse(cells[width]) if cells[width:] else None))
    return Table(inputs, outputs, tuple(rows))


def _read_key(cell: str) -> frozenset[object] | None:
    return None if cell == "*" else frozenset(map(_read_cell, read_values(cell)))


def _read_cell(cell: str) -> object:
    if cell in ("-", "yes"):
        return cell == "yes" or None
    return int(cell) if cell.isdigit() else cell.removeprefix(".")


def _read_form(heading: Heading, line: Line, shared: _Clauses, vocabulary: Vocabulary) -> Form:
    own, syntax = _Clauses(line.children), line.text
    position = _start_of_slots(heading.name, syntax)
    groups: list[list[Slot]] = []
    in_braces = False
    while found := _SLOT.match(syntax, position):
        opening, prefix, name, inline, closing = found.groups()
        field = vocabulary.fields[name]
        values = read_values(inline) if inline else own.sets.get(name) or shared.sets.get(name)
        if not (values or field.values):
            raise ValueError(f".{name} has no values in {syntax!r}")
        if not in_braces:
            groups.append([])
        in_braces |= bool(opening)
        groups[-1].append(Slot(field, _choices(prefix, values or field.values), in_braces))
        in_braces &= not closing
        position = found.end()
    return Form(heading.name, groups, _FormText(heading, syntax[position:-1], shared, own))


@cache
def _choices(prefix: str, values: tuple[str, ...]) -> dict[str, str]:
    return {prefix + value: value for value in values}
