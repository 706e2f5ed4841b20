"""The part of a function's builder that makes registers, labels, instructions and guards."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TypeAlias

from ptxkit.builder.body import Body
from ptxkit.builder.inner_names import InnerNames, RegisterRange
from ptxkit.builder.outer_names import OuterNames
from ptxkit.builder.results import BYTE_RESULTS, RESULT_TYPES, WIDENED, learn_result_type
from ptxkit.builder.shapes import PREDICATE
from ptxkit.core_enums import Space, Type
from ptxkit.nodes import Function, Name, Operand, Statement, Variable
from ptxkit.nodes.literals import DOT_WORD, NAME
from ptxkit.syntax.written import (
    plain_label,
    plain_name,
    spell_each,
    unguarded_parts,
    with_name,
    written,
)

Argument: TypeAlias = Operand | str | float | Sequence[Operand | str | float]

_INSTRUCTION = rf"\s*+(?:@(!?{NAME})\s++)?+([a-z]\w*+(?:{DOT_WORD})*+)([^;:/]*+)"
_is_instructions = re.compile(rf"(?:{_INSTRUCTION};)++\s*+|{_INSTRUCTION}", re.ASCII).fullmatch
_instructions_in = re.compile(_INSTRUCTION, re.ASCII).findall


class _Emitter:
    def __init__(self, heading: Function, outer: OuterNames, order: int) -> None:
        self._heading = heading  # without its parameters
        self._outer = outer
        self._names = InnerNames(heading, outer, order)
        self._body = Body(heading, outer, self._names)
        self._shape = self._names.shapes.__getitem__
        self._ranges: dict[str, RegisterRange] = {}  # by type

    def register(self, type: Type | str, name: str | None = None) -> Name:
        """A new register. `name` only makes the PTX easier to read, and need not be unique."""
        if name is None and type in self._ranges:
            return self._ranges[type].take()
        model = _register_of(type)
        self._body.verify_variable(model)
        if name is not None:
            return self._declare(model, self._names.fresh("%", name))
        self._ranges[type] = self._names.new_range(model)
        return self._ranges[type].take()

    def emit(self, code: Statement | str, *operands: Argument) -> None:
        """Adds an instruction's node, or PTX text, or a mnemonic with its operands."""
        if operands and isinstance(code, str):
            mnemonic, pieces = code, spell_each(operands)
            listed = ", ".join(pieces)
        elif isinstance(code, str):
            mnemonic, _, listed = code.removesuffix(";").partition(" ")
            pieces = listed.split(", ")
        elif not operands and (parts := unguarded_parts(code)):
            mnemonic, pieces = parts
            listed = ", ".join(pieces)
        else:
            return self._emit_text(_text_of(code, operands))
        body = self._body
        if listed and (form := body.sound.get((mnemonic, *map(self._shape, pieces)))):
            return body.statements.append(written(form, f"{body.guard}{mnemonic} {listed};"))
        return self._emit_text(f"{mnemonic} {listed};" if operands else str(code))

    def compute(self, mnemonic: str, *sources: Argument, name: str | None = None) -> Name:
        """Adds an instruction whose destination is a new register, and returns that."""
        type = RESULT_TYPES.get(mnemonic) or learn_result_type(mnemonic, sources)
        result = self.register(type, name)
        self.emit(mnemonic, result, *sources)
        if mnemonic in BYTE_RESULTS:
            self._names.bytes[result.name] = BYTE_RESULTS[mnemonic]
        return result

    @contextmanager
    def guard(self, condition: Operand | str) -> Iterator[None]:
        """Each instruction made inside has the guard `@condition`. Guards may be nested."""
        text, outer = self._condition(condition), self._body.guard
        if outer:
            with self._under(""):
                text = self.compute("and.pred", outer[1:-1], text).name
        with self._under(f"@{text} "):
            yield

    def label(self, name: str | None = None) -> Name:
        """A new label, which code may name before `place` puts it somewhere."""
        return self._names.new_label(name)

    def place(self, label: Name) -> None:
        """Puts a label before the next instruction."""
        is_placed = self._names.labels.get(str(label))
        if is_placed is not False:
            fault = "is already placed" if is_placed else "is not a label of this function"
            raise ValueError(f"`{label}` {fault}")
        self._names.labels[label.name] = True
        self._body.statements.append(plain_label(label.name))

    def _register_to_load(self, type: Type, name: str | None = None) -> Name:
        register = self.register(WIDENED.get(type, type), name)
        if type in WIDENED:
            self._names.bytes[register.name] = type
        return register

    def _declare(self, model: Variable, name: str) -> Name:
        self._names.declare(variable := with_name(model, name))
        self._names.at_entry.append(variable)
        return plain_name(name)

    def _emit_text(self, text: str) -> None:
        body = self._body
        if not _is_instructions(text):
            with self._branched_around():
                return body.add_text(text)
        start = len(body.statements)
        try:
            for guard, mnemonic, listed in _instructions_in(text):
                if guard:
                    with self.guard(guard):
                        body.statements.append(body.instruction(mnemonic, listed))
                else:
                    body.statements.append(body.instruction(mnemonic, listed))
        except ValueError:
            del body.statements[start:]
            raise

    def _condition(self, condition: Operand | str) -> str:
        """The text of a predicate register, or of its negation."""
        text = "".join(str(condition).split())
        if self._shape(text.removeprefix("!")) != PREDICATE:
            self._body.verify(f"@{text} ret;")
        return text

    @contextmanager
    def _under(self, guard: str) -> Iterator[None]:
        outer = self._body.guard
        self._body.set_guard(guard)
        try:
            yield
        finally:
            self._body.set_guard(outer)

    @contextmanager
    def _branched_around(self) -> Iterator[None]:
        """Obeys the guard for code that cannot have one, such as a call's parameter passing."""
        if not self._body.guard:
            yield
            return
        after, skip = self.label(), opposite(self._body.guard[1:-1])
        start = len(self._body.statements)
        with self._under(""):
            yield
        if len(self._body.statements) > start:
            with self._under(f"@{skip} "):
                self._body.statements.insert(start, self._body.instruction("bra", after.name))
            self.place(after)


@cache
def _register_of(type: Type | str) -> Variable:
    return Variable("%register", Space.REG, type)


def opposite(condition: str) -> str:
    return condition[1:] if condition[0] == "!" else f"!{condition}"


def _text_of(code: object, operands: tuple[Argument, ...]) -> str:
    if not isinstance(code, Statement):
        raise TypeError(f"emit() takes a statement or PTX text, not {code!r:.60}")
    if operands:
        raise TypeError("operands follow a mnemonic, not a node")
    return str(code)
