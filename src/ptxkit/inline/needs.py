"""`requires`, for a source file: the PTX version and the targets that its statements need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxkit.diagnostics import Severity
from ptxkit.inline.examination import AsmVerdict, SourceFile
from ptxkit.inline.fragments import Embedded, Fragment
from ptxkit.inline.statements import TARGETS, Asm, CannotKnow, ModuleString, Reach
from ptxkit.inline.unknowns import guesses_for
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.rules import Reason, Requirements, requires
from ptxkit.source import Span
from ptxkit.syntax import parse


class _Needs(NamedTuple):
    """Of one statement. `version` is that for the oldest target which takes it."""

    version: IsaVersion
    possible: frozenset[Arch]  # the targets that it may be compiled for
    refused: frozenset[Arch]  # of the targets that it is surely compiled for
    version_reasons: list[Reason]
    target_reasons: list[Reason]


def source_requires(file: SourceFile, verdicts: Sequence[AsmVerdict]) -> Requirements:
    """`targets` are those on which all that is surely compiled passes. `version` is for them all.

    The verdicts are the file's, for no given target.
    """
    found = (each for verdict in verdicts for each in verdict.diagnostics)
    if errors := tuple(dict.fromkeys(e for e in found if e.severity is Severity.ERROR)):
        return Requirements(None, (), (), (), errors)
    checked = (site for site, each in zip(file.sites, verdicts, strict=True) if not each.skipped)
    variants = (each for site in checked for each in site.variants)
    every = [n for e in variants if isinstance(e, Asm | ModuleString) for n in _needs_of(e, file)]
    targets = sorted(TARGETS.difference(*(each.refused for each in every)))
    compiled = [each for each in every if not each.possible.isdisjoint(targets)] or every
    version = max((each.version for each in compiled), default=None)
    deciding = (each for each in compiled if each.version == version)
    return Requirements(
        version and str(version),
        tuple(map(str, targets)),
        tuple(dict.fromkeys(reason for each in deciding for reason in each.version_reasons)),
        tuple(dict.fromkeys(reason for each in every for reason in each.target_reasons)),
        (),
    )


def _needs_of(variant: Asm | ModuleString, file: SourceFile) -> Iterator[_Needs]:
    """Nothing for a form of a statement that has errors."""
    oldest: list[Arch] = []
    if isinstance(variant, ModuleString):
        embedded, reach = Embedded(variant.text, file.source), Reach()
        needs = requires(embedded.module)
    elif not _is_readable(variant, file):
        return
    else:
        embedded, reach = (fragment := _fragment(variant, file)), variant.reach
        needs = requires(embedded.module)
        if oldest := [each for each in sorted(reach.possible) if str(each) in needs.targets][:1]:
            needs = requires(parse(fragment.with_target(oldest[0]), tolerant=True))
    if not needs.version:
        return

    def placed(reasons: tuple[Reason, ...], condition: str = "") -> list[Reason]:
        return [
            Reason(embedded.in_source(span), _shown(text, span, embedded), words + condition)
            for span, text, words in reasons
            if span and embedded.is_written(span)
        ]

    lacking = frozenset(each for each in reach.possible if str(each) not in needs.targets)
    condition = "" if lacking & reach.certain else ", if it is compiled"
    target_reasons = placed(needs.target_reasons, condition) if lacking else []
    version = IsaVersion.parse(needs.version)
    # Where the target forces the version, the statement that forces the target is the reason.
    by_target = [each._replace(needs=f"PTX {version}") for each in target_reasons]
    by_guard = [
        each._replace(needs=f"PTX {version}, as it is compiled for {target}")
        for target in oldest
        for each in placed(needs.target_reasons)
    ]
    version_reasons = placed(needs.version_reasons) or by_target or by_guard
    yield _Needs(version, reach.possible, lacking & reach.certain, version_reasons, target_reasons)


def _shown(text: str, span: Span, embedded: Embedded) -> str:
    """A guess at a constant is not what the user wrote."""
    guessed = embedded.guessed if isinstance(embedded, Fragment) else {}
    is_guess = any(span.start <= each < span.end for each in guessed)
    return f"{text.partition(' ')[0]} ..." if is_guess else text


def _is_readable(asm: Asm, file: SourceFile) -> bool:
    try:
        return not isinstance(file.trial(asm), list)
    except CannotKnow:
        return False


def _fragment(asm: Asm, file: SourceFile) -> Fragment:
    declarations = file.neighbours.declarations_for(asm)
    fragment = Fragment(asm, file.source, declarations)
    if fragment.guessed:
        return Fragment(asm, file.source, declarations, guesses_for(fragment)[0])
    return fragment
