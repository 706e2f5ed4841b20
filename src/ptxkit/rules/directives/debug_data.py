"""Source files and positions, and the data of debug sections."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from ptxkit.diagnostics import Severity, quoted
from ptxkit.nodes import (
    BadStatement,
    Binary,
    CodeBlock,
    Data,
    Dwarf,
    File,
    Immediate,
    IntermediateLoc,
    Label,
    Loc,
    Offset,
    Section,
    SourceSection,
    Statement,
)
from ptxkit.nodes.access import bare_elements, notable_statements, structure_of
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, WORD_32, Finding, declared_at, explains, rule, too_large

S = TypeVar("S", bound=Statement)
_WIDTHS = {f"b{width}": width for width in (8, 16, 32, 64)}
_ON_OWN_LINES = re.compile(r"[ \t\r]*+\n(?s:.*\n)?[ \t]*+").fullmatch
_ENDS_ALONE = re.compile(r"\.source_end[ \t\r]*+\n").search


@rule("duplicate-index", runs_on=MODULE)
def file_numbers(context: Context) -> Findings:
    """Each `.file`, and each `.metadata`, has a number of its own.

    Wrong:
        .file 1 "main.cu"
        .file 1 "math.cuh"
    Right:
        .file 1 "main.cu"
        .file 2 "math.cuh"
    """
    files: dict[int, File] = {}
    for file in context.every(File):
        if file.index >= WORD_32:
            yield too_large(file, "a file's number")
        elif (first := files.setdefault(file.index, file)) is not file:
            message = f"file {file.index} is already {quoted(first.path)}"
            yield Finding(file, message, declared_at(first.path, first))
        if file.timestamp is not None:
            yield uses(file, "a timestamp in `.file`", "ptx 3.2")


def _distinct(statements: Sequence[S]) -> list[S]:
    """The first of equal statements, so that repeated lines are checked once."""
    keys = list(map(structure_of, statements))
    first = dict(zip(reversed(keys), reversed(statements), strict=True))
    return [first[key] for key in dict.fromkeys(keys)]


@rule("undefined-index", runs_on=MODULE)
def positions(context: Context) -> Findings:
    """`inlined_at` repeats the position of an earlier `.loc`.

    Wrong:
        .file 1 "main.cu"
        .entry k() {
            .loc 1 3 5, function_name name, inlined_at 1 20 9
            ret;
        }
        .section .debug_str { name: .b8 102, 0 }
    Right:
        .file 1 "main.cu"
        .entry k() {
            .loc 1 20 9
            .loc 1 3 5, function_name name, inlined_at 1 20 9
            ret;
        }
        .section .debug_str { name: .b8 102, 0 }
    """
    if context.placed(BadStatement):  # it may hold a file or a position that others name
        return
    seen: set[tuple[int, ...]] = set()
    known = {each.index for each in context.every(File)}
    locs = _distinct(context.every(Loc))
    for loc in islice((each for each in locs if each.inlined_at), 1):
        yield uses(loc, "`inlined_at`", "ptx 7.0")
    for loc in locs:
        position, inlined_at = (loc.file, loc.line, loc.column), loc.inlined_at
        if max(position) >= WORD_32:
            yield too_large(loc, "a number in `.loc`")
        elif inlined_at and inlined_at not in seen:
            message = f"no earlier `.loc` has the position `{' '.join(map(str, inlined_at))}`"
            yield Finding(loc, message, ["`inlined_at` must repeat one"])
        elif position[0] not in known:
            known.add(position[0])
            yield _unknown_file(loc)
        seen.add(position)


@explains("unknown-file", severity=Severity.WARNING)
def _unknown_file(loc: Loc) -> Finding:
    """The first number of `.loc` is that of a `.file`, which may stand anywhere in the module.
    Without it, profilers and debuggers cannot show the source.

    Wrong:
        .entry k() { .loc 1 10 3 ret; }
    Right:
        .entry k() { .loc 1 10 3 ret; }
        .file 1 "main.cu"
    """
    return Finding(loc, f"no `.file` has the number {loc.file}", code="unknown-file")


@rule("bad-data", runs_on=MODULE)
def sections(context: Context) -> Findings:
    """A number in a section must fit its type. A label needs `.b32` or `.b64`.

    Wrong:
        .section .debug_str { .b8 256 }
    Right:
        .section .debug_str { .b16 256 }
    """
    for dwarf in context.every(Dwarf)[:1]:
        yield uses(dwarf, "`@@DWARF`, in favour of `.section`", dropped="2.0")
    labels: dict[str, Label] = {}
    for section in context.every(Section):
        yield uses(section, "`.section`", "ptx 2.0")
        statements = notable_statements(section)
        own_labels = [each for each in statements if type(each) is Label]
        for label in own_labels[:1]:
            yield uses(label, "a label in a section", "ptx 7.0")
        for label in own_labels:
            if (first := labels.setdefault(label.name, label)) is not label:
                message = f"{quoted(label.name)} already labels debug data"
                yield Finding(label, message, declared_at(label.name, first), code="duplicate-name")
        for data in statements:
            if type(data) is Data:
                yield from _check_data(data)


def _check_data(data: Data) -> Findings:
    type, values = data.type, bare_elements(data)
    if (width := _WIDTHS.get(type)) is None:
        yield Finding(data, "debug data is `.b8`, `.b16`, `.b32` or `.b64`")
        return
    for index, value in enumerate(values):
        if isinstance(value, Immediate):
            if not _fits(value.value, width):
                message = f"{quoted(value)} does not fit in `.{type}`"
                yield Finding(data.values[index], message)
                return
            if value.value < 0:
                yield uses(data, "a negative number in a section", "ptx 7.5")
        elif width < 32:
            message = f"{quoted(value)} is an address or a distance, which needs `.b32` or `.b64`"
            yield Finding(data.values[index], message)
            return
        elif isinstance(value, Offset):
            yield uses(data, "a label plus an offset", "ptx 3.2")
        elif isinstance(value, Binary):
            yield uses(data, "the distance between labels", "ptx 7.5")


def _fits(number: float, width: int) -> bool:
    """Whether a number fits a width. ptxas looks only at the low 32 bits of a positive one."""
    return number % WORD_32 < 1 << width if number >= 0 else -number <= 1 << width - 1


@rule("undefined-index", runs_on=MODULE)
def embedded_source(context: Context) -> Findings:
    """`.sourceFileName` repeats the number of an earlier `.file`.

    Wrong:
        .version 9.4
        .target sm_90
        .nv_intermediate_source_section { .code_block { .ir_name: "IR" .sourceFileName: 1
        .source_begin
        .source_end
        } }
    Right:
        .version 9.4
        .target sm_90
        .file 1 "main.ir"
        .nv_intermediate_source_section { .code_block { .ir_name: "IR" .sourceFileName: 1
        .source_begin
        .source_end
        } }
    """
    for loc in context.every(IntermediateLoc)[:1]:
        yield uses(loc, "`.loc_intermediate`", "ptx 9.4")
    files = set()
    for section in context.module.directives:
        if isinstance(section, File):
            files.add(section.index)
        if not isinstance(section, SourceSection):
            continue
        yield uses(section, "`.nv_intermediate_source_section`", "ptx 9.4")
        for block in (each for each in section.body if isinstance(each, CodeBlock)):
            if not _ON_OWN_LINES(block.text) or not _ENDS_ALONE(str(block)):
                message = "`.source_begin` must end its line, and `.source_end` have its own"
                yield Finding(block, message, code="syntax")
            elif block.file not in files and not context.placed(BadStatement):
                message = f"no earlier `.file` has the number {block.file}"
                yield Finding(block, message)
