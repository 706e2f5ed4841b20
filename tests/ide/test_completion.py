import pytest

from ptxkit.ide.completion import completions, documentation
from tests.ide.cursors import at, in_kernel

NAMES = """\
.file 3 "a.cu"
.global .u32 counter;
.shared .f32 tile[8];
.const .f32 scale;
.func _Z3fooi(.param .b32 a) { ret; }
"""


def labels(text):
    return [each.label for each in completions(*at(text)).items]


def offered(body, **module):
    return labels(in_kernel(body, before=NAMES, **module))


@pytest.mark.parametrize(
    ("body", "wanted", "unwanted"),
    [
        ("‸", "add cp.async.bulk .reg .loc", "wgmma.fence tcgen05.mma .entry .version"),
        ("@!%p1 s‸", "st setp", ".reg"),
        ("again: ‸", "add .branchtargets", ""),
        ("add.s32 %r1, %r2, %r3\n    mu‸", "mul", "%r1"),
        ("{ .‸ }", ".reg .param .shared", "add .branchtargets .visible"),
        ("ld.‸", ".global .shared::cluster .f32 .relaxed", ".wb .pred"),
        ("ld.shared.v4.‸", ".f32", ".f64 .nc .global .L2::128B"),
        ("ld.shared:‸", ".shared::cta", ""),
        ("ld.‸.f32 %f1, [%rd1];", ".global .v4", ".u32"),
        ("mul.‸", ".lo .wide .f32", ".s32"),
        ("mul.wide.‸", ".s32 .u16", ".s64 .f32"),
        ("cp.async.‸", ".cg .bulk .wait_all", ".global"),
        ("mma.sync.aligned.m16n8k8.row.col.f32.tf32.‸", ".tf32", ".f16 .bf16"),
        ("@‸", "%p0 %p2", "%r1 %p3"),
        ("@!%‸ ret;", "%p1", "%r1"),
        ("add.f32 %f1, ‸", "%f2 %r1", "%rd1 %p1 %tid.x tile"),
        ("add.u32 %r1, %‸", "%r2", "%f1 %h1 %tid.x"),
        ("add.u32 %r1 ‸", "", "%r2"),
        ("setp.lt.u32 %p1|‸", "%p2", "%r1"),
        ("mul.wide.u32 ‸", "%rd1", "%r1"),
        ("mov.u32 %r1, ‸", "%tid.x %clusterid.z %laneid tile", "%tid %clock64 %f1"),
        ("mov.u32 ‸", "%r1", "%tid.x tile"),
        ("mov.u32 %r1, %tid.‸", ".x .z", ".w"),
        (".reg .v2 .f32 v; add.f32 %f1, v.‸", ".x .y", ".z"),
        ("mov.b32 {%h1, ‸", "%h2", "%r1 %rd1"),
        ("ld.global.v2.f32 {%f1, ‸}, [%rd1];", "%f2", "%p1 %h1 %rd1"),
        ("ex2.approx.approx.‸", ".ftz", ".approx"),
        ("ld.global.v2.f32 {%f1, %f2}, [‸", "%rd1 counter", "%r1 %f1 tile n"),
        ("ld.shared.f32 %f1, [‸];", "%r1 tile", "counter"),
        ("ld.param.u32 %r1, [‸", "n out", "tile"),
        ("mbarrier.init.b64 [‸", "%rd1 tile", "%r1 counter"),
        ("mov.u32 %r1, c‸", "scale", "counter"),
        ("st.param.u32 [‸", "", "n"),
        ("cp.async.ca.shared.global [%r1], [%rd1], ‸", "4 8 16", "%r1 5"),
        ("bra ‸;\n    done:", "done", "%r1 tile k"),
        ("call ‸", "_Z3fooi", "k tile %f1"),
        ("call foo‸", "_Z3fooi", ""),
        ("{ .param .b32 arg;\ncall.uni\n_Z3fooi,\n(\n‸\n); }", "arg", "tile n"),
        ("{ .reg .u32 inner; } add.u32 ‸\n.reg .u32 later;", "%r1", "inner later"),
        (".reg .‸", ".pred .b32 .v4", ".reg .texref .bf16"),
        (".shared .align 4 .‸", ".f32", ".pred .align"),
        (".reg .b32 ‸", "", ".b32 %r1"),
        (".loc ‸", "3", ""),
        ("a: b: table: .branchtargets a, ‸", "b", "%r1"),
    ],
)
def test_in_a_body(body, wanted, unwanted):
    found = set(offered(body))
    assert set(wanted.split()) <= found and found.isdisjoint(unwanted.split())


@pytest.mark.parametrize(
    ("body", "word", "lacking", "having"),
    [
        ("‸", "wgmma.mma_async", ("sm_90", "8.7"), ("sm_90a", "8.7")),
        ("‸", "elect", ("sm_90", "7.8"), ("sm_90", "8.0")),
        ("tcgen05.‸", ".wait::ld", ("sm_90a", "8.7"), ("sm_100a", "8.7")),
        ("add.‸", ".bf16", ("sm_80", "8.7"), ("sm_90", "8.7")),
        (
            "shfl.up.b32 %r1, %r1, 1, 0; mov.u32 %r1, ‸",
            "%clusterid.x",
            ("sm_80", "8.7"),
            ("sm_90", "8.7"),
        ),
    ],
)
def test_only_what_the_header_has(body, word, lacking, having):
    assert word not in offered(body, target=lacking[0], version=lacking[1])
    assert word in offered(body, target=having[0], version=having[1])


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", ".version .entry", "add .reg .loc"),
        (".version 8.0\n.‸", ".target .visible", ".version"),
        (".version 7.0\n.target ‸", "sm_80 sm_75", "sm_90"),
        (".version ‸\n.target sm_90", "7.8 9.0", "7.7"),
        (".version 8.0\n.target sm_80, ‸", "debug", "sm_80"),
        (
            ".version 8.0\n.target sm_80\n.‸",
            ".global .section",
            ".tex .nv_intermediate_source_section",
        ),
        (".visible .‸", ".entry .func .global", ".reg .visible"),
        (".entry k(.‸", ".param", ".reg"),
        (".func f(.param .b32 a,\n .‸)\n{\n}", ".param .reg", ".b32"),
        (".entry k(.param .u64 .‸ p) { }", ".ptr", ".u64"),
        (
            ".version 8.0\n.target sm_80\n.entry k()\n.‸\n{\n}",
            ".maxntid",
            ".noreturn .explicitcluster",
        ),
        (
            ".version 8.0\n.target sm_90\n.entry k()\n.maxnreg 8\n.‸\n{ }",
            ".explicitcluster",
            ".maxnreg",
        ),
        (".version 8.0\n.target sm_80\n.func f() .‸ { }", ".noreturn", ".maxntid"),
        (".entry k() { }\n.‸", ".func", ".maxntid"),
        (".entry k(.param {\n.reg .u32 x;\nadd.u32 ‸\n}", "x", ""),
        (".global .u32 a;\n.global .u64 p = a‸", "a", ""),
        (".section .debug_str {\n.‸\n}", ".b8", ".reg"),
    ],
)
def test_outside_bodies(text, wanted, unwanted):
    found = set(labels(text))
    assert set(wanted.split()) <= found and found.isdisjoint(unwanted.split())


@pytest.mark.parametrize(
    "body",
    [
        "// ld.‸",
        "ret; // ‸",
        "/* ld.‸ */",
        "/*\n‸",
        '.pragma "‸";',
        '.pragma "no‸',
        "ld.xyz.‸",
        "add.u32 %r1, %r1, 1‸",
    ],
)
def test_nothing_is_offered(body):
    assert offered(body) == []


def test_a_range_gives_a_few_likely_registers():
    code = "mov.u32 %r1, 0; mov.u32 %r2, 0; mov.u32 %r700, 0;\n"
    assert offered(code + "add.u32 ‸")[0] == "%r3"
    sources = offered(code + "add.u32 %r2, ‸")
    assert sources[:3] == ["%r2", "%r700", "%r1"] and len(sources) < 30
    assert offered("add.u32 %r2, %r89‸") == ["%r89", *(f"%r89{n}" for n in range(10))]
    assert offered("add.u32 %r2, %r90‸") == ["%r90"]
    assert "%x0" in offered(".reg .u32 %x<2000000000>; add.u32 ‸")


def test_a_module_with_narrow_addresses():
    assert "%r1" in labels(in_kernel("st.global.u32 [‸").replace("size 64", "size 32"))


def test_the_exact_type_and_the_usual_order_come_first():
    assert offered("add.f32 %f1, ‸")[0].startswith("%f")
    usual = [".f32", ".v4", ".L2::128B", ".volatile", ".L1::32B"]
    assert [each for each in offered("ld.global.‸") if each in usual] == usual
    assert offered("ld.global.v4.f32 {a, b, c, d}, [p];\nld.global.‸")[0] == ".v4"


def test_the_likeliest_name_comes_first():
    assert offered(".reg .u64 pointer; call ‸")[0] == "_Z3fooi"
    assert offered("ld.param.u64 %rd1, [‸")[0] == "out"
    assert offered("ld.param.u32 %r1, [‸")[0] == "n"


def test_the_size_of_a_warp_is_offered_where_special_registers_are():
    assert "WARP_SZ" in offered("mov.u32 %r1, W‸")
    assert "WARP_SZ" not in offered("mov.f32 %f1, W‸")


def test_an_item_replaces_its_word_and_has_documentation():
    document, offset = at(in_kernel("ld.gl‸ob.f32 %f1, [%rd1];"))
    start, end, items, _ = completions(document, offset)
    (item,) = (each for each in items if each.label == ".global")
    assert document.text[start:end] == ".glob" and "main memory" in item.detail
    assert "Load from memory" in documentation(item.subject)
    assert documentation("") == documentation("no such thing") == ""
