"""Builds a module of kernels, functions and variables."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ptxkit.builder.checking import verify
from ptxkit.builder.function import FunctionBuilder
from ptxkit.builder.outer_names import OuterNames, Unfinished
from ptxkit.builder.passing import Member, laid_out, result_for
from ptxkit.core_enums import Linkage, Space, Type
from ptxkit.edit.ordering import prototype_of
from ptxkit.nodes import (
    AddressSize,
    Aggregate,
    Alias,
    Declaration,
    Function,
    FunctionDirective,
    Module,
    Name,
    Operand,
    Statement,
    Target,
    Variable,
    Version,
)
from ptxkit.nodes.substituting import as_operand
from ptxkit.syntax.collector import paused_collector


class ModuleBuilder:
    """Collects kernels, functions and variables. Its header decides what their code may use."""

    def __init__(self, *, version: str, target: str, address_size: int = 64) -> None:
        if not isinstance(target, str):
            raise TypeError(f"a target is given as text, such as 'sm_90', not {target!r:.60}")
        options = [each.strip() for each in target.split(",")]
        self._header = Version(version), Target(options), AddressSize(address_size)
        header = "".join(f"{each}\n" for each in self._header)
        # An empty module would get off with a warning, and `debug` asks for a section.
        verify("", header, ".entry $built() {} .section .debug_info {}")
        self._outer = OuterNames(header, address_size)
        self._functions: list[FunctionBuilder] = []

    def kernel(
        self,
        name: str,
        *,
        block: int | Sequence[int] | None = None,
        directives: Iterable[FunctionDirective] = (),
    ) -> FunctionBuilder:
        """Starts a kernel. With `block`, it must be launched with that many threads: `.reqntid`."""
        if block is not None:
            shape = FunctionDirective("reqntid", [block] if isinstance(block, int) else block)
            directives = (shape, *directives)
        heading = Function(name, True, Linkage.VISIBLE, directives=directives, body=())
        return self._start(heading, [])

    def function(
        self,
        name: str,
        *,
        returns: Type | str | Sequence[Type | str] = (),
        linkage: Linkage | str | None = None,
    ) -> FunctionBuilder:
        """Starts a `.func`. Several types in `returns` make a structure."""
        types = [returns] if isinstance(returns, str) else returns
        members = laid_out([Variable("result", Space.PARAM, each).type for each in types])
        heading = Function(name, linkage=linkage, returns=result_for(members), body=())
        return self._start(heading, members)

    def variable(
        self,
        space: Space | str,
        type: Type | str,
        *dims: int | None,
        name: str | None = None,
        align: int | None = None,
        linkage: Linkage | str | None = None,
        initial: Operand | str | float | Iterable[object] | None = None,
    ) -> Name:
        """A variable of the module, called exactly `name`. `initial` has lists for arrays."""
        name = name or self._outer.fresh(f"${space}_data")
        values = None if initial is None else _initializer(initial)
        self.add(
            Variable(name, space, type, None, align, dims, linkage=linkage, initializer=values)
        )
        return Name(name)

    def add(self, code: Statement | Variable | str) -> None:
        """Adds top-level statements as they are: an `.extern` prototype, or a whole function."""
        if not isinstance(code, Statement | Variable | str):
            raise TypeError(f"add() takes a statement, a variable or PTX text, not {code!r:.60}")
        self._outer.add(str(Declaration((code,)) if isinstance(code, Variable) else code))

    def build(self) -> Module:
        """The module as it is so far. A function that can reach its end gets a `ret` there."""
        with paused_collector:
            functions = [each._finished() for each in self._functions]
        prototypes = [prototype_of(e) for e in functions if e.name in self._outer.used_early]
        aliases = [each for each in self._outer.added if isinstance(each, Alias)]
        others = [each for each in self._outer.added if not isinstance(each, Alias)]
        return Module([*self._header, *prototypes, *others, *functions, *aliases])

    def _start(self, heading: Function, members: list[Member]) -> FunctionBuilder:
        self._outer.refuse_taken(heading.name)
        order = len(self._functions)
        function = FunctionBuilder(heading, members, self._outer, order)
        function._body.verify_parameters([])
        self._outer.unfinished[heading.name] = Unfinished(function._whole_heading, members, order)
        self._functions.append(function)
        return function


def _initializer(value: object) -> Operand:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return Aggregate(map(_initializer, value))
    return as_operand(value)
