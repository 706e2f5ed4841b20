"""A function's PTX, with the source lines that it came from."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ptxkit.analysis import SourceLines
from ptxkit.explore.source_files import SourceFiles
from ptxkit.explore.wording import spell_position
from ptxkit.nodes import Function, Module

_LONGEST_LINE = 200


class Interleaved(NamedTuple):
    text: str
    missing: tuple[str, ...]  # the paths that could not be read


def interleave_source(module: Module, function: Function, *, directory: str = ".") -> Interleaved:
    """Puts each source line, as a comment, before its instructions. The function must be unedited.

    A relative path is tried in the working directory, then in `directory`.
    """
    if function.span is None:
        raise ValueError(f"{function!r} was built, not parsed")
    positions, files = SourceLines(module), SourceFiles(directory)
    comments: dict[int, list[str]] = defaultdict(list)
    shown = ["", ""]  # the latest line of the function itself, and of inlined code
    for inst in function.instructions():
        chain = filter(None, (positions.outermost_call(inst), positions.position(inst)))
        for level, position in enumerate(chain):
            if inst.span and position.line and (place := spell_position(position)) != shown[level]:
                shown[level:] = [place, ""]
                written = (files.text(position) or "")[:_LONGEST_LINE].strip()
                text = ": ".join(filter(None, (place, written)))
                comments[inst.span.line].append(f"// {'  inlined: ' * level}{text}")
    numbered = enumerate(str(function).split("\n"), function.span.line)
    lines = (each for number, line in numbered for each in (*comments.get(number, ()), line))
    return Interleaved("\n".join(lines), files.missing())
