"""Compare two modules function by function, blind to the numbering of registers and labels, to
layout, comments and debug information.

Exits 0 if they are the same, 1 if they differ, and 2 if one cannot be read.

examples:
  ptxkit diff yesterday.ptx today.ptx
  ptxkit diff --json --arch sm_90 old/libfoo.so new/libfoo.so
"""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from ptxkit.cli import console
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError
from ptxkit.cli.inputs import add_arch, only_input, read_tolerantly
from ptxkit.diagnostics import counted, printable
from ptxkit.explore import Change, Difference, demangle, diff
from ptxkit.nodes import Node, Statement

_WIDTH = 160
_STYLES = {"-": "31", "+": "32", "@": "36", "=": "1"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help="PTX, a binary that holds PTX, or -")
    parser.add_argument("new", metavar="B")
    add_arch(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> int:
    if arguments.old == arguments.new == "-":
        raise CommandError("only one of the two can be standard input")
    inputs = [only_input(path, arguments.arch) for path in (arguments.old, arguments.new)]
    old, new = (read_tolerantly(found) for found in inputs)
    for messages in filter(None, (old.messages, new.messages)):
        console.note(messages)
    differences = diff(old.module, new.module)
    if arguments.json:
        names = {"old": inputs[0].name, "new": inputs[1].name, "same": not differences}
        print(json.dumps(names | {"differences": list(map(_record, differences))}, indent=2))
    else:
        color = console.has_color(sys.stdout)
        for line in (printable(line) for each in differences for line in _report(each)):
            style = color and _STYLES.get(line[:1])
            print(f"\x1b[{style}m{line}\x1b[0m" if style else line)
    return UNUSABLE if old.status or new.status else FOUND if differences else FINE


def _report(difference: Difference) -> Iterator[str]:
    name = demangle(difference.function) if difference.function else "header and variables"
    yield f"== {name}: {difference.status}"
    if difference.status == "changed":
        for hunk in difference.hunks:
            lines = (_first_line([each[side] for each in hunk]) for side in (0, 1))
            yield "@@ line {} -> line {}".format(*lines)
            yield from _hunk_lines(hunk)
    if difference.mix:
        total = sum(difference.mix.values())
        largest = sorted(difference.mix.items(), key=lambda item: -abs(item[1]))
        change = f"{counted(abs(total), 'instruction')} {'more' if total > 0 else 'fewer'}"
        listed = ", ".join(f"{mnemonic} {count:+}" for mnemonic, count in largest[:12])
        yield f"mix: {change if total else 'as many instructions'}: {listed}" + ", ..." * (
            len(largest) > 12
        )
    yield ""


def _hunk_lines(hunk: tuple[Change, ...]) -> Iterator[str]:
    """A long line, such as a table's, is cut around the place where it differs."""
    removed = [_text(old) for old, new in hunk if not new]
    added = [_text(new) for old, new in hunk if not old]
    long_ones = ([text for text in texts if len(text) > _WIDTH] for texts in (removed, added))
    pairs = zip(*long_ones, strict=False)
    alike = {text: _shared_start(*pair) for pair in pairs for text in pair}
    for old, new in hunk:
        text = _text(new or old)
        start = alike.get(text, 0) - _WIDTH // 4
        if start > _WIDTH // 4:
            text = f"{text[: _WIDTH // 4]} ... {text[start:]}"
        sign = " " if old and new else "-" if old else "+"
        yield f"{sign}   {text[:_WIDTH]}{' ...' * (len(text) > _WIDTH)}"


def _shared_start(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), len(one))


def _text(node: Node | None) -> str:
    text = node._spell() if isinstance(node, Statement) else f"{node};"
    return " ".join(text.replace("(\n", "(").replace("\n)", ")").split()).replace("( ", "(")


def _first_line(nodes: list[Node | None]) -> int | str:
    return next((node.span.line for node in nodes if node and node.span), "-")


def _record(difference: Difference) -> dict[str, Any]:
    def lines(nodes: list[Node]) -> list[dict[str, Any]]:
        return [{"line": node.span and node.span.line, "text": _text(node)} for node in nodes]

    changes = [change for hunk in difference.hunks for change in hunk]
    return {
        "function": difference.function,
        "status": difference.status,
        "removed": lines([old for old, new in changes if old and not new]),
        "added": lines([new for old, new in changes if new and not old]),
        "mix": difference.mix,
    }
