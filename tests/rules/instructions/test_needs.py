import pytest

import ptxkit
from tools import cuda

OLD = {"version": "7.0", "target": "sm_80"}


def test_the_latest_version_needed_is_named_at_its_modifier(problems):
    ((diagnostic, marked),) = problems("ld.relaxed.gpu.shared::cta.u32 %r1, [%r2];", **OLD)
    assert (diagnostic.code, marked) == ("needs-version", ".shared::cta")
    assert (
        diagnostic.message
        == "`.shared::cta` on `ld` needs PTX 7.8 or later, and the version is 7.0"
    )


def test_a_special_register_needs_a_target_and_a_version_in_one_diagnostic(problems):
    ((diagnostic, marked),) = problems("mov.u32 %r1, %clusterid.x;", **OLD)
    assert (diagnostic.code, marked) == ("needs-target", "%clusterid.x")
    assert "`sm_90` or later" in diagnostic.message
    assert "PTX 7.8" in diagnostic.notes[-1]


def test_a_later_chip_may_lack_a_feature(problems):
    assert problems("wgmma.fence.sync.aligned;", target="sm_90a") == []
    ((diagnostic, _),) = problems("wgmma.fence.sync.aligned;", target="sm_100a")
    assert diagnostic.notes == ("the targets that have this instruction: sm_90a",)


def test_constant_banks_came_and_went():
    def codes(version):
        body = ".reg .b32 x; ld.const[2].b32 x, [x];"
        module = ptxkit.parse(f".version {version}\n.target sm_10\n.entry k {{ {body} }}")
        return [each.code for each in ptxkit.check(module)]

    assert [*map(codes, ["1.4", "2.1", "2.2"])] == [["needs-version"], [], ["removed-feature"]]


def mma(shape, types, rest=""):
    d, operands = "{%f0, %f1, %f2, %f3}", "{%r0, %r1, %r2, %r3}, {%r4, %r5}"
    return f"mma.sync.aligned.{shape}.row.col.f32.{types} {d}, {operands}, {d}{rest};"


SCALES = ", %r0, {0, 0}, %r1, {0, 0}"
SCALED_MMA = mma("m16n8k64.kind::mxf4.block_scale", "e2m1.e2m1.f32.ue8m0", SCALES)
COPY = "mbarrier::complete_tx::bytes"


@pytest.mark.parametrize(
    ("statement", "target", "subject", "marked"),
    [
        (mma("m16n8k16", "f16.f16.f32"), "sm_75", "`.m16n8k16` on `mma`", ".m16n8k16"),
        (mma("m16n8k8", "tf32.tf32.f32"), "sm_75", "`.tf32` on `mma`", ".tf32"),
        (mma("m16n8k16", "bf16.bf16.f32"), "sm_75", "`mma` with `.bf16 .m16n8k16`", ".m16n8k16"),
        (mma("m16n8k32", "e4m3.e4m3.f32"), "sm_80", "`.e4m3` on `mma`", ".e4m3"),
    ],
)
def test_the_shape_or_type_that_needs_a_target_is_blamed(
    problems, statement, target, subject, marked
):
    ((diagnostic, text),) = problems(statement, target=target)
    assert (diagnostic.message.partition(" needs ")[0], text) == (subject, marked)


def test_the_shapes_that_the_target_has_are_named(problems):
    ((diagnostic, _),) = problems(mma("m16n8k16", "f16.f16.f32"), target="sm_75")
    assert diagnostic.notes == ("this version and target have `.m16n8k8`",)


def test_a_long_mnemonic_is_blamed_for_what_sets_its_form_apart(problems):
    copy = f"cp.async.bulk.shared::cta.global.{COPY} [%r0], [%rd0], 16, [%r1];"
    ((_, marked),) = problems(copy, version="8.0")
    assert marked == ".shared::cta"


@pytest.mark.parametrize(
    ("statement", "target", "meaning", "better"),
    [
        (SCALED_MMA, "sm_120", "the suffix `f` adds", "sm_120f"),
        ("cvt.rn.satfinite.s2f6x2.f32 %h0, %f0, %f1;", "sm_120", "the suffix `a` adds", "sm_120a"),
        ("cvt.rn.satfinite.s2f6x2.f32 %h0, %f0, %f1;", "sm_120f", "GPUs of its family", "sm_120a"),
    ],
)
def test_a_wrong_suffix_is_explained(problems, statement, target, meaning, better):
    ((diagnostic, _),) = problems(statement, version="9.1", target=target)
    assert any(meaning in note for note in diagnostic.notes)
    assert any(f"`.target {better}`" in note for note in diagnostic.notes)


@pytest.mark.parametrize(
    ("statement", "target", "lax", "due"),
    [
        ("ld.global.u32 %r1, [%rd1]; ld.global.u32 %r1, [%rd1].unified;", "sm_90", "7.8", "8.0"),
        ("membar.proxy.async;", "sm_90", "8.0", "9.4"),
        (
            "cp.async.bulk.global.shared::cta.bulk_group.b128 [%rd1], [%r1], 16;",
            "sm_90",
            "8.0",
            "9.3",
        ),
        ("cp.async.ca.shared::cta.global [%r1], [%rd1], 16;", "sm_80", "7.0", "7.8"),
        ("st.async.b32 [%rd1], %r1;", "sm_90", "8.1", "8.7"),
        ("nanosleep.u32 10;", "sm_70", "6.2", "6.3"),
    ],
)
def test_a_version_that_ptxas_overlooks_is_required_and_only_warned_of(
    module_with, statement, target, lax, due
):
    early, late = (module_with(statement, version=each, target=target) for each in (lax, due))
    found = ptxkit.check(ptxkit.parse(early))
    assert [(each.severity, each.code) for each in found] == [("warning", "needs-version")]
    assert ptxkit.requires(ptxkit.parse(early)).version == due
    assert not ptxkit.check(ptxkit.parse(late))
    if cuda.program("ptxas"):
        assert cuda.front_end_errors(early) == ""
