"""What the rules about directives yield, and the wording that they share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, Mention, error, one_of, quoted
from ptxkit.isa.targets import VERSIONS, Arch, IsaVersion, Needs
from ptxkit.nodes import Node
from ptxkit.source import Span, source_of

WORD_32 = 1 << 32


class Feature(NamedTuple):
    """A use of something that not every version and target has.

    Rules yield these and leave the header alone, so that `requires` can try other headers.
    """

    node: Node
    what: str
    needs: Needs
    absent_from: tuple[IsaVersion, ...]
    last_arch: Arch | None

    def problem(self, version: IsaVersion | None, arch: Arch | None) -> Diagnostic | None:
        what, needs, span = self.what, self.needs, self.node.span
        if arch and not needs.allows_arch(arch):
            later = "" if needs.archs[-1].suffix else " or later"
            message = f"{what} needs {one_of(needs.archs)}{later}, and the target is `{arch}`"
            is_too_old = version and not needs.allows_version(version)
            notes = [f"it also needs PTX {needs.version}"] if is_too_old else []
            return error("needs-target", message, span, *notes)
        if arch and self.last_arch and arch > self.last_arch:
            return error("needs-target", f"{what} is only for `{self.last_arch}` or earlier", span)
        if version and not needs.allows_version(version):
            message = f"{what} needs PTX {needs.version} or later, and the version is {version}"
            return error("needs-version", message, span)
        if version in self.absent_from:
            first = self.absent_from[0]
            note = f"PTX {VERSIONS[VERSIONS.index(first) - 1]} allows it"
            return error("removed-feature", f"PTX {first} dropped {what}", span, note)
        return None


Findings = Iterator[Diagnostic | Feature]


def uses(
    node: Node,
    what: str,
    needs: str = "",
    *,
    dropped: str | None = None,
    restored: str | None = None,
    last_arch: Arch | None = None,
) -> Feature:
    """`needs` is as in the instruction table; `dropped` and `restored` are versions."""
    return Feature(node, what, *_availability(needs, dropped, restored), last_arch)


@cache
def _availability(
    needs: str, dropped: str | None, restored: str | None
) -> tuple[Needs, tuple[IsaVersion, ...]]:
    start, stop = (
        VERSIONS.index(IsaVersion.parse(each)) if each else len(VERSIONS)
        for each in (dropped, restored)
    )
    return Needs.parse(needs) if needs else Needs(), VERSIONS[start:stop]


def span_of(word: str, node: Node) -> Span | None:
    """Where a word first stands in a node's text; or else the whole node."""
    span = node.span
    if span is None:
        return None
    whole_word = re.compile(rf"(?<![\w$%.]){re.escape(word)}(?![\w$])")
    found = whole_word.search(source_of(span).text, span.start, span.end)
    return Span(source_of(span), *found.span()) if found else span


def declared_at(name: str, declaration: Node) -> tuple[str, ...]:
    """A note, or none for a node that was built."""
    span = declaration.span
    return (Mention.of(span, f"{quoted(name)} is declared on line {span.line}"),) if span else ()


def too_large(node: Node, what: str) -> Diagnostic:
    return error("directive-value", f"{what} must fit in 32 bits", node.span)
