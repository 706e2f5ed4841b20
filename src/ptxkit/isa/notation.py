"""Reads one instruction's entry in the table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ptxkit.isa.expressions import Expression
from ptxkit.isa.model import Field, Form, Let, Opcode, Row, Rule, Slot, Table, spell_operands
from ptxkit.isa.operand_notation import read_operands
from ptxkit.isa.targets import Needs

_SLOT = re.compile(r"(\{?)(\.|::)(\w+)(?:\(([^()]*)\))?(\}?)")
_RULE = re.compile(r"(?:when (.+?): |(\.[\w.:| ]+?) +)?(needs|refuse|warn|effect|rule) +(.+)")
_RANGE = re.compile(r"<(\d+)\.\.(\d+)/(\d+)>")


class NotationError(Exception):
    """A mistake in the table itself."""


class Line(NamedTuple):
    """A line of the table, with the lines indented under it."""

    text: str
    children: list[Line]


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


def read_values(text: str) -> tuple[str, ...]:
    """The values of `{.a, .b}` or `a|b`, with ranges such as `x<2..8/2>` spelled out."""
    values: list[str] = []
    for word in re.findall(r"[^\s,|{}]+", text):
        value = word.removeprefix(".")
        if found := _RANGE.search(value):
            first, last, step = map(int, found.groups())
            values += [value.replace(found[0], str(n)) for n in range(first, last + 1, step)]
        else:
            values.append(value)
    return tuple(values)


def read_opcode(heading: Heading, vocabulary: Vocabulary) -> Opcode:
    try:
        lines = list(_outline(heading.body, vocabulary))
        shared = _Clauses([line for line in lines if not line.text.endswith(";")])
        forms = tuple(
            _read_form(heading.name, line, shared, vocabulary)
            for line in lines
            if line.text.endswith(";") and _is_about(heading.name, line.text)
        )
    except (ValueError, LookupError, SyntaxError) as fault:
        raise NotationError(f"{heading.family}.isa, {heading.name}: {fault!r}") from fault
    effects = frozenset(re.split(r", *", heading.effects)) - {"pure"}
    joined = frozenset(shared.joined)
    return Opcode(heading.name, heading.summary, heading.family, effects, joined, forms)


def _is_about(opcode: str, syntax: str) -> bool:
    return bool(re.match(rf"(?:op|{re.escape(opcode)})\b", syntax))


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
        self.definitions: list[Let | Table] = []
        self.rules: list[Rule] = []
        for line in lines:
            self._read(line)

    def _read(self, line: Line) -> None:
        word, _, rest = line.text.partition(" ")
        if word == "table":
            self.definitions.append(_read_table(rest, line.children))
        elif line.children:
            raise ValueError(f"nothing may be indented under {line.text!r}")
        elif word == "let":
            name, value = rest.split("=", 1)
            self.definitions.append(Let(name.strip(), Expression(value.strip())))
        elif word == "joined":
            self.joined += rest.split()
        elif word.startswith(".") and rest.lstrip().startswith("="):
            *names, values = line.text.split("=")
            self.sets |= {name.strip(" ."): read_values(values) for name in names}
        else:
            self.rules.append(_read_rule(line.text))


def _read_rule(text: str) -> Rule:
    found = _RULE.fullmatch(text)
    if not found:
        raise ValueError(f"cannot read {text!r}")
    condition, modifiers, action, argument = found.groups()
    return Rule(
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


def _read_form(opcode: str, line: Line, shared: _Clauses, vocabulary: Vocabulary) -> Form:
    own = _Clauses(line.children)
    syntax = line.text.removesuffix(";")
    position = len(opcode) if syntax.startswith(opcode) else len("op")
    text, slots, together = opcode, [], []
    group: list[str] | None = None
    while found := _SLOT.match(syntax, position):
        opening, prefix, name, inline, closing = found.groups()
        field = vocabulary.fields[name]
        values = read_values(inline or "") or own.sets.get(name) or shared.sets.get(name)
        choices = {prefix + value: value for value in values or field.values}
        if not choices:
            raise ValueError(f".{name} has no values in {syntax!r}")
        group = [] if opening else group
        slots.append(Slot(field, choices, optional=group is not None))
        text += f"{opening}{slots[-1]}{closing}"
        if group is not None:
            group.append(name)
            together += [tuple(group)] if closing and len(group) > 1 else []
        group = None if closing else group
        position = found.end()
    operands = read_operands(syntax[position:])
    return Form(
        f"{text} {spell_operands(operands)}".rstrip() + ";",
        tuple(slots),
        tuple(together),
        operands,
        (*shared.definitions, *own.definitions),
        (*shared.rules, *own.rules),
    )
