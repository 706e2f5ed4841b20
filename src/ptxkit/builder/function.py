"""Builds one kernel or function."""

from __future__ import annotations

from ptxkit.builder.calling import CallSequence
from ptxkit.builder.control_flow import _ControlFlow
from ptxkit.builder.emitting import Argument
from ptxkit.builder.outer_names import OuterNames
from ptxkit.builder.passing import RESULT, Member
from ptxkit.builder.results import WIDENED
from ptxkit.core_enums import Space, Type
from ptxkit.diagnostics import counted
from ptxkit.edit.moved_types import type_to_move
from ptxkit.isa.types import OPAQUE_TYPES
from ptxkit.nodes import Block, Function, Name, Operand, Parameter, Statement, Variable
from ptxkit.nodes.trivia import with_statements
from ptxkit.syntax.written import plain_name, spell_each


class FunctionBuilder(_ControlFlow):
    """A kernel or function of a `ModuleBuilder`. Each method adds code at the end of its body."""

    def __init__(
        self, heading: Function, members: list[Member], outer: OuterNames, order: int
    ) -> None:
        super().__init__(heading, outer, order)
        self._members = members  # of the result
        self._parameters: list[Parameter] = []
        self._parameter_loads: list[Statement] = []

    @property
    def name(self) -> str:
        return self._heading.name

    def parameter(
        self,
        type: Type | str,
        name: str | None = None,
        *,
        length: int | None = None,
        align: int | None = None,
    ) -> Name:
        """Adds a last parameter, and returns a register that holds its value from the start.

        With a `length` it is an array, such as a structure's bytes, and its own name is returned.
        """
        if self.name in self._outer.used:
            raise ValueError(f"`{self.name}` is already called: ask for its parameters first")
        hint = name or f"param{len(self._parameters)}"
        own = self._names.fresh("$", hint, is_value=length is not None or type in OPAQUE_TYPES)
        dims = () if length is None else (length,)
        parameter = Parameter(own, Space.PARAM, type, align=align, dims=dims)
        # Only an array is likely to take the whole list past its limit.
        self._body.verify_parameters([*self._parameters, parameter] if dims else [parameter])
        self._parameters.append(parameter)
        self._names.declare(parameter)
        if dims or parameter.type.kind == "opaque":
            return plain_name(own)
        value = self._register_to_load(parameter.type, name)
        self._at_entry(f"ld.param.{type_to_move(parameter.type)}", f"{value}, [{own}]")
        return value

    def pointer(self, name: str | None = None) -> Name:
        """Adds a parameter that points to global memory, and returns its global address."""
        type = f"u{self._outer.address_size}"
        address = self.parameter(type, name)
        self._at_entry(f"cvta.to.global.{type}", f"{address}, {address}")
        return address

    def variable(
        self,
        space: Space | str,
        type: Type | str,
        *dims: int,
        name: str | None = None,
        align: int | None = None,
    ) -> Name:
        """A new variable of this function: `variable("shared", "f32", 16, 16)` is an array."""
        model = Variable("$variable", space, type, align=align, dims=dims)
        self._body.verify_variable(model)
        return self._declare(model, self._names.fresh("$", name or space))

    def call(
        self, callee: FunctionBuilder | Function | str, *arguments: Argument
    ) -> tuple[Name, ...]:
        """Calls a function, and returns its results in new registers.

        A `Function` from another module is declared `.extern` for you. The argument for a structure
        is a list of registers.
        """
        if isinstance(callee, FunctionBuilder) and callee._outer is not self._outer:
            callee = callee._whole_heading()
        name = callee if isinstance(callee, str) else callee.name
        if isinstance(callee, Function) and name not in self._outer:
            self._outer.add_extern(callee)
        heading = self._outer.declaration(name)
        if not isinstance(heading, Function):
            raise ValueError(f"the module has no function `{name}`")
        members = self._outer.unfinished[name].members if name in self._outer.unfinished else None
        with self._branched_around():
            sequence = CallSequence(self._body, self._names, self._register_to_load)
            return sequence.write(heading, members, arguments)

    def return_(self, *values: Operand | str | float) -> None:
        """Returns, with one value for each type in the function's `returns`."""
        if len(values) != len(self._members):
            wanted = counted(len(self._members), "value")
            raise ValueError(f"`{self.name}` returns {wanted}, not {len(values)}")
        if not values:
            return self.emit("ret")
        stores = []
        for member, value, text in zip(self._members, values, spell_each(values), strict=True):
            own = self._names.declaration(text)
            widest = WIDENED.get(member.type, member.type)
            if isinstance(own, Variable) and own.type.bits > widest.bits:
                # `st` takes a wider register, and would cut it short without a word.
                raise ValueError(f"`{self.name}` returns `.{member.type}`, not `.{own.type}`")
            type = type_to_move(member.type, value)
            stores.append(f"st.param.{type} {member.address(RESULT)}, {text};")
        with self._branched_around():
            return self.emit(" ".join([*stores, "ret;"]))

    def _at_entry(self, mnemonic: str, listed: str) -> None:
        with self._under(""):
            self._parameter_loads.append(self._body.instruction(mnemonic, listed))

    def _whole_heading(self) -> Function:
        return self._heading.replace(params=self._parameters)

    def _finished(self) -> Function:
        for label, is_placed in self._names.labels.items():
            if not is_placed and self._names.is_used(label):
                raise ValueError(f"`{self.name}` names the label `{label}`, and never places it")
        ending = []
        if self._body.can_go_on():
            if self._members:
                raise ValueError(f"`{self.name}` has a result, and can end without a return_()")
            with self._under(""):
                ending.append(self._body.instruction("ret", ""))
        code, last_comments = self._body.with_comments(*ending)
        statements = [*self._names.declarations(), *self._parameter_loads, *code]
        body = with_statements(Block(), statements, last_comments)
        return self._heading.replace(params=self._parameters, body=body)
