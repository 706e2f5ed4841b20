"""Diagrams laid out as plain geometry, for a front that draws them in its own colours.

Lengths are whole pixels from the top left, for monospace text of 12 pixels. Graphviz is told only
sizes, so no text from the input reaches it, and the result does not depend on installed fonts.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from math import ceil
from typing import Any, NamedTuple

from ptxkit.analysis import CallGraph, ControlFlowGraph, SourceLines
from ptxkit.diagnostics import printable
from ptxkit.explore.draw.call_graph import Spelling, calls_diagram
from ptxkit.explore.draw.diagrams import Arrow, Box, Diagram, Frame, Link, nested
from ptxkit.explore.draw.flow_graph import flow_diagram
from ptxkit.explore.draw.graphviz import layout_of

CHARACTER_WIDTH, LINE_HEIGHT = 7.2, 16
PADDING_X, PADDING_Y = 10, 6  # between a box and its text
_MARGIN = 8
_PER_INCH = 72
_MOST_LABELLED = 40  # arrows; room for their labels makes a layout take three times as long
_LONGEST_JUMPS = 2000  # in boxes; over twice the most in any kernel of CUB that was tried

Point = tuple[int, int]


class PlacedBox(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    lines: list[str]
    style: str  # plain, entry, exit, faint or folded
    link: Link


class PlacedArrow(NamedTuple):
    tail: int  # indices of boxes
    head: int
    points: list[int]  # x and y of a start, and then of three points for each cubic Bezier curve
    tip: Point  # the arrowhead runs from the last point to here
    label: str
    label_at: Point | None  # its centre; None in a large graph
    style: str  # plain, taken, back or maybe


class PlacedFrame(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    title: str  # there is room for it at the top left
    depth: int


class Picture(NamedTuple):
    width: int
    height: int
    boxes: list[PlacedBox]
    arrows: list[PlacedArrow]
    frames: list[PlacedFrame]  # outer ones first
    note: str  # what was left out of a graph too large to read


def flow_picture(flow: ControlFlowGraph, source_lines: SourceLines | None = None) -> Picture:
    """A box links to its lines of PTX. Raises `GraphvizError`."""
    return lay_out(flow_diagram(flow, source_lines, brief=True, whole=False))


def calls_picture(calls: CallGraph, spell: Spelling) -> Picture:
    """A box links to its function's name. Raises `GraphvizError`."""
    return lay_out(calls_diagram(calls, spell))


def lay_out(diagram: Diagram) -> Picture:
    sheet = _Sheet(json.loads(layout_of("\n".join(_sizes_in_dot(diagram)))))
    boxes = [each for each in diagram.parts if isinstance(each, Box)]
    numbers = {box.id: number for number, box in enumerate(boxes)}
    depths: dict[str | None, int] = {None: 0}
    frames = []
    for frame in (each for each in nested(diagram) if isinstance(each, Frame)):
        depths[frame.id] = depths[frame.within] + 1
        frames.append(sheet.frame(frame, depths[frame.id]))
    arrows = [sheet.arrow(at, arrow, numbers) for at, arrow in enumerate(diagram.arrows)]
    return Picture(*sheet.size, [*map(sheet.box, boxes)], arrows, frames, diagram.note)


def _sizes_in_dot(diagram: Diagram) -> Iterator[str]:
    """An arrow that closes a loop is turned round, so that it keeps the header above the body."""
    yield f"digraph {{ rankdir={diagram.direction}; nodesep=0.3; ranksep=0.35;"
    if _is_tangled(diagram):
        yield "splines=line; nslimit=2; mclimit=0.2;"  # care would take seconds, and help little
    yield 'node [shape=box, fixedsize=true, label=""]; edge [arrowsize=0.7];'
    for part in nested(diagram):
        if isinstance(part, Box):
            width, height = (length / _PER_INCH for length in _size(part))
            yield f"{part.id} [width={width:.4f}, height={height:.4f}];"
        elif part:
            yield f"subgraph cluster_{part.id} {{ labeljust=l; margin=12; {_room(part.title)};"
        else:
            yield "}"
    has_room = len(diagram.arrows) <= _MOST_LABELLED
    for at, (tail, head, label, style) in enumerate(diagram.arrows):
        room = _room(label) if label and has_room else ""
        ends = f"{head} -> {tail} [dir=back," if style == "back" else f"{tail} -> {head} ["
        yield f"{ends} id={at}, weight={3 if style == 'plain' else 1} {room}];"
    yield "}"


def _is_tangled(diagram: Diagram) -> bool:
    """Whether its jumps go far, all told. Graphviz routes each past every block on its way."""
    places = {each.id: at for at, each in enumerate(diagram.parts)}
    length = sum(abs(places[each.tail] - places[each.head]) for each in diagram.arrows)
    return diagram.direction == "TB" and length > _LONGEST_JUMPS


def _size(box: Box) -> tuple[int, int]:
    width = max(map(_width, box.lines)) + 2 * PADDING_X
    return width + width % 2, len(box.lines) * LINE_HEIGHT + 2 * PADDING_Y


def _width(text: str) -> int:
    return ceil(len(printable(text)) * CHARACTER_WIDTH)


def _room(text: str) -> str:
    """An empty label as large as the text."""
    size = f'fixedsize="true" width="{_width(text) + 8}" height="{LINE_HEIGHT}"'
    return f'label=<<table border="0" {size}><tr><td></td></tr></table>>'


class _Sheet:
    """Reads Graphviz's JSON, in which y runs upwards."""

    def __init__(self, laid_out: dict[str, Any]) -> None:
        self._left, bottom, right, self._top = map(float, laid_out["bb"].split(","))
        self.size = ceil(right - self._left) + 2 * _MARGIN, ceil(self._top - bottom) + 2 * _MARGIN
        self._objects = {each["name"]: each for each in laid_out.get("objects", ())}
        self._edges = {int(each["id"]): each for each in laid_out.get("edges", ())}

    def box(self, box: Box) -> PlacedBox:
        (x, y), (width, height) = self._centre(box.id), _size(box)
        lines = [*map(printable, box.lines)]
        return PlacedBox(x - width // 2, y - height // 2, width, height, lines, box.style, box.link)

    def frame(self, frame: Frame, depth: int) -> PlacedFrame:
        left, bottom, right, top = self._objects[f"cluster_{frame.id}"]["bb"].split(",")
        (x, y), (far_x, far_y) = self._point(f"{left},{top}"), self._point(f"{right},{bottom}")
        return PlacedFrame(x, y, far_x - x, far_y - y, printable(frame.title), depth)

    def arrow(self, at: int, arrow: Arrow, numbers: dict[str, int]) -> PlacedArrow:
        edge = self._edges[at]
        if "pos" in edge:
            marked, *path = edge["pos"].split()  # `e,x,y` or `s,x,y` is the tip
            tip, points = self._point(marked[2:]), [*map(self._point, path)]
            points = points[::-1] if arrow.style == "back" else points
        else:  # Graphviz found no route
            start, tip = self._centre(arrow.tail), self._centre(arrow.head)
            points = [start, start, tip, tip]
        label_at = self._point(edge["lp"]) if arrow.label and "lp" in edge else None
        flat = [number for point in points for number in point]
        ends = numbers[arrow.tail], numbers[arrow.head]
        return PlacedArrow(*ends, flat, tip, printable(arrow.label), label_at, arrow.style)

    def _centre(self, id: str) -> Point:
        return self._point(self._objects[id]["pos"])

    def _point(self, text: str) -> Point:
        x, y = map(float, text.split(","))
        return round(x - self._left) + _MARGIN, round(self._top - y) + _MARGIN
