import random
import sys
from itertools import combinations

import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.explore import draw_control_flow
from ptxkit.explore.draw.diagrams import MOST_BOXES, Box, Diagram, Frame
from ptxkit.explore.draw.flow_graph import flow_diagram
from ptxkit.explore.draw.pictures import calls_picture, flow_picture, lay_out
from tests.samples import each_sample, kernel

SKIPS = "".join(f"@p bra S{n};\nnot.b32 a, a;\nS{n}:\n" for n in range(200))
LARGE = {
    "a loop of many branches": f"top:\n{SKIPS}@p bra top;\nret;",
    "many loops": "".join(f"L{n}: @p bra L{n};\n" for n in range(300)),
    "a deep nest": "".join(f"L{n}: not.b32 a, a;\n" for n in range(150))
    + "".join(f"@p bra L{n};\n" for n in reversed(range(150))),
    "a switch": "t: .branchtargets L<300>;\nbrx.idx a, t;\n"
    + "".join(f"L{n}: bra end;\n" for n in range(300))
    + "end: ret;",
    "a tangle": "".join(f"L{n}: @p bra L{random.Random(n).randrange(400)};\n" for n in range(400)),
    "dead code": "ret;\n" * 300,
}


def flow_of(text):
    module = ptxkit.parse(text)
    return ModuleAnalyses(module).of(module.kernels[-1]).flow


def holds(outer, inner):
    return (outer.x <= inner.x <= outer.x + outer.width - inner.width) and (
        outer.y <= inner.y <= outer.y + outer.height - inner.height
    )


def overlap(a, b):
    return -a.width < a.x - b.x < b.width and -a.height < a.y - b.y < b.height


def touches(box, x, y):
    return box.x - 3 <= x <= box.x + box.width + 3 and box.y - 3 <= y <= box.y + box.height + 3


@each_sample
def test_a_picture_has_every_block_arrow_and_loop_in_its_place(text):
    flow = flow_of(text)
    width, height, boxes, arrows, frames, note = flow_picture(flow)
    assert (len(boxes), len(frames), note) == (len(flow.blocks), len(flow.loops), "")
    assert all(0 < e.x < width - e.width and 0 < e.y < height - e.height for e in boxes + frames)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    for block, box in zip(flow.blocks, boxes, strict=True):
        loop = flow.loop_of(block)
        assert sum(holds(frame, box) for frame in frames) == (loop.depth if loop else 0)
        ((first, last),) = box.link
        assert all(first <= each.span.line <= last for each in block.instructions)
    edges = [(block.index, each.index) for block in flow.blocks for each in block.successors]
    assert [(each.tail, each.head) for each in arrows] == edges
    for arrow in arrows:
        assert touches(boxes[arrow.tail], *arrow.points[:2])
        assert touches(boxes[arrow.head], *arrow.tip)
        assert len(arrow.points) % 6 == 2 and bool(arrow.label) == bool(arrow.label_at)


@pytest.mark.parametrize("body", LARGE.values(), ids=LARGE)
def test_a_summary_is_small_and_accounts_for_every_instruction(body):
    flow = flow_of(kernel(body))
    picture = flow_picture(flow)
    assert "Summarised" in picture.note and 1 < len(picture.boxes) < MOST_BOXES
    counts = [int(box.lines[-1].split()[0].replace(",", "")) for box in picture.boxes]
    assert sum(counts) == len([*flow.function.instructions()])
    assert sum(len(box.link or ()) for box in picture.boxes) == len(flow.blocks)


def test_a_summary_keeps_the_large_loop_and_folds_the_small_ones():
    flow = flow_of(kernel(f"top: not.b32 a, a;\n{LARGE['many loops']}@q bra top;\nret;"))
    summary = flow_diagram(flow, None, brief=True, whole=False)
    assert sum(isinstance(each, Frame) for each in summary.parts) == 1
    assert sum(arrow.style == "back" for arrow in summary.arrows) == 1
    assert any(" loops" in each.lines[1] for each in summary.parts if isinstance(each, Box))


def test_a_small_tangle_is_drawn_whole():
    jumps = (f"L{n}: @p bra L{random.Random(n).randrange(100)};\n" for n in range(100))
    flow = flow_of(kernel("".join(jumps)))
    picture = flow_picture(flow)
    assert (len(picture.boxes), picture.note) == (100, "")
    assert len(picture.arrows) == sum(len(block.successors) for block in flow.blocks)


def test_only_svg_is_summarised_and_only_if_wanted():
    flow = flow_of(kernel("ret;\n" * 130))
    assert "Summarised" in draw_control_flow(flow, format="svg")
    assert draw_control_flow(flow, format="svg", whole=True).count('class="node"') == 130
    assert draw_control_flow(flow, format="dot").count("fillcolor") == 130


def test_a_large_call_graph_keeps_what_is_nearest_the_kernels():
    chain = "".join(f".func f{n}() {{ call f{max(n - 1, 0)}; }}" for n in range(500))
    calls = ModuleAnalyses(ptxkit.parse(chain + ".entry k() { call f499; }")).calls
    picture = calls_picture(calls, str)
    *shown, rest = picture.boxes
    assert [each.link for each in shown[:3]] == ["k", "f499", "f498"]
    assert rest.lines == [f"{501 - len(shown)} more functions"]
    assert (picture.arrows[-1].head, "of 501" in picture.note) == (len(shown), True)


def test_a_picture_of_calls_leaves_out_what_takes_no_part_in_them():
    module = ptxkit.parse(".func f() {} .entry alone() {} .entry k() { call f; }")
    assert {e.link for e in calls_picture(ModuleAnalyses(module).calls, str).boxes} == {"f", "k"}


def test_no_text_reaches_graphviz_and_none_is_changed():
    text = '"]; <b>&amp; \\N'
    parts = [Frame("f", text, None), Box("b", [text, "\x1b"], within="f")]
    picture = lay_out(Diagram(text, "TB", parts, []))
    assert (picture.frames[0].title, picture.boxes[0].lines) == (text, [text, "\\x1b"])


def test_an_empty_module_has_an_empty_picture():
    assert calls_picture(ModuleAnalyses(ptxkit.parse("")).calls, str).boxes == []


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_dot_on_the_path_serves_without_the_package(monkeypatch, tmp_path):
    (dot := tmp_path / "dot").write_text('#!/bin/sh\necho "drawn with $1"\n')
    dot.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert draw_control_flow(flow_of(kernel("ret;")), format="svg") == "drawn with -Tsvg\n"
