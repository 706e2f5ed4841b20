"""An entry as plain text."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from ptxkit.diagnostics import printable
from ptxkit.reference.entry import Entry, Item, Topic, merged

_INDENT = "  "
_WIDEST_NAME = 20  # a longer one gets a line to itself
_BREAK = re.compile(
    r"(?<= )(?<!\{, )|(?=\{,)|(?=\{\.)|(?<=[^{])(?=\.)"
)  # where a line of syntax may be broken


def render(entry: Entry, width: int) -> str:
    is_plain = entry.kind in (Topic.INSTRUCTION, Topic.MODIFIER)
    title = f"{entry.name}{'' if is_plain else f' ({entry.kind})'}: {entry.summary}"
    syntax = [line for each in entry.syntax for line in _folded(each, width)]
    blocks = [
        _wrapped(printable(title), width),
        *(_wrapped(printable(each), width) for each in entry.notes),
        _wrapped(entry.text, width),
        _section("Forms" if entry.syntax[1:] and is_plain else "Syntax", syntax),
        _section("Modifiers", _columns(entry.modifiers, width, _INDENT)),
        _section("Operands", _columns(merged(entry.operands), width, _INDENT)),
        _section("Example", [_INDENT + line for line in entry.example.splitlines()]),
        list(_columns([*entry.properties, *_closing(entry)], width)),
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def _closing(entry: Entry) -> Iterator[Item]:
    if support := entry.support:
        caveat = " (a form or a modifier may need more)" if entry.is_general else ""
        yield Item("Example needs" if support.is_of_example else "Needs", f"{support}{caveat}")
    if entry.manual:
        yield Item("Manual", entry.manual)


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(lines)
    return [f"{title}:", *body] if body else []


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def _columns(items: Iterable[Item], width: int, indent: str = "") -> Iterator[str]:
    items = list(items)
    names = (len(each.name) for each in items if len(each.name) <= _WIDEST_NAME)
    margin = len(indent) + max(names, default=4) + 2
    for name, text, detail in items:
        lines = _wrapped(f"{text} ({detail})" if detail else text, width - margin)
        if len(name) > _WIDEST_NAME or not lines:
            yield indent + name
        else:
            yield (indent + name).ljust(margin) + lines.pop(0)
        yield from (" " * margin + line for line in lines)


def _folded(syntax: str, width: int) -> Iterator[str]:
    line = _INDENT
    for piece in _BREAK.split(syntax):
        if len(line) + len(piece.rstrip()) > width and line.strip():
            yield line.rstrip()
            line = _INDENT * 3
        line += piece
    yield line
