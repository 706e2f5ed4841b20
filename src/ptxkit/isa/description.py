"""An instruction's entry in the table, as text for people."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator

from ptxkit.isa.meaning.phrases import MEMORIES, read_access
from ptxkit.isa.model import Clause, Form, Let, Opcode, OperandSpec, Row, Table
from ptxkit.isa.operand_notation import OPTIONS

_WIDTH = 100
_DIRECTIONS = {
    "in": "read",
    "out": "written",
    "inout": "read and written",
    "load": "read from",
    "store": "written to",
    "update": "updated",
}
_ACTIONS = {"refuse": "is an error: ", "warn": "is a warning: "}


def describe(opcode: Opcode) -> str:
    """Each form with its modifiers, operands and requirements; then what all forms share."""
    details = [dict.fromkeys(_details(form)) for form in opcode.forms]
    shared = [each for each in details[0] if all(each in other for other in details)]
    shared = shared if len(details) > 1 else []
    lines = [f"{opcode.name}: {opcode.summary}"]
    lines += [f"Effects: {', '.join(opcode.effects)}"]
    for form, own in zip(opcode.forms, details, strict=True):
        lines += ["", form.text, *_indented(each for each in own if each not in shared)]
    lines += ["", "In every form:", *_indented(shared)] if shared else []
    return "\n".join(lines)


def _indented(details: Iterable[str]) -> Iterator[str]:
    for detail in details:
        if "\n" in detail:
            yield textwrap.indent(detail, "    ")
        else:
            yield textwrap.fill(
                detail,
                _WIDTH,
                initial_indent=" " * 4,
                subsequent_indent=" " * 8,
                break_on_hyphens=False,
            )


def _details(form: Form) -> Iterator[str]:
    for slot in form.slots:
        if len(slot.choices) > 1:
            yield f"{slot} = {{ {', '.join(slot.choices)} }}"
    variables = {name for each in form.definitions for name in each.defines}
    names = variables | {slot.field.name for slot in form.slots}
    for spec in form.operands:
        for leaf in spec.leaves():
            yield _operand(leaf, spec, names)
    for definition in form.definitions:
        if isinstance(definition, Let):
            yield f"{definition.name} = {definition.value.text}"
        else:
            yield _table(definition)
    yield from (_clause(clause) for clause in form.clauses if clause.action != "rule")
    yield from _effects(form)


def _operand(spec: OperandSpec, whole: OperandSpec, names: set[str]) -> str:
    facts = [_what(spec, names)]
    if spec.kind != "address" or spec.direction != "in":
        facts.append(_DIRECTIONS[spec.direction])
    for option, arguments in spec.options.items():
        text, joiner = OPTIONS[option]
        facts.append(f"{text} {joiner} {' or '.join(arguments)}" if arguments else text)
    if condition := spec.condition or whole.condition:
        facts.append(f"present exactly when {condition.text}")
    return f"{spec.name}: {', '.join(facts)}"


def _what(spec: OperandSpec, names: set[str]) -> str:
    if spec.kind == "list":
        return "a list in parentheses"
    if spec.kind == "address":
        if "names" in spec.options or spec.types == ("any",):
            return "an address"
        if spec.types == ("space",) and "space" not in names:
            return "a generic address"
        return f"an address in {' or '.join(f'.{each}' for each in spec.types)}"
    if spec.types == ("name",):
        return "a name"
    is_untyped = spec.types == ("any",) or (spec.types == ("type",) and "type" not in names)
    type = "of any type" if is_untyped else " or ".join(f".{each}" for each in spec.types)
    type += " or wider" if spec.wider else ""
    if spec.length == "vec":
        return f"{type}, a vector with .vec"
    return f"a vector of {spec.length} {type}" if spec.length else type


def _clause(clause: Clause) -> str:
    consequence = (
        f"{clause.action} {clause.needs}"
        if clause.needs
        else _ACTIONS[clause.action] + clause.argument
    )
    if clause.condition:
        return f"when {clause.condition.text}: {consequence.removeprefix('is an ')}"
    return f"{' or '.join(sorted(clause.modifiers))} {consequence}".strip()


def _effects(form: Form) -> Iterator[str]:
    """The `effect` and `access` lines of a form, in words, less those about operands it lacks."""
    present = {"*", *MEMORIES, *(leaf.name for leaf in form.leaves())}
    for clause in form.effects[1:]:
        text = clause.argument
        if clause.action == "access":
            subjects = [each for each in read_access(text)[0] if each in present]
            if not subjects:
                continue
            text = f"access to {', '.join(subjects).replace('*', 'any')}:{text.partition(':')[2]}"
        if clause.condition:
            text = f"when {clause.condition.text}: {text}"
        elif clause.modifiers:
            text = f"with {' or '.join(sorted(clause.modifiers))}: {text}"
        yield text


def _table(table: Table) -> str:
    needs = "needs" if any(row.needs for row in table.rows) else ""
    grid = [[*table.inputs, *table.outputs, needs], *map(_cells, table.rows)]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    rows = ("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in grid)
    return "\n    ".join(["the combinations that exist (- is absent, * is anything):", *rows])


def _cells(row: Row) -> list[str]:
    keys = ("|".join(sorted(map(_cell, key))) if key else "*" for key in row.keys)
    brief = (key if len(key) < _WIDTH / 2 else _ends(key) for key in keys)
    return [*brief, *map(_cell, row.values), str(row.needs or "")]


def _ends(key: str) -> str:
    values = sorted(key.split("|"), key=lambda value: (len(value), value))
    return f"{values[0]}|{values[1]}|...|{values[-1]}" if len(values) > 8 else key


def _cell(value: object) -> str:
    if value is None or value is True:
        return "yes" if value else "-"
    return f".{value}" if isinstance(value, str) else str(value)
