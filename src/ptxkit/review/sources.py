"""The inline PTX of one source file of a run, and the count of what the run has checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.binary.magic import has_fatbin_array
from ptxkit.diagnostics import Diagnostic, Severity, counted
from ptxkit.inline.checking import gathered, read_source
from ptxkit.inline.examination import AsmVerdict, SourceExamination, SourceFile
from ptxkit.nodes import Module
from ptxkit.rules.header import known_arch, known_version
from ptxkit.source import encode


class Tally(NamedTuple):
    """Of one file. `skipped` has a line for each statement, with its place and the reason."""

    checked: int
    skipped: list[str]
    notes: list[str]  # on device code in another form

    @staticmethod
    def of(file: SourceFile, verdicts: Iterable[AsmVerdict]) -> Tally:
        _, checked, skipped = gathered(file, verdicts)
        lines = [f"{span}: skipped: {reason}" for span, reason in skipped]
        note = f"ptxkit: not examined: a fatbin as a C array, in {file.source.name}"
        return Tally(checked, lines, [note] * has_fatbin_array(encode(file.source.text)))


def source_in(found: Input) -> SourceFile:
    return read_source(found.read(), found.name)


def examine_source(
    found: Input,
    targets: Sequence[str] = (),
    ptx_version: str | None = None,
    lint: Callable[[Module], list[Diagnostic]] | None = None,
) -> tuple[list[Diagnostic], Tally]:
    """Without the warnings that a comment ignores."""
    file = source_in(found)
    archs = [*dict.fromkeys(map(known_arch, targets))]
    version = None if ptx_version is None else known_version(ptx_version)
    verdicts = [
        each._replace(diagnostics=[d for d in each.diagnostics if not _is_silenced(d, each, file)])
        for each in SourceExamination(file, archs, version, lint).verdicts()
    ]
    return gathered(file, verdicts).diagnostics, Tally.of(file, verdicts)


def _is_silenced(diagnostic: Diagnostic, verdict: AsmVerdict, file: SourceFile) -> bool:
    """A comment counts on any line of the statement, or on a line of its own just above it."""
    text, lines = file.source.text, []
    if diagnostic.severity is Severity.ERROR or "ptxkit:" not in text:
        return False
    from ptxkit.lints.ignoring import is_silenced

    for start, end in filter(None, (verdict.place.range, verdict.place.use)):
        start, end = text.rfind("\n", 0, start) + 1, text.find("\n", end)
        above = text[text.rfind("\n", 0, max(start - 1, 0)) + 1 : start].strip()
        lines += [text[start : end if end >= 0 else None], above * above.startswith(("/", "#"))]
    return is_silenced(diagnostic.code, lines)


def tally_in_words(
    tallies: Sequence[Tally], *, verbose: bool, done: str = "checked"
) -> Iterator[str]:
    """The closing lines of a run."""
    checked = sum(each.checked for each in tallies)
    skipped = [line for each in tallies for line in each.skipped]
    files = counted(len(tallies), "source file")
    yield from skipped if verbose else ()
    yield from (note for each in tallies for note in each.notes)
    if checked or skipped:
        hint = ": --verbose says why" * bool(skipped and not verbose)
        statements = counted(checked, "statement")
        yield f"ptxkit: inline PTX in {files}: {statements} {done}, {len(skipped):,} skipped{hint}"
    else:
        yield f"ptxkit: no inline PTX in {files}"
