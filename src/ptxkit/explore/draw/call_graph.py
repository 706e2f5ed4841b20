"""A module's calls, as an outline or a picture."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ptxkit.analysis import CallGraph
from ptxkit.diagnostics import counted, printable
from ptxkit.explore.draw.diagrams import Arrow, Box, Diagram, Format, render
from ptxkit.explore.wording import indent, short_name
from ptxkit.nodes import Function

_OUTLINE_WIDTH = 100
_BOX_WIDTH = 64


def draw_calls(calls: CallGraph, *, format: Format = "text") -> str:
    """SVG comes from Graphviz, and may raise `GraphvizError`."""
    if format == "text":
        outline = _outline(_diagram(calls, _OUTLINE_WIDTH))
        return "".join(f"{printable(line)}\n" for line in outline)
    return render(_diagram(calls, _BOX_WIDTH), format)


def _diagram(calls: CallGraph, width: int) -> Diagram:
    """Indirect calls with the same possible targets share one box, which saves many arrows."""
    ids = {function: f"f{number}" for number, function in enumerate(calls.functions)}
    boxes = [_box(calls, function, id, width) for function, id in ids.items()]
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


def _box(calls: CallGraph, function: Function, id: str, width: int) -> Box:
    notes = {
        "kernel": function.is_kernel,
        "external": function.body is None,
        "recursive": calls.is_recursive(function),
    }
    lines = [short_name(function.name, width), *(note for note, holds in notes.items() if holds)]
    return Box(id, lines, "entry" if function.is_kernel else "plain" if function.body else "faint")


def _outline(diagram: Diagram) -> Iterator[str]:
    """Kernels first, then what nothing calls. A function's calls are listed where it first is."""
    boxes = {box.id: box for box in diagram.parts if isinstance(box, Box)}
    leaving: dict[str, list[Arrow]] = {id: [] for id in boxes}
    for arrow in diagram.arrows:
        leaving[arrow.tail].append(arrow)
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
