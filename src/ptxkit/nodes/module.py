"""The root of the tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Self

from ptxkit.diagnostics import Diagnostic
from ptxkit.nodes.base import Node, node
from ptxkit.nodes.blocks import Label
from ptxkit.nodes.declarations import Declaration, Variable
from ptxkit.nodes.directives import AddressSize, Target, Version
from ptxkit.nodes.functions import Function
from ptxkit.nodes.instruction import Instruction
from ptxkit.nodes.printing import Printer, newline_of
from ptxkit.nodes.statement import Statement, Trivia


class _Root(Node):
    __slots__ = ("_closing", "_diagnostics", "_is_as_parsed", "_opening")

    _opening: str  # a byte order mark, or nothing
    _closing: Trivia  # what follows the last statement
    _diagnostics: tuple[Diagnostic, ...]
    _is_as_parsed: bool  # only the parser sets it, and no copy has it

    def __init__(self, *arguments: object, **keywords: object) -> None:
        self._opening, self._closing, self._diagnostics = "", (), ()
        super().__init__(*arguments, **keywords)

    def _state(self) -> tuple[Any, ...]:
        return (*super()._state(), self._opening, self._closing, self._diagnostics)

    def _restore(self, state: tuple[Any, ...]) -> None:
        super()._restore(state[:3])
        self._opening, self._closing, self._diagnostics = state[3:]


@node
class Module(_Root):
    """A PTX file. `directives` has all its top-level statements, functions included, in order."""

    __slots__ = ()
    directives: tuple[Statement, ...] = ()

    @property
    def version(self) -> str | None:
        """As in `"8.5"`."""
        return next((each.number for each in self.directives if isinstance(each, Version)), None)

    @property
    def target(self) -> str | None:
        """The architecture, as in `"sm_90a"`; the last, if there are several."""
        named = [each.architecture for each in self.directives if isinstance(each, Target)]
        return next(filter(None, reversed(named)), None)

    @property
    def address_size(self) -> int | None:
        return next((each.bits for each in self.directives if isinstance(each, AddressSize)), None)

    @property
    def variables(self) -> tuple[Variable, ...]:
        """The variables declared outside functions."""
        declarations = (each for each in self.directives if isinstance(each, Declaration))
        return tuple(variable for each in declarations for variable in each.variables)

    @property
    def functions(self) -> tuple[Function, ...]:
        """Kernels, functions and prototypes."""
        return tuple(each for each in self.directives if isinstance(each, Function))

    @property
    def kernels(self) -> tuple[Function, ...]:
        return tuple(each for each in self.functions if each.is_kernel)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """The problems that tolerant parsing found."""
        return list(self._diagnostics)

    def instructions(self) -> Iterator[Instruction]:
        for function in self.functions:
            yield from function.instructions()

    def __str__(self) -> str:
        printer = Printer(keep_spacing=True, newline=newline_of(self))
        return self._opening + self._print(printer)

    def _print(self, printer: Printer) -> str:
        printer.sequence(self.directives, "")
        printer.line_is_over = False  # the file may end in a comment
        printer.trivia(self._closing, "", "")
        return printer.result()

    def _normalize(self, fields: dict[str, Any]) -> None:
        for each in fields["directives"]:
            if isinstance(each, Instruction | Label):
                raise ValueError(f"`{each}` can stand only inside a function")

    def _summary(self) -> str:
        return f"{self.version} {self.target}, {len(self.functions)} functions"

    if TYPE_CHECKING:

        def __init__(self, directives: Iterable[Statement] = ...) -> None: ...
        def replace(self, *, directives: Iterable[Statement] = ...) -> Self: ...


def format(module: Module) -> str:
    """The module in one layout, printed from its nodes' fields. Only white space changes."""
    check_is_module(module, "format")
    return module._print(Printer(keep_spacing=False))


def check_is_module(value: object, function: str) -> None:
    if not isinstance(value, Module):
        raise TypeError(f"{function}() takes a Module, not {type(value).__name__}")
