"""A function's control flow, as an outline or a picture."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ptxkit.analysis import BasicBlock, ControlFlowGraph, Loop, SourceLine, SourceLines
from ptxkit.analysis.flow.blocks import scoped_statements
from ptxkit.analysis.flow.control_flow import block_graph
from ptxkit.analysis.source_lines import outermost_line
from ptxkit.diagnostics import counted, printable
from ptxkit.explore.draw.diagrams import Arrow, Box, Diagram, Format, Frame, is_readable, render
from ptxkit.explore.draw.folding import folded
from ptxkit.explore.wording import cut, indent, short_name, spell_position
from ptxkit.nodes.access import spell_out

_FOLDERS = re.compile(r"\A.*[/\\]")
_NAME_WIDTH = 100
_LABEL_WIDTH = 32
_STATEMENT_WIDTH = 56
_FIRST_SHOWN, _LAST_SHOWN = 6, 3  # of a long block's instructions
_MOST_TABLE_ARROWS = 200


def draw_control_flow(
    graph: ControlFlowGraph,
    *,
    format: Format = "text",
    whole: bool = False,
    source_lines: SourceLines | None = None,
) -> str:
    """SVG comes from Graphviz, and may raise `GraphvizError`.

    It sums up a graph that is too large to read, unless `whole`. Other formats have every block.
    With `source_lines`, each loop is named by its line in the user's own code.
    """
    if format == "text":
        return "".join(f"{printable(line)}\n" for line in _outline(graph, source_lines))
    return render(
        flow_diagram(graph, source_lines, brief=False, whole=whole or format != "svg"), format
    )


def flow_diagram(
    graph: ControlFlowGraph, lines: SourceLines | None, *, brief: bool, whole: bool
) -> Diagram:
    """A `brief` box only counts its instructions, and names their source lines."""
    diagram = _diagram(graph, lines, brief=brief)
    if whole or is_readable(len(diagram.parts), len(diagram.arrows)):
        return diagram
    sizes = {f"B{block.index}": len(block.instructions) for block in graph.blocks}
    summary = folded(diagram, partial(_region, sizes))
    note = f"Summarised: {len(graph.blocks):,} blocks are too many to read, so regions are folded."
    return summary._replace(note=note)


def _outline(graph: ControlFlowGraph, lines: SourceLines | None) -> Iterator[str]:
    name = short_name(graph.function.name, _NAME_WIDTH)
    yield f"{name}: {counted(len(graph.blocks), 'block')}, {counted(len(graph.loops), 'loop')}"
    rows = []
    for block in graph.blocks:
        loop = graph.loop_of(block)
        ways = [_way(arrow) for arrow in _arrows(graph, block)] + ["exit"] * block.is_exit
        notes = {
            f"loop header, depth {loop and loop.depth}": loop and loop.header is block,
            "in a cycle with several ways in": block in graph.repeating and not loop,
            "unreachable": block not in graph.reachable,
        }
        remark = "".join(f"  [{note}]" for note, holds in notes.items() if holds)
        if loop and loop.header is block and (place := source_of_loop(loop, lines)):
            remark += f"  // {spell_position(place)}"
        title = indent("| ", loop.depth if loop else 0) + _title(block)
        size = counted(len(block.instructions), "instruction")
        rows.append((title, _line(block), size, f"-> {', '.join(ways) or 'nowhere'}{remark}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for title, line, size, rest in rows:
        yield f"  {title:{widths[0]}}  {line:{widths[1]}}  {size:{widths[2]}}  {rest}"
    for table in _crowded_tables(graph):
        yield f"  T{table} jump table -> {', '.join(e.head for e in _table_arrows(graph, table))}"


def _way(arrow: Arrow) -> str:
    condition = f" if {arrow.label}" if arrow.label else ""
    return f"{'back to ' * (arrow.style == 'back')}{arrow.head}{condition}"


def _diagram(graph: ControlFlowGraph, lines: SourceLines | None, *, brief: bool) -> Diagram:
    parts: list[Box | Frame] = []
    for block in graph.blocks:
        loop = graph.loop_of(block)
        if loop and loop.header is block:
            title = "loop" if brief else f"loop, depth {loop.depth}"
            if place := source_of_loop(loop, lines):
                title += f", {_without_folders(spell_position(place))}"
            parts.append(Frame(f"loop{block.index}", title, _id(loop.parent)))
        style = "entry" if block is graph.entry else "exit" if block.is_exit else "plain"
        style = style if block in graph.reachable else "faint"
        text, extent = _headline(block, lines) if brief else _contents(block), _extent(block)
        parts.append(Box(f"B{block.index}", text, style, _id(loop), extent and (extent,)))
    arrows = [arrow for block in graph.blocks for arrow in _arrows(graph, block)]
    for table in _crowded_tables(graph):
        parts.append(Box(f"T{table}", [f"T{table} jump table"]))
        arrows += _table_arrows(graph, table)
    return Diagram(short_name(graph.function.name, _NAME_WIDTH), "TB", parts, arrows)


def source_of_loop(loop: Loop, lines: SourceLines | None) -> SourceLine | None:
    """The jump back has the line of the `for`; the header often has that of the body."""
    ends = (inst for block in reversed(loop.latches) for inst in block.instructions[-1:])
    found = (
        (outermost_line(lines, each) for each in (*ends, *loop.header.instructions))
        if lines
        else ()
    )
    return next(filter(None, found), None)


def _without_folders(place: str) -> str:
    return _FOLDERS.sub("", place)[-_LABEL_WIDTH:]


def _id(loop: Loop | None) -> str | None:
    return f"loop{loop.header.index}" if loop else None


def _region(sizes: dict[str, int], boxes: list[Box], loops: int) -> Box:
    blocks = [sizes[each.id] for each in boxes if each.id in sizes]
    link = tuple(extent for each in boxes if isinstance(each.link, tuple) for extent in each.link)
    hidden = counted(len(blocks), "block") + f", {counted(loops, 'loop')}" * bool(loops)
    lines = [boxes[0].lines[0], hidden, counted(sum(blocks), "instruction")]
    return Box("", lines, "folded", link=link)


def _headline(block: BasicBlock, lines: SourceLines | None) -> list[str]:
    instructions = block.instructions
    size = counted(len(instructions), "instruction")
    found = [at for each in instructions if (at := outermost_line(lines, each))] if lines else []
    if not found:
        return [_title(block), size]
    numbers = [each.line for each in found if each.path == found[0].path]
    first, last = min(numbers), max(numbers)
    place = spell_position(found[0]._replace(line=first)) + f"-{last}" * (last > first)
    return [_title(block), _without_folders(place), size]


def _contents(block: BasicBlock) -> list[str]:
    instructions = block.instructions
    hidden = len(instructions) - _FIRST_SHOWN - _LAST_SHOWN
    shown = (
        instructions[:_FIRST_SHOWN] + instructions[-_LAST_SHOWN:] if hidden > 1 else instructions
    )
    lines = [f"  {cut(spell_out(each), _STATEMENT_WIDTH)}" for each in shown]
    if hidden > 1:
        lines.insert(_FIRST_SHOWN, f"  ... {hidden:,} more")
    return [f"{_title(block)}  {_line(block)}".rstrip(), *lines]


def _arrows(graph: ControlFlowGraph, block: BasicBlock) -> Iterator[Arrow]:
    """A guarded jump's arrows have its guard; the fall-through, which comes last, has none."""
    last = block.instructions[-1:]
    guard = last[0].guard if last else None
    condition = cut(str(guard).removeprefix("@"), _LABEL_WIDTH) if guard else ""
    successors = block_graph(graph).successors[block.index]
    if successors and _is_crowded(graph, successors[0]):
        yield Arrow(f"B{block.index}", f"T{successors[0]}", condition)
        yield from (Arrow(f"B{block.index}", f"B{each}") for each in successors[1:2] if guard)
        return
    for successor in block.successors:
        falls = successor.index == block.index + 1 and successor is block.successors[-1]
        loop = graph.loop_of(successor)
        is_back = loop and loop.header is successor and block in loop
        style = "back" if is_back else "taken" if guard and not falls else "plain"
        yield Arrow(f"B{block.index}", f"B{successor.index}", "" if falls else condition, style)


def _is_crowded(graph: ControlFlowGraph, node: int) -> bool:
    """A table that many jumps share is drawn once, not as an arrow from each to every label."""
    edges = block_graph(graph)
    jumps, labels = len(edges.predecessors[node]), len(edges.successors[node])
    return node >= len(graph.blocks) and jumps > 1 and jumps * labels > _MOST_TABLE_ARROWS


def _crowded_tables(graph: ControlFlowGraph) -> list[int]:
    return [node for node in range(len(block_graph(graph).successors)) if _is_crowded(graph, node)]


def _table_arrows(graph: ControlFlowGraph, table: int) -> list[Arrow]:
    targets = dict.fromkeys(block_graph(graph).successors[table])
    return [Arrow(f"T{table}", f"B{each}") for each in targets]


def _title(block: BasicBlock) -> str:
    label = f" {cut(block.labels[0].name, _LABEL_WIDTH)}" if block.labels else ""
    return f"B{block.index}{label}"


def _line(block: BasicBlock) -> str:
    extent = _extent(block)
    return f"line {extent[0]}" if extent else ""


def _extent(block: BasicBlock) -> tuple[int, int] | None:
    placed = scoped_statements(block)
    ends = (*block.labels, *(each for each, _ in (*placed[:1], *placed[-1:])))
    first, last = (ends[0].span, ends[-1].span) if ends else (None, None)
    return (first.line, (last or first).line) if first else None
