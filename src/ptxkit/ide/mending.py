"""Quick fixes beyond a diagnostic's own. They are made only for a problem that is asked about."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from ptxkit.diagnostics import ParseError, Severity, quoted
from ptxkit.edit.declared import DIGITS, is_range
from ptxkit.ide.document import Document
from ptxkit.ide.edits import newline_in
from ptxkit.ide.mentions import name_range
from ptxkit.ide.mnemonics import split
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.positions import TextRange
from ptxkit.ide.problems import Problem, QuickFix
from ptxkit.ide.sites import Site, phrase_of, site_at
from ptxkit.nodes.access import match_of
from ptxkit.reference.support import slots_filled
from ptxkit.rules.checker import under_header
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.judgement import judge
from ptxkit.rules.instructions.reading import Reading, Undeclared
from ptxkit.syntax.parser import parse_instruction

_MOST_CHOICES = 10  # for more, completion is the better way to choose
_COUNT = re.compile(r"\s*<\s*(\w+)")


class Mender:
    def __init__(self, document: Document) -> None:
        self._document = document

    def fixes(self, problem: Problem) -> tuple[QuickFix, ...]:
        if problem.severity is Severity.ERROR:
            return problem.fixes or tuple(self._searched(problem))
        return (*problem.fixes, *_ignoring(problem, self._document.text))

    def _searched(self, problem: Problem) -> Iterable[QuickFix]:
        document, (start, end) = self._document, problem.range
        site = site_at(document, start)
        if problem.code == "undeclared-name":
            return _longer_range(document, site, document.text[start:end])
        phrase = phrase_of(document, site, start)
        is_on_mnemonic = phrase and phrase.at in phrase.mnemonic_at
        return self._added_modifiers(site, phrase) if phrase and is_on_mnemonic else ()

    def _added_modifiers(self, site: Site, phrase: Phrase) -> list[QuickFix]:
        """Each one modifier with which the instruction passes."""
        words, at = phrase.words, phrase.mnemonic_at
        place = TextRange(words[at[0]].start, words[at[-1]].end)
        operands = self._document.text[place.end : words[-1].end]
        if self._passes(site, phrase.mnemonic + operands):  # the problem is another
            return []
        longer = dict.fromkeys(_with_one_more(phrase.mnemonic))
        found = [each for each in longer if self._passes(site, each + operands)]
        fixes = [QuickFix(f"write {quoted(each)}", ((place, each),)) for each in found]
        return fixes if len(fixes) <= _MOST_CHOICES else []

    def _passes(self, site: Site, text: str) -> bool:
        with suppress(ParseError, Undeclared):
            inst = parse_instruction(text)
            if site.function and (match := match_of(inst)):
                place = self._context, site.function, site.scope
                return not judge(Reading(*place, inst, match, inst.operands))
        return False

    @cached_property
    def _context(self) -> Context:
        return under_header(Context(self._document.analyses))[0]


def _ignoring(problem: Problem, text: str) -> Iterator[QuickFix]:
    """A comment on a line of its own, above that of the statement."""
    start = text.rfind("\n", 0, problem.range.start) + 1
    before = text[start : problem.range.start]
    if not any(mark in before for mark in (";", "*/", "\ufeff")):
        indent = before[: len(before) - len(before.lstrip())]
        comment = f"{indent}// ptxkit: ignore[{problem.code}]{newline_in(text)}"
        yield QuickFix(f"ignore `{problem.code}` here", ((TextRange(start, start), comment),))


def _longer_range(document: Document, site: Site, name: str) -> Iterator[QuickFix]:
    """`%r<8>` becomes `%r<10>`, for `%r9`."""
    stem = name.rstrip(DIGITS)
    digits, first = name[len(stem) :], site.scope[f"{stem}0"]
    if not (0 < len(digits) < 7 and first and is_range(first.declaration)):
        return
    if old := _COUNT.match(document.text, name_range(document, first.declaration).end):
        count = str(int(digits) + 1)
        title = f"declare {quoted(f'{stem}<{count}>')}"
        yield QuickFix(title, ((TextRange(*old.span(1)), count),))


def _with_one_more(mnemonic: str) -> Iterator[str]:
    """With the modifiers in the order of a form's syntax line."""
    opcode, modifiers = split(mnemonic)
    if opcode is None:
        return
    for form in opcode.forms:
        filled, fields = slots_filled(form, modifiers), [each.field.name for each in form.slots]
        free = (each for each in form.slots if each.field.name not in filled)
        for slot in free if len(filled) == len(modifiers) else ():
            for choice in slot.choices:
                written = filled | {slot.field.name: choice}
                yield opcode.name + "".join(written.get(each, "") for each in fields)
