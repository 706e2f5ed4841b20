"""Writes a call, with the `.param` variables that carry its arguments and results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import starmap

from ptxkit.analysis.layout import size_of
from ptxkit.builder.body import Body
from ptxkit.builder.emitting import Argument
from ptxkit.builder.inner_names import InnerNames
from ptxkit.builder.passing import Member, laid_out, members_of
from ptxkit.core_enums import Space, Type
from ptxkit.edit.moved_types import is_garbled_in_call, type_to_move
from ptxkit.nodes import Block, Declaration, Function, Name, Parameter, Statement, Variable
from ptxkit.syntax.written import spell_each


class CallSequence:
    """One call, as compilers write it: in a block, between its stores and its loads."""

    def __init__(self, body: Body, names: InnerNames, register: Callable[[Type], Name]) -> None:
        self._body, self._names, self._register = body, names, register
        self._slots: list[Variable] = []
        self._stores: list[tuple[str, str]] = []  # each a mnemonic and its operands
        self._loads: list[tuple[str, str]] = []
        self._results: list[Name] = []

    def write(
        self, callee: Function, members: list[Member] | None, arguments: Sequence[Argument]
    ) -> tuple[Name, ...]:
        """`members` are the values in the result, where more is known than the heading says."""
        texts = spell_each(arguments)
        passed, direct = [*texts], [*texts]
        for at, (formal, value) in enumerate(zip(callee.params, arguments, strict=False)):
            if formal.dims and isinstance(value, list | tuple):
                passed[at] = direct[at] = self._pass_structure(formal, value)
            elif formal.space is Space.PARAM and not (formal.dims or self._is_slot(texts[at])):
                passed[at] = self._slot_for(formal)
                self._store(passed[at], Member(formal.type, 0), value)
                direct[at] = passed[at] if formal.type.bits == 8 else texts[at]
            elif is_garbled_in_call(value, formal.type):
                passed[at] = direct[at] = self._register(formal.type).name
                move = f"mov.{type_to_move(formal.type, value)}"
                self._stores.append((move, f"{passed[at]}, {texts[at]}"))
        received = ", ".join([self._receive(formal, members) for formal in callee.returns])
        start = f"({received}), {callee.name}" if received else callee.name

        # `st` would cut a wide register short. Listed in the call itself, it is refused.
        self._body.instruction("call", f"{start}, ({', '.join(direct)})")
        steps = [*self._stores, ("call", f"{start}, ({', '.join(passed)})"), *self._loads]
        code: list[Statement] = [Declaration((each.replace(),)) for each in self._slots]
        code += starmap(self._body.instruction, steps)
        self._body.statements += [Block(code)] if self._slots else code
        return tuple(self._results)

    def _pass_structure(self, formal: Parameter, values: Sequence[object]) -> str:
        members = laid_out([self._type_of(each) for each in spell_each(values)])
        size = members[-1].end if members else 0
        if not all(formal.dims):
            formal = formal.replace(dims=[size or 1])
        elif size > (size_of(formal) or 0):
            raise ValueError(f"`{formal}` cannot hold these values, which take {size} bytes")
        slot = self._slot_for(formal)
        for member, value in zip(members, values, strict=True):
            self._store(slot, member, value)
        return slot

    def _store(self, slot: str, member: Member, value: object) -> None:
        operands = ", ".join([member.address(slot), *spell_each([value])])
        self._stores.append((f"st.param.{type_to_move(member.type, value)}", operands))

    def _is_slot(self, text: str) -> bool:
        own = self._names.declaration(text)
        return isinstance(own, Variable) and own.space is Space.PARAM

    def _receive(self, formal: Parameter, members: list[Member] | None) -> str:
        if formal.space is Space.REG:
            self._results.append(self._register(formal.type))
            return self._results[-1].name
        slot = self._slot_for(formal)
        for member in members or members_of(formal):
            self._results.append(result := self._register(member.type))
            operands = f"{result}, {member.address(slot)}"
            self._loads.append((f"ld.param.{type_to_move(member.type)}", operands))
        return slot

    def _slot_for(self, formal: Parameter) -> str:
        self._slots.append(self._names.call_slot(formal, len(self._slots)))
        return self._slots[-1].name

    def _type_of(self, text: str) -> Type:
        own = self._names.declaration(text)
        if not (isinstance(own, Variable) and own.space is Space.REG):
            raise ValueError(f"a member of a structure must be a register, and `{text}` is not")
        return self._names.bytes.get(text, own.type)
