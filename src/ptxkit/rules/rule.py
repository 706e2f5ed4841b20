"""A rule, for `check` or for `lint`: one record that has its code, explanation and function.

    @rule("self-move", severity=Severity.WARNING)
    def self_move(function: Analyses) -> Iterator[Finding]:
        '''A register is moved to itself.

        Wrong:
            mov.b32 %r1, %r1;
        Right:
            mov.b32 %r1, %r2;
        '''
        for mov in function.every(Mov):
            if mov.d.same_as(mov.a):
                yield Finding(mov, "this does nothing")

The docstring is what `ptxkit explain` prints, and a test runs its examples. Several rules may share
a code, each with its own explanation.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from ptxkit.diagnostics import (
    Diagnostic,
    Fix,
    Mention,
    Related,
    Severity,
    error,
    printable,
    quoted,
)
from ptxkit.nodes import Node
from ptxkit.source import Span, word_in

Finder = Callable[[Any], Iterable[Any]]
F = TypeVar("F", bound=Callable[..., object])


class Finding(NamedTuple):
    """What a rule yields: the node at fault, and what is wrong with it.

    `related` pairs other nodes with a label. `span` narrows the place within the node. `code` is
    for a walk that finds faults of several codes; it is the rule's own otherwise.
    """

    node: Node
    message: str
    notes: Sequence[str] = ()
    related: Sequence[tuple[Node, str]] = ()
    details: Mapping[str, object] = {}
    fixes: Sequence[Fix] = ()
    span: Span | None = None
    code: str | None = None


class Subject(Enum):
    """What a rule's function is called with."""

    MODULE = "the module's `Context`, once"
    FUNCTIONS = "the `Analyses` of each kernel or function that has a body"
    KERNELS = "the `Analyses` of each kernel that has a body"
    # Much quicker, but only for a rule that cannot tell `add.s32 %r1, %r2, 1` from
    # `add.s32 %r3, %r3, 5`: it is not shown an instruction like one in which it found nothing.
    SHAPES = "a `Reading` of one instruction of each shape"
    # For a rule that judges each top-level statement by itself, the header and the declarations
    # that it names. The server then runs it only on the statements that an edit has changed.
    PARTS = "a `Context` that has some of the top-level statements, or all"


MODULE, FUNCTIONS, KERNELS, SHAPES, PARTS = Subject


class Rule(NamedTuple):
    """All that is known of one rule or lint. `text` is its docstring, with the examples.

    Where `runs_on` is None, the parser or another rule's walk finds the fault.
    """

    code: str
    text: str
    function: Finder | None = None
    runs_on: Subject | None = None
    severity: Severity = Severity.ERROR
    group: str = "check"
    needs_ptxas: bool = False

    @property
    def explanation(self) -> str:
        return self._parts()[0]

    @property
    def wrong(self) -> str:
        return self._parts()[1]

    @property
    def right(self) -> str:
        return self._parts()[2]

    @property
    def summary(self) -> str:
        """The explanation's first sentence."""
        return " ".join(re.split(r"(?<=\.)\s|\n\n", self.explanation)[0].split())

    def describe(self) -> str:
        """The explanation and both examples, for a terminal."""
        from textwrap import fill

        paragraphs = self.explanation.split("\n\n")
        parts = [each if each[:1] == " " else fill(each, 80) for each in paragraphs]
        for title, text in (("Wrong", self.wrong), ("Right", self.right)):
            parts.append("\n    ".join([f"{title}:", *map(printable, text.splitlines())]))
        return "\n\n".join(parts)

    def report(self, finding: Finding) -> Diagnostic:
        node, message, notes, related, details, fixes, span, _ = finding
        made = error(self.code, message, span or node.span, *notes)
        return made._replace(
            severity=self.severity,
            node=node,
            related=(*made.related, *(Related(each.span, label, each) for each, label in related)),
            details=dict(details),
            fixes=(*made.fixes, *fixes),
        )

    def _parts(self) -> list[str]:
        from inspect import cleandoc
        from textwrap import dedent

        parts = re.split(r"^(?:Wrong|Right):\n", cleandoc(self.text), flags=re.MULTILINE)
        return [dedent(each).strip("\n") for each in (*parts, "", "")]


class Registry:
    """The rules that the files of one package define. They are imported when first asked for."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._is_loaded = False
        self.rules: list[Rule] = []

    def __iter__(self) -> Iterator[Rule]:
        """In the order of their files, those at the package's top first."""
        if not self._is_loaded:
            names = [*_modules_under(self._package)]
            for name in names:
                import_module(name)
            ranks = {name: rank for rank, name in enumerate(names)}
            self.rules.sort(key=lambda each: ranks.get(getattr(each.function, "__module__", ""), 0))
            self._is_loaded = True
        return iter(self.rules)

    def defining(self, record: Rule) -> Callable[[F], F]:
        """A decorator that completes a record with a function and its docstring."""

        def define(function: F) -> F:
            self.rules.append(record._replace(text=function.__doc__ or "", function=function))  # type: ignore[arg-type]
            return function

        return define


def _modules_under(package: str) -> Iterator[str]:
    # Not pkgutil, which imports `inspect`: that alone would slow `check` by a tenth.
    (top,) = import_module(package).__path__
    for folder, subfolders, files in os.walk(top):
        subfolders[:] = sorted(filter(_is_public, subfolders))
        prefix = package + folder[len(top) :].replace(os.sep, ".")
        stems = (name.removesuffix(".py") for name in sorted(files))
        yield from (f"{prefix}.{stem}" for stem in filter(_is_public, stems))


def _is_public(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_")


RULES = Registry("ptxkit.rules")


def rule(
    code: str, *, runs_on: Subject = FUNCTIONS, severity: Severity = Severity.ERROR
) -> Callable[[F], F]:
    """Makes a function that yields `Finding`s a rule of `check`."""
    return RULES.defining(Rule(code, "", None, runs_on, severity))


def explains(code: str, *, severity: Severity = Severity.ERROR) -> Callable[[F], F]:
    """Marks the step of another rule's walk that finds the faults of this code."""
    return RULES.defining(Rule(code, "", None, None, severity))


def span_of(word: str, node: Node) -> Span | None:
    """Where a word first stands in a node's text; or else the whole node."""
    return node.span and (word_in(node.span, word) or node.span)


def declared_at(name: str, declaration: Node) -> tuple[str, ...]:
    """A note that points at a declaration; none if that was built."""
    span = declaration.span
    return (Mention.of(span, f"{quoted(name)} is declared on line {span.line}"),) if span else ()


WORD_32 = 1 << 32


def too_large(node: Node, what: str) -> Finding:
    return Finding(node, f"{what} must fit in 32 bits", code="directive-value")
