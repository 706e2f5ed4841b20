"""Boxes and arrows, written as DOT, Mermaid or SVG. Whatever text they hold stays text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ptxkit.diagnostics import printable

Format = Literal["text", "dot", "mermaid", "svg"]

_GRAPHVIZ_SECONDS = 60
_FILLS = {"plain": "#ffffff", "entry": "#dcecfb", "exit": "#e3f4e1", "faint": "#eeeeee"}
_ARROWS = {
    "plain": "",
    "back": ', color="#c2410c", penwidth=2, constraint=false',
    "maybe": ", style=dashed",
}
_MERMAID_ARROWS = {"plain": "-->", "back": "==>", "maybe": "-.->"}


class GraphvizError(RuntimeError):
    """Graphviz's `dot` is missing, or could not draw the graph."""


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


def render(diagram: Diagram, format: Format) -> str:
    if format not in ("dot", "mermaid", "svg"):
        raise ValueError(f"no format is called {format!r}")
    text = "\n".join([*(_mermaid if format == "mermaid" else _dot)(diagram), ""])
    return _svg(text) if format == "svg" else text


def _nested(diagram: Diagram) -> Iterator[Box | Frame | None]:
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
    yield f'  graph [label="{_in_dot(diagram.title)}", labelloc=t, rankdir={diagram.direction},'
    yield '    fontname="Helvetica"];'
    yield '  node [shape=box, style=filled, fontname="Courier", fontsize=10, margin="0.15,0.06"];'
    yield '  edge [fontname="Courier", fontsize=10];'
    for part in _nested(diagram):
        if isinstance(part, Box):
            label = "".join(f"{_in_dot(line)}\\l" for line in part.lines)
            yield f'  {part.id} [label="{label}", fillcolor="{_FILLS[part.style]}"];'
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
    for part in _nested(diagram):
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


def _svg(dot: str) -> str:
    import subprocess

    try:
        done = subprocess.run(
            ["dot", "-Tsvg"],
            input=dot,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_GRAPHVIZ_SECONDS,
        )
    except FileNotFoundError:
        raise GraphvizError(
            "SVG needs Graphviz, whose `dot` is not on PATH: install it, or choose dot or mermaid"
        ) from None
    except subprocess.TimeoutExpired:
        raise GraphvizError(
            f"Graphviz did not finish in {_GRAPHVIZ_SECONDS} seconds: choose text or dot"
        ) from None
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"
        raise GraphvizError(f"Graphviz failed: {reason}")
    return done.stdout
