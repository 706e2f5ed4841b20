"""The PTX inside a CUDA C++ or Python file: its problems, and what its words mean."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from ptxkit.binary.inputs import SourceInput
from ptxkit.diagnostics import Diagnostic
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.document import Document
from ptxkit.ide.half_typed_python import without_broken_parts
from ptxkit.ide.hover import hover
from ptxkit.ide.positions import TextRange
from ptxkit.ide.problems import Problem, problem_of
from ptxkit.ide.statement_hover import Hover, explain_at
from ptxkit.inline import operands
from ptxkit.inline.examination import SourceFile
from ptxkit.inline.statements import Asm, CannotKnow, ModuleString
from ptxkit.inline.traced import Traced
from ptxkit.reference.markdown import RULE, code, paragraphs
from ptxkit.review.linting import Request, source_findings
from ptxkit.review.sources import examine_source

_SURROGATE = re.compile("[\ud800-\udfff]")


class HostText:
    """The text of a source file. `name` tells Python from C++ by its suffix."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._code = _SURROGATE.sub("\ufffd", text.removeprefix("\ufeff"))
        self._shift = len(text) - len(self._code)
        if name.endswith(".py"):
            self._code = without_broken_parts(self._code)

    def checked(self, configuration: Configuration) -> tuple[list[Problem], bool]:
        """Its problems, and whether it has any PTX to lint."""
        found, tally = examine_source(self._input(configuration))
        shown = (each for each in found if each.code not in configuration.settings.ignore)
        return self._problems(shown, configuration), tally.checked > 0

    def linted(self, configuration: Configuration) -> list[Problem]:
        """This has most of what `checked` has, too."""
        request = Request(configuration.settings, {}, {})
        return self._problems(
            source_findings(request, self._input(configuration))[0], configuration
        )

    def _input(self, configuration: Configuration) -> SourceInput:
        data = self._code.encode()
        return SourceInput(self.name, configuration.path or "-", len(data), data)

    def _problems(self, found: Iterable[Diagnostic], configuration: Configuration) -> list[Problem]:
        new = configuration.unaccepted([*found], configuration.sources())
        return [problem_of(each).moved(self._in_text) for each in new]

    def _in_text(self, place: tuple[int, int]) -> TextRange:
        return TextRange(place[0] + self._shift, place[1] + self._shift)

    @cached_property
    def _variants(self) -> list[Asm | ModuleString]:
        sites = SourceFile(self._code, self.name).sites
        return [e for site in sites for e in site.variants if isinstance(e, Asm | ModuleString)]

    def hover(self, offset: int) -> Hover | None:
        """None outside inline PTX: the rest of the file is another server's."""
        offset -= self._shift
        for variant in self._variants:
            if variant.text.offset_of(offset) is None:
                continue
            ptx = _ptx_of(variant)
            if (at := ptx.offset_of(offset)) is None:
                continue
            if isinstance(variant, ModuleString):
                found = hover(Document(ptx.text), at)
            else:
                found = _operand(variant, ptx.text, at) or explain_at(ptx.text, at)
            if found:
                return Hover(*self._in_text(ptx.origin(found.start, found.end)), found.markdown)
        return None


class SourceJob(NamedTuple):
    """Lints a source file, in another process."""

    text: str
    name: str
    configuration: Configuration

    def run(self) -> list[Problem]:
        return HostText(self.text, self.name).linted(self.configuration)


def _ptx_of(variant: Asm | ModuleString) -> Traced:
    """With `%%tid` as `%tid`, unless the statement names an operand that it does not have."""
    with suppress(CannotKnow, IndexError, ValueError):
        if isinstance(variant, Asm):
            return operands.filled(variant, {})[0]
    return variant.text


def _operand(asm: Asm, ptx: str, offset: int) -> Hover | None:
    numbers = re.finditer(rf"{re.escape(asm.dialect.value)}(\d{{1,9}})\b", ptx)
    found = next((each for each in numbers if each.start() <= offset < each.end()), None)
    if found is None or int(found[1]) >= len(asm.bindings):
        return None
    binding = asm.bindings[int(found[1])]
    type = operands.register_type(binding.letter, asm.dialect, has_typed_floats=True)
    use = ("reads and writes" if binding.is_read else "writes") if binding.is_output else "reads"
    kind = f"a {code(f'.{type}')} register" if type else "an operand"
    constraint = code(f'"{binding.constraint.text}"')
    own = f"**{code(found[0])}** is bound by {constraint}: {kind} that the statement {use}"
    role = explain_at(ptx, found.start())
    return Hover(*found.span(), paragraphs(own, *((RULE, role.markdown) if role else ())))
