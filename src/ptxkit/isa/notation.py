"""Reads one instruction's entry in the table. A slip raises `NotationError`, with its line."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import NamedTuple

from ptxkit.isa.expressions import Expression
from ptxkit.isa.model import Clause, Field, Form, Let, Opcode, OperandSpec, Origin, Row, Slot, Table
from ptxkit.isa.operand_notation import read_operands
from ptxkit.isa.targets import Needs

_SLOT = re.compile(r"(\{?)(\.|::)(\w+)(?:\(([^()]*)\))?(\}?)")
_ACTIONS = ("needs", "since", "refuse", "warn", "rule", "effect", "access")
_CLAUSE = rf"(?:when (.+?): |(\.[\w.:| ]+?) +)?({'|'.join(_ACTIONS)}) +(.+)"
_RANGE = r"<(\d+)\.\.(\d+)/(\d+)>"
_SEPARATORS = str.maketrans(",|{}", "    ")


class Passage:
    """The indented lines of an instruction or a group, not yet read."""

    def __init__(self, text: str, origin: Origin) -> None:
        self.text = text
        self.origin = origin


class Heading:
    body: Passage
    sharing: tuple[str, ...]  # the names of all the instructions with that body

    def __init__(self, name: str, summary: str, effects: str, family: str, origin: Origin) -> None:
        self.name = name
        self.summary = summary
        self.effects = effects
        self.family = family
        self.origin = origin


class Line:
    """A line of the table, with the lines indented under it."""

    def __init__(self, text: str, path: str, number: int) -> None:
        self.text = text
        self.children: list[Line] = []
        self._place = path, number

    @property
    def origin(self) -> Origin:
        return Origin(*self._place)


class Vocabulary(NamedTuple):
    """What the table declares outside its instructions."""

    fields: Mapping[str, Field]
    macros: Mapping[str, str]
    groups: Mapping[str, Passage]

    def field(self, name: str, line: Line) -> Field:
        if name not in self.fields:
            raise line.origin.error(f"no `field` or `flag` is called `{name}`")
        return self.fields[name]


class Blame:
    """Turns what goes wrong while a line is read into an error at that line."""

    def __init__(self, origin: Origin) -> None:
        self._origin = origin

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, fault: BaseException | None, __: object) -> None:
        if isinstance(fault, ValueError | SyntaxError):
            raise self._origin.error(fault.args[0]) from None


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
    lines = _outline(heading.body, vocabulary)
    shared = _Clauses([line for line in lines if not line.text.endswith(";")], vocabulary)
    forms = []
    for line in [line for line in lines if line.text.endswith(";")]:
        name = _opcode_in(line, heading)
        if name in ("op", heading.name):
            forms.append(_read_form(heading, line, len(name), shared, vocabulary))
    if not forms:
        raise heading.origin.error(f"`{heading.name}` has no syntax line")
    effects, joined = tuple(heading.effects.split(", ")), frozenset(shared.joined)
    return Opcode(heading.name, heading.summary, heading.family, effects, joined, tuple(forms))


def _opcode_in(syntax: Line, heading: Heading) -> str:
    """Which of the instructions that share a body a syntax line is for; `op` is all of them."""
    for name in (*heading.sharing, "op"):
        if syntax.text.startswith(name) and syntax.text[len(name)] in ".:{ ;":
            return name
    names = " or ".join(f"`{name}`" for name in (*heading.sharing, "op"))
    raise syntax.origin.error(f"a line that ends in `;` is a syntax line, and starts with {names}")


def _outline(body: Passage, vocabulary: Vocabulary, within: tuple[str, ...] = ()) -> list[Line]:
    """The outermost lines of a body, nested by indentation, with macros and groups filled in."""
    outermost: list[Line] = []
    open_lines = [(0, outermost)]
    path, first = body.origin
    for number, written in enumerate(body.text.split("\n"), first):
        if not (text := written.strip()):
            continue
        indent = written.index(text)
        while open_lines[-1][0] >= indent:
            open_lines.pop()
        siblings, line = open_lines[-1][1], Line(text, path, number)
        if text.startswith("use "):
            name = text.removeprefix("use ")
            if name not in vocabulary.groups or name in within:
                problem = "uses itself" if name in within else "is not declared"
                raise line.origin.error(f"the group `{name}` {problem}")
            siblings += _outline(vocabulary.groups[name], vocabulary, (*within, name))
        else:
            line.text = _expand(text, line, vocabulary.macros) if "$" in text else text
            siblings.append(line)
            open_lines.append((indent, line.children))
    return outermost


def _expand(text: str, line: Line, macros: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    def value(found: re.Match[str]) -> str:
        name = found[1]
        if name not in macros or name in within:
            problem = "stands for itself" if name in within else "has no `define`"
            raise line.origin.error(f"`${name}` {problem}")
        return _expand(macros[name], line, macros, (*within, name))

    return re.sub(r"\$(\w+)", value, text) if "$" in text else text


class _Clauses:
    """Everything but syntax lines, under an instruction or under one of its forms."""

    def __init__(self, lines: list[Line], vocabulary: Vocabulary) -> None:
        self.sets: dict[str, tuple[str, ...]] = {}
        self.joined: list[str] = []
        self.definition_lines: list[Line] = []
        self._clause_lines: list[Line] = []
        self._effect_lines: list[Line] = []
        for line in lines:
            word, _, rest = line.text.partition(" ")
            if word in ("table", "let"):
                self.definition_lines.append(line)
            elif word == "joined":
                self.joined += rest.split()
            elif word.startswith(".") and rest.lstrip().startswith("="):
                *names, values = line.text.split("=")
                for name in names:
                    self.sets[vocabulary.field(name.strip(" ."), line).name] = read_values(values)
            elif word.startswith(".") or word == "when" or word in _ACTIONS:
                unquoted = " " + line.text.partition(' "')[0]
                is_effect = " effect " in unquoted or " access " in unquoted
                (self._effect_lines if is_effect else self._clause_lines).append(line)
            elif line.text.endswith(";"):
                raise line.origin.error("a syntax line cannot be indented under another")
            else:
                raise line.origin.error(f"cannot read `{word}`: if it is a syntax line, add a `;`")
            if line.children and word != "table":
                raise line.children[0].origin.error(f"nothing may be indented under `{word}`")

    @cached_property
    def definitions(self) -> tuple[Let | Table, ...]:
        return tuple(map(_read_definition, self.definition_lines))

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple(map(_read_clause, self._clause_lines))

    @cached_property
    def effects(self) -> tuple[Clause, ...]:
        return tuple(map(_read_clause, self._effect_lines))


class _FormText:
    def __init__(
        self, heading: Heading, origin: Origin, operands: str, shared: _Clauses, own: _Clauses
    ) -> None:
        self.origin = origin
        self._heading = heading
        self._operands = operands
        self._shared = shared
        self._own = own

    def operands(self) -> tuple[OperandSpec, ...]:
        with Blame(self.origin):
            return read_operands(self._operands)

    def has_own_definitions(self) -> bool:
        return bool(self._own.definition_lines)

    def definitions(self) -> tuple[Let | Table, ...]:
        return self._shared.definitions + self._own.definitions

    def clauses(self) -> tuple[Clause, ...]:
        return self._shared.clauses + self._own.clauses

    def effects(self) -> tuple[Clause, ...]:
        always = Clause("effect", self._heading.effects, self._heading.origin)
        return (always, *self._shared.effects, *self._own.effects)


def _read_definition(line: Line) -> Let | Table:
    word, _, rest = line.text.partition(" ")
    if word == "table":
        return _read_table(rest, line)
    name, equals, value = rest.partition("=")
    if not equals:
        raise line.origin.error("a variable reads `let NAME = EXPRESSION`")
    return Let(name.strip(), Expression(value.strip()), line.origin)


def _read_clause(line: Line) -> Clause:
    origin = line.origin
    if not (found := re.fullmatch(_CLAUSE, line.text)):
        raise origin.error(f"cannot read `{line.text}`: expected one of {', '.join(_ACTIONS)}")
    condition, modifiers, action, argument = found.groups()
    return Clause(
        action,
        argument.strip('"'),
        origin,
        _read_needs(argument, origin) if action in ("needs", "since") else None,
        frozenset(f".{value}" for value in read_values(modifiers or "")),
        Expression(condition) if condition else None,
    )


def _read_needs(text: str, origin: Origin) -> Needs:
    with Blame(origin):
        return Needs.parse(text)


def _read_table(heading: str, table: Line) -> Table:
    left, _, right = heading.partition("->")
    inputs = tuple(left.split())
    outputs = tuple(name for name in right.split() if name != "needs")
    width = len(inputs) + len(outputs)
    rows = []
    for line in table.children:
        cells, origin = re.sub(r" *([,|]) *", r"\1", line.text).split(maxsplit=width), line.origin
        if len(cells) < width:
            raise origin.error(f"this row has {len(cells)} cells, and its table {width} columns")
        keys = tuple(map(_read_key, cells[: len(inputs)]))
        values = tuple(map(_read_cell, cells[len(inputs) : width]))
        needs = _read_needs(cells[width], origin) if cells[width:] else None
        rows.append(Row(keys, values, needs, origin))
    return Table(inputs, outputs, tuple(rows), table.origin)


def _read_key(cell: str) -> frozenset[object] | None:
    return None if cell == "*" else frozenset(map(_read_cell, read_values(cell)))


def _read_cell(cell: str) -> object:
    if cell in ("-", "yes"):
        return cell == "yes" or None
    return int(cell) if cell.isdigit() else cell.removeprefix(".")


def _read_form(
    heading: Heading, line: Line, position: int, shared: _Clauses, vocabulary: Vocabulary
) -> Form:
    """`position` is where the modifiers start."""
    own, syntax = _Clauses(line.children, vocabulary), line.text
    groups: list[list[Slot]] = []
    in_braces = False
    while found := _SLOT.match(syntax, position):
        opening, prefix, name, inline, closing = found.groups()
        field = vocabulary.field(name, line)
        values = read_values(inline) if inline else own.sets.get(name) or shared.sets.get(name)
        if not (values or field.values):
            raise line.origin.error(f"`.{name}` has no values here")
        if not in_braces:
            groups.append([])
        in_braces |= bool(opening)
        groups[-1].append(Slot(field, _choices(prefix, values or field.values), in_braces))
        in_braces &= not closing
        position = found.end()
    if in_braces or syntax[position] not in " ;":
        raise line.origin.error(f"cannot read the modifiers from `{syntax[position:]}` on")
    rest = _FormText(heading, line.origin, syntax[position:-1], shared, own)
    return Form(heading.name, groups, rest)


@cache
def _choices(prefix: str, values: tuple[str, ...]) -> dict[str, str]:
    return {prefix + value: value for value in values}
