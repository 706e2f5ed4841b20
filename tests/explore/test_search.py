import pytest

import ptxkit
from ptxkit.analysis import SourceLines
from ptxkit.explore import find
from ptxkit.explore.patterns import Pattern
from tests.samples import kernel, sample

WMMA = "wmma.mma.sync.aligned.row.col.m8n8k4.f64.f64.f64.f64 {a, b}, {a}, {b}, {a, b};"


def found(body, pattern, **filters):
    module = ptxkit.parse(kernel(body), tolerant=True)
    return [str(hit.instruction) for hit in find(module, pattern, **filters)]


@pytest.mark.parametrize(
    ("statement", "matching", "others"),
    [
        (
            "ld.volatile.global.v4.f32 {a, b, c, d}, [p];",
            "ld ld.global ld.f32.global .v4 *.f32 ld.*.f32 l? ld.v[24] ld*f32 *",
            "l ldu ld.glob ld.shared .f64 global ld.f32.f32 .ld",
        ),
        ("ld.shared::cta.u8 a, [p];", "ld.shared ld.shared::cta", "ld.shared::cluster ld.cta"),
        (WMMA, "wmma wmma.mma *mma* .mma", "mma wmma.load"),
        ("cp.async.bulk.commit_group;", "cp.async cp.async.bulk", "cp.async.ca"),
        ("cvt.f32.f16 a, b;", "cvt.f32.f16 cvt.f16 .f32", "cvt.f16.f32"),
        ("tcgen05.wait::ld.sync.aligned;", "tcgen05.wait tcgen05.wait::ld", "tcgen05.ld"),
    ],
)
def test_patterns(statement, matching, others):
    patterns = [*matching.split(), *others.split()]
    assert [each for each in patterns if found(statement, each)] == matching.split()
    assert not any(Pattern(each).doubt() for each in matching.split())


def test_comments_do_not_match_and_unknown_instructions_do():
    body = "// ld.global.f32 a, [p];\nld.globl.f32 a, [p];"
    assert (found(body, "ld.global"), found(body, "ld.globl")) == ([], ["ld.globl.f32 a, [p];"])


@pytest.mark.parametrize(
    ("pattern", "ending"),
    [
        ("ld.globl", "did you mean `ld.global`?"),
        ("lod.global", "did you mean `ld.global`?"),
        (".f46", "did you mean `.f64`?"),
        ("ld.m16n8k8", "matches `ld.m16n8k8`"),
        ("xyz*", "matches `xyz*`"),
    ],
)
def test_doubts(pattern, ending):
    assert Pattern(pattern).doubt().endswith(ending)


@pytest.mark.parametrize("pattern", ["", ".", "ld.", "ld..f32", "ld global"])
def test_malformed_patterns(pattern):
    with pytest.raises(ValueError, match="is not a pattern"):
        found("ret;", pattern)


def test_registers():
    lines = ["mov.b32 %r10, %tid.x;", "@%r1 ret;", "ld.b32 a, [%r1+4];", "mov.b64 {%r1, b}, c;"]
    body = "\n".join(lines)
    assert found(body, "*", register="%r1") == lines[1:]
    assert found(body, "*", register="%tid") == found(body, "*", register="%tid.x") == lines[:1]


def test_loops_are_found_by_control_flow():
    jumps_back_once = "bra B; A: abs.s32 a, a; ret; B: bra A;"
    two_ways_in = "@p bra B; A: abs.s32 a, a; B: @p bra A; abs.s32 b, b;"
    assert found(jumps_back_once, "abs", in_loop=True) == []
    assert found(two_ways_in, "abs", in_loop=True) == ["abs.s32 a, a;"]


def test_source_lines_are_the_ends_of_the_chain():
    module = ptxkit.parse(sample("reduce"))
    lines, hits = SourceLines(module), find(module, "*")
    assert max(len(lines[hit.instruction]) for hit in hits) > 2
    for hit in hits:
        own, *calls = lines[hit.instruction]
        assert (hit.source_line, hit.inlined_at) == (own, calls[-1] if calls else None)
