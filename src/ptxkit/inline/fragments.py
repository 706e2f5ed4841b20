"""An `asm` statement made into a module that `check` can judge, and the way back from it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ptxkit.analysis import Analyses, ModuleAnalyses
from ptxkit.diagnostics import Diagnostic, Fix, Related, TextEdit
from ptxkit.inline import operands
from ptxkit.inline.neighbours import Braces
from ptxkit.inline.statements import Asm
from ptxkit.inline.traced import Traced
from ptxkit.isa.targets import VERSIONS, Arch
from ptxkit.nodes import Block, Instruction, Statement
from ptxkit.source import Source, Span
from ptxkit.syntax import parse

WRAPPER = "inline_asm"
_TARGET = ".target sm_100a"  # `check` is told which to judge for
_HEADER = f".version {VERSIONS[-1]}\n{_TARGET}\n.address_size 64\n"
_DEFINES_FUNCTION = re.compile(r"\.(?:entry|func)\b[^;]*\{")
_NEEDS_NO_ESCAPE = re.compile(r"[^\"'\\%\n]*")
_LINE_NUMBER = re.compile(r"\bline \d+")


class Embedded:
    """A module whose text is traced to a source file."""

    def __init__(self, ptx: Traced, source: Source) -> None:
        self.ptx = ptx
        self.source = source
        self.module = parse(ptx.text, tolerant=True)
        self.analyses = ModuleAnalyses(self.module)

    def instructions(self) -> Iterator[Instruction]:
        return (inst for each in self.module.functions for inst in each.instructions())

    def in_source(self, span: Span | None) -> Span:
        """Where a piece of the module stands in the file."""
        start, end = (span.start, span.end) if span else (0, len(self.ptx.text))
        return Span(self.source, *self.ptx.origin(start, end))

    def moved(self, diagnostic: Diagnostic) -> Diagnostic:
        """A diagnostic about the module, as one about the file."""
        labels = {each.label: "" for each in diagnostic.related}
        related = []
        for each in diagnostic.related:
            if each.span and self.is_written(each.span):
                span = self.in_source(each.span)
                labels[each.label] = _LINE_NUMBER.sub(f"line {span.line}", each.label)
                related.append(Related(span, labels[each.label], each.node))
        return diagnostic._replace(
            span=self.in_source(diagnostic.span),
            notes=tuple(filter(None, (labels.get(each, each) for each in diagnostic.notes))),
            related=tuple(related),
            fixes=tuple(filter(None, map(self._moved_fix, diagnostic.fixes))),
            source_line=None,
        )

    def is_written(self, span: Span) -> bool:
        """Whether the user wrote this piece of the module."""
        return True

    def _moved_fix(self, fix: Fix) -> Fix | None:
        edits = []
        for span, text in fix.edits:
            old = self.ptx.text[span.start : span.end]
            kept = int(old[:1] == text[:1] == "%")  # it may be written `%%`
            start = span.start + kept
            anchor = start - (start == span.end)  # an insertion follows the character before it
            if not (self.ptx.is_copy(anchor, span.end) and _NEEDS_NO_ESCAPE.fullmatch(text, kept)):
                return None
            end = self.ptx.origin(anchor, span.end)[1]
            edits.append(TextEdit(Span(self.source, end - (span.end - start), end), text[kept:]))
        return fix._replace(edits=tuple(edits))


class Fragment(Embedded):
    """A statement's PTX in a function that declares its operands, as the compiler would put it.

    `declarations` are those that it borrows from other statements. `guessed` has the number of an
    operand for each offset at which a constant of unknown value stands.
    """

    def __init__(
        self,
        asm: Asm,
        source: Source,
        declarations: Sequence[str] = (),
        guesses: Mapping[int, int] = {},
        *,
        has_typed_floats: bool = False,
    ) -> None:
        self.asm = asm
        self.guesses = guesses
        self.body, guessed = operands.filled(asm, guesses)
        self.braces = Braces.of(self.body.text)
        self._depth = len(declarations) + 1
        before = "".join(f"{{\n{each}\n" for each in declarations) + "{\n"
        before = f".visible .entry {WRAPPER}()\n{{\n{_registers(asm, has_typed_floats)}{before}"
        after = "\n}" * (self._depth + 1)
        if not asm.bindings and _DEFINES_FUNCTION.search(self.body.text):
            before, after, self._depth = "", "\n", -1
        before = _HEADER + before + "{" * len(self.braces.closing)
        after = "\n}" * len(self.braces.opening) + after
        self.start, self.end = len(before), len(before) + len(self.body.text)
        self.guessed = {self.start + at: number for at, number in guessed.items()}
        first, last = asm.place.range[0], len(self.body.text.rstrip())
        ends = Traced.standing_for(before, first, first), self.body.replaced(last, last, after)
        super().__init__(Traced.join([ends[0], self.body, ends[1]]), source)

    @cached_property
    def function(self) -> Analyses | None:
        """The analyses of the function around it; None if it stands outside any."""
        return self.analyses.of(self.module.functions[0]) if self._depth > 0 else None

    def outermost_statements(self) -> Sequence[Statement]:
        """Those that stand in no braces of the statement's own."""
        if not self.function or self.braces.opening or self.braces.closing:
            return ()
        block = self.function.function.body
        for _ in range(self._depth):
            block = last if block and isinstance(last := block[-1], Block) else None
        return block.statements if block else ()

    def is_written(self, span: Span) -> bool:
        return self.start <= span.start < self.end

    def with_target(self, target: Arch) -> str:
        """The module's text with another header. No offset changes."""
        return self.ptx.text.replace(_TARGET, f".target {target}".ljust(len(_TARGET)), 1)

    def operand_number(self, name: str) -> int | None:
        """Of the operand that a register stands for."""
        is_operand = name[:1] == self.asm.dialect.value and name[1:].isdecimal()
        return int(name[1:]) if is_operand and int(name[1:10]) < len(self.asm.bindings) else None

    def constraint_span(self, number: int) -> Span:
        return Span(self.source, *self.asm.bindings[number].constraint.origin())

    def rebinding(self, number: int, constraint: str) -> tuple[Fix, ...]:
        """The fix that gives an operand another constraint; none if a macro made it."""
        old = self.asm.bindings[number].constraint
        edit = TextEdit(self.constraint_span(number), constraint)
        return (Fix(f'write "{constraint}"', (edit,)),) * old.is_copy(0, len(old.text))


def _registers(asm: Asm, has_typed_floats: bool) -> str:
    numbers = defaultdict(list)
    for number, binding in enumerate(asm.bindings):
        numbers[binding.letter].append(f"{asm.dialect.value}{number}")
    return "".join(
        f".reg .{type} {', '.join(names)};\n"
        for letter, names in numbers.items()
        if (type := operands.register_type(letter, asm.dialect, has_typed_floats=has_typed_floats))
    )
