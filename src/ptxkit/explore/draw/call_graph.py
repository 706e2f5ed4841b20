"""A module's calls, as an outline or a picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from ptxkit.analysis import CallGraph
from ptxkit.diagnostics import counted, printable
from ptxkit.explore.draw.diagrams import (
    MOST_BOXES,
    Arrow,
    Box,
    Diagram,
    Format,
    is_readable,
    render,
)
from ptxkit.explore.wording import indent, short_name
from ptxkit.nodes import Function

_OUTLINE_WIDTH = 100
_BOX_WIDTH = 64

Spelling = Callable[[str], str]
"""Gives what to show for a function's mangled name."""


def draw_calls(calls: CallGraph, *, format: Format = "text", whole: bool = False) -> str:
    """SVG comes from Graphviz, and may raise `GraphvizError`.

    It sums up a graph that is too large to read, unless `whole`. Other formats have every function.
    """
    if format == "text":
        outline = _outline(_diagram(calls, lambda name: short_name(name, _OUTLINE_WIDTH)))
        return "".join(f"{printable(line)}\n" for line in outline)
    diagram = _diagram(calls, lambda name: short_name(name, _BOX_WIDTH))
    return render(diagram if whole or format != "svg" else _readable(diagram), format)


def calls_diagram(calls: CallGraph, spell: Spelling) -> Diagram:
    """Only the functions that call or are called: this stands beside a list of them all."""
    diagram = _diagram(calls, spell)
    ends = {end for arrow in diagram.arrows for end in (arrow.tail, arrow.head)}
    return _readable(diagram._replace(parts=[each for each in diagram.parts if each.id in ends]))


def _readable(diagram: Diagram) -> Diagram:
    if is_readable(len(diagram.parts), len(diagram.arrows)):
        return diagram
    return _nearest_the_kernels(diagram)


def _nearest_the_kernels(diagram: Diagram) -> Diagram:
    """As many functions as can be read, level by level. Those that call nothing go last."""
    boxes, leaving = _boxes_and_arrows(diagram)
    called = {arrow.head for arrow in diagram.arrows}
    roots = [id for id in boxes if leaving[id] and (boxes[id].style == "entry" or id not in called)]
    order = sorted(roots, key=lambda id: boxes[id].style != "entry")[: MOST_BOXES // 4]
    seen = set(order)
    for id in order:  # it grows
        fresh = [arrow.head for arrow in leaving[id] if arrow.head not in seen]
        order += fresh
        seen.update(fresh)
    order += sorted((id for id in boxes if id not in seen), key=lambda id: not leaving[id])
    del order[MOST_BOXES:]
    while True:
        summary = _only(diagram, {id: boxes[id] for id in order}, leaving)
        if is_readable(len(summary.parts), len(summary.arrows), as_summary=True):
            return summary
        del order[len(order) * 9 // 10 :]


def _only(diagram: Diagram, kept: dict[str, Box], leaving: dict[str, list[Arrow]]) -> Diagram:
    """One box stands for all the others."""
    arrows = [arrow for id in kept for arrow in leaving[id] if arrow.head in kept]
    arrows += [Arrow(id, "rest") for id in kept if any(e.head not in kept for e in leaving[id])]
    total = sum(isinstance(each, Box) and bool(each.link) for each in diagram.parts)
    shown = sum(bool(each.link) for each in kept.values())
    rest = Box("rest", [counted(total - shown, "more function")], "folded")
    note = f"Summarised: {shown:,} of {total:,} functions are shown, those nearest the kernels."
    return diagram._replace(parts=[*kept.values(), rest], arrows=arrows, note=note)


def _boxes_and_arrows(diagram: Diagram) -> tuple[dict[str, Box], dict[str, list[Arrow]]]:
    """The boxes, and the arrows that leave each, by id."""
    boxes = {box.id: box for box in diagram.parts if isinstance(box, Box)}
    leaving: dict[str, list[Arrow]] = {id: [] for id in boxes}
    for arrow in diagram.arrows:
        leaving[arrow.tail].append(arrow)
    return boxes, leaving


def _diagram(calls: CallGraph, spell: Spelling) -> Diagram:
    """Indirect calls with the same possible targets share one box, which saves many arrows."""
    ids = {function: f"f{number}" for number, function in enumerate(calls.functions)}
    boxes = [_box(calls, function, id, spell) for function, id in ids.items()]
    arrows: list[Arrow] = []
    pointers: dict[int, str] = {}  # calls through one table or signature share their `targets`
    for function, tail in ids.items():
        heads: Counter[str] = Counter()
        for _, targets, is_indirect in calls.calls(function):
            if is_indirect and id(targets) not in pointers:
                pointer = pointers[id(targets)] = f"p{len(pointers)}"
                boxes.append(Box(pointer, ["(indirect call)"], "faint"))
                arrows += [Arrow(pointer, ids[each], style="maybe") for each in targets]
            heads.update([pointers[id(targets)]] if is_indirect else map(ids.__getitem__, targets))
        for head, count in heads.items():
            label = counted(count, "call") if count > 1 else ""
            arrows.append(Arrow(tail, head, label, "back" if head == tail else "plain"))
    return Diagram("", "LR", [*boxes], arrows)


def _box(calls: CallGraph, function: Function, id: str, spell: Spelling) -> Box:
    notes = {
        "kernel": function.is_kernel,
        "external": function.body is None,
        "recursive": calls.is_recursive(function),
    }
    lines = [spell(function.name), *(note for note, holds in notes.items() if holds)]
    style = "entry" if function.is_kernel else "plain" if function.body else "faint"
    return Box(id, lines, style, link=function.name)


def _outline(diagram: Diagram) -> Iterator[str]:
    """Kernels first, then what nothing calls. A function's calls are listed where it first is."""
    boxes, leaving = _boxes_and_arrows(diagram)
    called = {arrow.head for arrow in diagram.arrows}
    listed: set[str] = set()
    for root in sorted(boxes, key=lambda id: (boxes[id].style != "entry", id in called)):
        pending = [] if root in listed else [(0, root, "")]
        while pending:
            depth, id, label = pending.pop()
            name, *notes = boxes[id].lines
            notes += filter(None, [label, "see above" if id in listed and leaving[id] else ""])
            yield indent("  ", depth) + name + (f"  [{', '.join(notes)}]" if notes else "")
            if id not in listed:
                listed.add(id)
                pending += [(depth + 1, each.head, each.label) for each in reversed(leaving[id])]
