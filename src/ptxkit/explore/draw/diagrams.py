"""Boxes and arrows, written as DOT, Mermaid or SVG. Whatever text they hold stays text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ptxkit.diagnostics import printable
from ptxkit.explore.draw.graphviz import svg_of

Format = Literal["text", "dot", "mermaid", "svg"]
Link = tuple[tuple[int, int], ...] | str | None
"""The first and last line of PTX of each block that a box stands for, or its function's name."""

MOST_BOXES = 120
_MOST_BOXES_OF_A_SUMMARY = 70
_ARROWS_A_BOX = 2
_FILLS = {"plain": "#ffffff", "entry": "#dcecfb", "exit": "#e3f4e1", "faint": "#eeeeee"}
_FOLDED_FILL = "#fdf6e3"
_ARROWS = {
    "plain": "",
    "taken": "",
    "back": ', color="#c2410c", penwidth=2, constraint=false',
    "maybe": ", style=dashed",
}
_MERMAID_ARROWS = {"plain": "-->", "taken": "-->", "back": "==>", "maybe": "-.->"}


class Frame(NamedTuple):
    """Encloses boxes, and other frames."""

    id: str
    title: str
    within: str | None


class Box(NamedTuple):
    id: str
    lines: list[str]
    style: str = "plain"
    within: str | None = None
    link: Link = None


class Arrow(NamedTuple):
    tail: str
    head: str
    label: str = ""
    style: str = "plain"


class Diagram(NamedTuple):
    title: str
    direction: Literal["TB", "LR"]
    parts: list[Box | Frame]
    arrows: list[Arrow]
    note: str = ""  # what was left out


def is_readable(parts: int, arrows: int, *, as_summary: bool = False) -> bool:
    """Whether a picture of this size is of any use. A summary should be taken in at once."""
    most = _MOST_BOXES_OF_A_SUMMARY if as_summary else MOST_BOXES
    return parts <= most and arrows <= _ARROWS_A_BOX * most


def render(diagram: Diagram, format: Format) -> str:
    if format not in ("dot", "mermaid", "svg"):
        raise ValueError(f"no format is called {format!r}")
    text = "\n".join([*(_mermaid if format == "mermaid" else _dot)(diagram), ""])
    return svg_of(text) if format == "svg" else text


def nested(diagram: Diagram) -> Iterator[Box | Frame | None]:
    """The parts in drawing order: a frame, then its contents, then None to close it."""
    contents: dict[str | None, list[Box | Frame]] = defaultdict(list)
    for each in diagram.parts:
        contents[each.within].append(each)
    pending: list[Box | Frame | None] = [*reversed(contents[None])]
    while pending:
        yield (part := pending.pop())
        if isinstance(part, Frame):
            pending += [None, *reversed(contents[part.id])]


def _dot(diagram: Diagram) -> Iterator[str]:
    yield "digraph {"
    title = "\\n".join(map(_in_dot, filter(None, (diagram.title, diagram.note))))
    yield f'  graph [label="{title}", labelloc=t, rankdir={diagram.direction},'
    yield '    fontname="Helvetica"];'
    yield '  node [shape=box, style=filled, fontname="Courier", fontsize=10, margin="0.15,0.06"];'
    yield '  edge [fontname="Courier", fontsize=10];'
    for part in nested(diagram):
        if isinstance(part, Box):
            label = "".join(f"{_in_dot(line)}\\l" for line in part.lines)
            fill = _FOLDED_FILL if part.style == "folded" else _FILLS[part.style]
            yield f'  {part.id} [label="{label}", fillcolor="{fill}"];'
        elif part:
            yield f"  subgraph cluster_{part.id} {{"
            yield f'  graph [label="{_in_dot(part.title)}", labeljust=l, fontsize=11,'
            yield '    style="rounded,filled", color="#c2410c", fillcolor="#f9731618"];'
        else:
            yield "  }"
    for tail, head, label, style in diagram.arrows:
        yield f'  {tail} -> {head} [label="{_in_dot(label and f" {label}")}"{_ARROWS[style]}];'
    yield "}"


def _in_dot(text: str) -> str:
    """Graphviz reads backslashes and HTML entities even in a plain string."""
    escaped = printable(text).translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("&"): "&amp;"})
    return escaped.encode("ascii", "xmlcharrefreplace").decode()


def _mermaid(diagram: Diagram) -> Iterator[str]:
    yield f"flowchart {diagram.direction}"
    for part in nested(diagram):
        if isinstance(part, Box):
            yield f'  {part.id}["{"<br>".join(map(_in_mermaid, part.lines))}"]:::{part.style}'
        else:
            yield f'  subgraph {part.id} ["{_in_mermaid(part.title)}"]' if part else "  end"
    for tail, head, label, style in diagram.arrows:
        yield f"  {tail} {_MERMAID_ARROWS[style]}" + (
            f'|"{_in_mermaid(label)}"| {head}' if label else f" {head}"
        )
    for style, fill in _FILLS.items():
        yield f"  classDef {style} fill:{fill},color:#000,text-align:left,font-family:monospace"


def _in_mermaid(text: str) -> str:
    """Mermaid reads HTML, Markdown, `$$` mathematics, `%%` directives and `fa:` icons in labels."""
    special = r"[^A-Za-z0-9 .,;()+=%$_-]|%(?=%)|\$(?=\$)|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])"
    return re.sub(special, lambda found: f"#{ord(found[0])};", printable(text))
