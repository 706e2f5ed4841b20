"""Compare two modules function by function, blind to the numbering of registers and labels, to
layout, comments and debug information. In libraries and directories, modules are paired by
what they define.

Exits 0 if they are the same, 1 if they differ, and 2 if one cannot be read.

examples:
  ptxkit diff yesterday.ptx today.ptx
  ptxkit diff --json --arch sm_90 old/libfoo.so new/libfoo.so
"""

from __future__ import annotations

import json
import os.path
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise
from typing import Any

from ptxkit.binary import Input
from ptxkit.binary.loader import name_of
from ptxkit.cli import console
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.console import FINE, FOUND, UNUSABLE, CommandError
from ptxkit.cli.inputs import FILE_HELP, add_arch
from ptxkit.cli.tolerance import Tolerated, read_tolerantly
from ptxkit.diagnostics import counted, printable
from ptxkit.explore import Change, Difference, demangle, diff
from ptxkit.explore.listing import spelled
from ptxkit.explore.pairing import Fingerprint, changed_pairs, fingerprint
from ptxkit.explore.wording import cut
from ptxkit.nodes import Node, Variable
from ptxkit.syntax import parse

_WIDTH = 160
_MOST_MNEMONICS = 12
_STYLES = {"-": "31", "+": "32", "@": "36", "=": "1", "#": "1;35"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help=FILE_HELP)
    parser.add_argument("new", metavar="B")
    add_arch(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace) -> int:
    paths = arguments.old, arguments.new
    if paths == ("-", "-"):
        raise CommandError("only one of the two can be standard input")
    old, new = (Batch.of(path, arguments.arch, partial(_fingerprint, path)) for path in paths)
    only = old.only_input(), new.only_input()
    pairs = [only] if all(only) else changed_pairs(list(old), list(new))
    failed, same, records = bool(old.status or new.status), True, []
    for pair in pairs:
        differences, damaged = _compare(*pair)
        failed, same = failed or damaged, same and not differences
        names = [each.name if each else None for each in pair]
        if arguments.json:
            records += [_record(each, *names) for each in differences]
        elif differences:
            heading = [] if all(only) else ["## " + " -> ".join(e or "(none)" for e in names)]
            _print(chain(heading, *map(_report, differences)))
    if arguments.json:
        sides = dict(zip(("old", "new"), map(name_of, paths), strict=True))
        print(json.dumps(sides | {"same": same, "differences": records}, indent=2))
    return UNUSABLE if failed else FINE if same else FOUND


def _fingerprint(root: str, found: Input) -> Outcome[Fingerprint]:
    return Outcome(fingerprint(found, root))


def _compare(*pair: Input | None) -> tuple[list[Difference], bool]:
    """The differences, and whether a module is damaged. A missing module counts as empty."""
    old, new = (read_tolerantly(e) if e else Tolerated(parse(""), "", FINE) for e in pair)
    for messages in filter(None, (old.messages, new.messages)):
        console.note(messages)
    return diff(old.module, new.module), bool(old.status or new.status)


def _print(lines: Iterable[str]) -> None:
    color = console.has_color(sys.stdout)
    for line in map(printable, lines):
        style = color and _STYLES.get(line[:1])
        print(f"\x1b[{style}m{line}\x1b[0m" if style else line)


def _report(difference: Difference) -> Iterator[str]:
    name = demangle(difference.function) if difference.function else "header and variables"
    yield f"== {name}: {difference.status}"
    if difference.status == "changed":
        for hunk in difference.hunks:
            lines = (_first_line([each[side] for each in hunk]) for side in (0, 1))
            yield "@@ line {} -> line {}".format(*lines)
            yield from _hunk_lines(hunk, difference.notes)
    if difference.mix:
        total = sum(difference.mix.values())
        largest = sorted(difference.mix.items(), key=lambda item: -abs(item[1]))
        change = f"{counted(abs(total), 'instruction')} {'more' if total > 0 else 'fewer'}"
        listed = [f"{mnemonic} {count:+}" for mnemonic, count in largest]
        listed[_MOST_MNEMONICS:] = ["..."] * (len(listed) > _MOST_MNEMONICS)
        yield f"mix: {change if total else 'as many instructions'}: {', '.join(listed)}"
    yield ""


def _hunk_lines(hunk: tuple[Change, ...], notes: dict[Node, str]) -> Iterator[str]:
    nodes = [node for old, new in hunk if (node := new or old)]
    texts = list(map(spelled, nodes))
    tables = [text for node, text in zip(nodes, texts, strict=True) if isinstance(node, Variable)]
    shortened = _shortened(tables)
    for (old, new), node, text in zip(hunk, nodes, texts, strict=True):
        sign = " " if old and new else "-" if old else "+"
        note = f"  // {notes[node]}" if node in notes else ""
        yield f"{sign}   {shortened.get(text, text)}{note}"


def _shortened(texts: list[str]) -> dict[str, str]:
    """Each long text, cut around the place where it parts from the one most like it."""
    alike = dict.fromkeys((text for text in texts if len(text) > _WIDTH), 0)
    for pair in pairwise(sorted(alike)):
        shared = len(os.path.commonprefix(pair))  # noqa: RUF071 (no paths)
        alike |= {text: max(alike[text], shared) for text in pair}
    margin = _WIDTH // 4
    return {
        text: cut(f"{text[:margin]} ... {text[at - margin :]}" if at > 2 * margin else text, _WIDTH)
        for text, at in alike.items()
    }


def _first_line(nodes: list[Node | None]) -> int | str:
    return next((node.span.line for node in nodes if node and node.span), "-")


def _record(difference: Difference, old: str | None, new: str | None) -> dict[str, Any]:
    def lines(nodes: list[Node]) -> list[dict[str, Any]]:
        return [
            {"line": e.span and e.span.line, "text": spelled(e), "note": difference.notes.get(e)}
            for e in nodes
        ]

    changes = [change for hunk in difference.hunks for change in hunk]
    return {
        "old": old,
        "new": new,
        "function": difference.function,
        "status": difference.status,
        "removed": lines([old for old, new in changes if old and not new]),
        "added": lines([new for old, new in changes if new and not old]),
        "mix": difference.mix,
    }
