import pytest

from ptxkit.ide import kernel_runs
from ptxkit.ide.hover import hover
from ptxkit.ide.statement_hover import explain_at
from tests.ide.cursors import at, in_kernel

TILE = ".shared .align 4 .f32 tile[4096];"
INDEX = "mov.u32 %r1, %tid.x; mov.u32 %r2, tile; ld.param.u32 %r3, [n]; ld.param.u64 %rd1, [out];\n"


def shown(body, block=None, **module):
    found = hover(*at(in_kernel(body, before=module.pop("before", TILE), **module), block=block))
    return found and found.markdown


def test_an_opcode_has_its_own_form_and_no_other():
    document, offset = at(in_kernel("l‸d.global.nc.v2.f32 {%f1, %f2}, [%rd1];"))
    start, end, markdown = hover(document, offset)
    assert document.text[start:end] == "ld.global.nc.v2.f32"
    assert "```ptx\nld.global.nc.v2.f32 d, [a];\n```" in markdown
    assert "(2 x .f32)" in markdown and "sm_32 or later" in markdown and ".shared" not in markdown


@pytest.mark.parametrize(
    ("body", "opening"),
    [
        ("mul.h‸i.u32 %r1, %r2, %r3;", "**`.hi`**: "),
        ("mul.h‸i", "**`.hi`**: "),
        ("cvt.rni.f32.f‸32 %f1, %f2;", "**`.f32`**: the type to convert from"),
        ("mov.u32 %r1, %tid.‸x;", "**`%tid`** (special register)"),
        (".lo‸cal .b8 x;", "**`.local`** (state space)"),
        (".local .b‸8 x;", "**`.b8`** (type)"),
        ('.prag‸ma "nounroll";', "**`.pragma`** (directive)"),
        ("mov.f32 %f1, 0f3D‸CCCCCD;", "`0f3DCCCCCD` is `0.1`, a 32-bit float"),
        ("mov.f32 %f1, 0f7F7‸FFFFF;", "`0f7F7FFFFF` is `3.4028235e+38`"),
        ("mov.f32 %f1, 0fFF8‸00000;", "`0fFF800000` is `-inf`"),
        ("mov.f64 %rd1, -0d3F‸F8000000000000;", "`-0d3FF8000000000000` is `-1.5`, a 64-bit"),
        ("and.b32 %r1, %r1, -3‸2;", "`-32` = `0xFFFFFFE0`\n"),
        (
            "mov.b32 %r1, 10653‸53216;",
            "`1065353216` = `0x3F800000`; as the bits of a `.f32`, `1.0`",
        ),
        ("shfl.sync.up.b32 %r1, %r2, 1, ‸0, -1;", "Operand `c`: "),
    ],
)
def test_what_a_word_means(body, opening):
    assert shown(body).startswith(opening)


@pytest.mark.parametrize(
    "body", ["// add.s‸32", "/* %ti‸d */", '.pragma "a‸dd";', "  ‸  ", "wha‸t;"]
)
def test_some_places_have_nothing_to_say(body):
    assert shown(body) is None


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("mad.lo.u32 %r9, %r1, 4, %r2;", "`tile + 4 * tid.x`."),
        ("mov.u32 %r4, %ctaid.x; mad.lo.u32 %r9, %r4, %r3, %r1;", "`n * ctaid.x + tid.x`."),
        ("sub.u32 %r9, 7, %r1;", "`-tid.x + 7`."),
        ("shr.u32 %r9, %r1, 5;", "`tid.x / 32`; same in all lanes of a warp."),
        ("rem.u32 %r4, %r1, 3; shl.b32 %r9, %r4, 2;", "`4 * (tid.x % 3)`."),
        ("shr.u32 %r4, %r1, 1; xor.b32 %r9, %r4, %r1;", "`tid.x ^ (tid.x >> 1)`."),
        (
            "and.b32 %r4, %r1, 24; shl.b32 %r5, %r1, 3; xor.b32 %r6, %r4, %r5;"
            "xor.b32 %r7, %r6, 8; add.u32 %r9, %r7, %r2;",
            "`tile + ((tid.x << 3) ^ (tid.x & 24) ^ 8)`.",
        ),
        ("mul.lo.u32 %r9, %r1, %r1;", "0, 1, 4, 9, 16, 25, ... from thread 0 on."),
        ("add.u32 %r9, %r3, 1;", "`n + 1`; same in all threads of a block."),
        ("shr.u32 %r9, %r2, 4;", "same in all threads of a block."),  # the address is made up
        ("ld.shared.u32 %r4, [%r2]; atom.shared.add.u32 %r9, [%r2], 1;", "may differ from thread"),
        (
            "mov.u32 %r9, %r1; L: add.u32 %r9, %r9, 128; setp.lt.s32 %p1, %r9, %r3; @%p1 bra L;",
            "`tid.x + 128` at first, and `128` more in each round.",
        ),
        (
            "mov.u32 %r9, 1; L: mul.lo.u32 %r9, %r9, 3; setp.lt.s32 %p1, %r9, %r3; @%p1 bra L;",
            "`3` at first, and then it changes",
        ),
    ],
)
def test_a_registers_value(code, value):
    title = "Value in its loop" if "bra" in code else "Value"
    assert f"{title}: {value}" in shown(f"{INDEX}{code}\nst.global.u32 [%rd1], %‸r9;", block=(64,))


def test_a_misspelt_mnemonic_gets_two_lines():
    assert shown("st.glo‸bl.f32 [%rd1], %f1;") == (
        "`st`: Store to memory.\n\nNo form is spelled so: `st` has no modifier `.globl`."
    )


def test_a_predicates_value():
    assert "true in threads 0 to 31;" in shown(f"{INDEX}setp.lt.u32 %‸p1, %r1, 32;")
    assert "`tid.x >= n`" in shown(f"{INDEX}setp.ge.s32 %‸p1, %r1, %r3;")


def test_the_shape_of_the_block_is_said():
    body = "mov.u32 %‸r1, %tid.y;"
    assert "`tid.y`" in shown(body) and "Assuming blocks of 32 x 8 threads" in shown(body)
    assert "In blocks of 4 x 4 threads" in shown(body, heading=" .reqntid 4, 4")


def test_a_register_says_where_it_was_set_and_is_read():
    body = "mov.u32 %r1, 1;\n@%p1 mov.u32 %r1, 2;\nadd.u32 %r2, %r1, %r1;"
    markdown = shown(body.replace("%r2, %r1", "%r2, %‸r1"))
    assert markdown.startswith("```ptx\n.reg .b32 %r1\n```")
    assert "- line 12: `mov.u32 %r1, 1;` Value: `1`.\n- line 13: `@%p1 mov.u32 %r1," in markdown
    assert "Read on line 14." in shown(body.replace("%r1", "%‸r1", 1))
    assert "does not set it" in shown("add.u32 %r2, %‸r1, 1;")


def test_the_declaration_of_one_register_says_where_it_is_set():
    assert shown(".reg .b32 ‸x;\nmov.b32 x, 1;\nadd.u32 x, x, 1;").endswith("Set on lines 13, 14.")


CALLEE = (
    TILE
    + """
.func f(.param .b32 at)
{
    .reg .b32 %r<4>;
    ld.param.b32 %r1, [at]; shr.u32 %r2, %r1, 4; ld.shared.u32 %r3, [%r1];
}"""
)
CALL = "{ .param .b32 a; st.param.b32 [a], %r4; call f, (a); }"


@pytest.mark.parametrize(
    ("word", "calls", "said"),
    [
        ("%r1,", 1, "Value: `tile + 128 * tid.x`."),
        ("%r2,", 1, "Value: may differ from thread to thread."),  # the address is made up
        ("%r1,", 2, "Value: may differ from thread to thread."),
        ("ld.shared", 1, "**A bank conflict of 32 ways**"),
    ],
)
def test_a_function_is_followed_from_the_kernel_that_calls_it(word, calls, said):
    body = INDEX + "mad.lo.u32 %r4, %r1, 128, %r2;" + f"{CALL} add.u32 %r4, %r4, 4;" * calls
    markdown = shown(body, before=CALLEE.replace(word, f"‸{word}", 1), block=(32,))
    assert said in markdown and "As k calls it. In blocks of 32 threads." in markdown


def test_threads_are_not_followed_in_a_kernel_with_an_error_or_a_long_one(monkeypatch):
    assert "it has an error" in shown("mov.u32 %‸r1, 1; add.u32 %r1, nothing, 1;")
    monkeypatch.setattr(kernel_runs, "MAX_HOVER_INSTRUCTIONS", 3)
    callee = ".func f() { ret; ret; }"
    assert "over 3 instructions" in shown("mov.u32 %‸r1, 1; call f;", before=callee)


@pytest.mark.parametrize(
    ("code", "cost"),
    [
        ("mad.lo.u32 %r4, %r1, 4, %r2; l‸d.shared.u32 %r5, [%r4];", "**No bank conflict**"),
        ("mad.lo.u32 %r4, %r1, 32, %r2; l‸d.shared.u32 %r5, [%r4];", "**A bank conflict of 8 ways"),
        (
            "mad.wide.u32 %rd2, %r1, 4, %rd1; s‸t.global.u32 [%rd2], 0;",
            "A warp touches **4 sectors",
        ),
        ("mad.wide.u32 %rd2, %r1, 16, %rd1; s‸t.global.u32 [%rd2], 0;", "A warp touches **16 sec"),
    ],
)
def test_an_access_starts_with_its_cost(code, cost):
    assert shown(INDEX + code).startswith(cost)


def test_sizes_and_offsets():
    assert "16,384 bytes, aligned to 4." in shown("mov.u32 %r1, ti‸le;")
    assert "Parameter 2 of 2: 8 bytes, aligned to 8, at offset 8." in shown(
        "ld.param.u64 %rd1, [o‸ut];"
    )
    assert "`%rd0` to `%rd8`" in hover(*at(in_kernel("").replace("%rd<", "%r‸d<"))).markdown


def test_a_function_is_demangled():
    markdown = shown(
        "call _Z3‸fooif;", before=".extern .func _Z3fooif(.param .b32 a, .reg .f32 b);"
    )
    assert markdown.startswith("```cpp\nfoo(int, float)\n```")
    assert "    .param .b32 a,\n    .reg .f32 b\n)" in markdown and "Not defined" in markdown


def test_a_label_that_starts_a_loop():
    assert "a loop of 2 instructions. Named on line 13." in shown(
        "‸L: not.pred %p1, %p1;\n@%p1 bra L;"
    )


def test_text_from_the_input_stays_text(tmp_path):
    (tmp_path / "`a`.cu").write_text("x\n  ``` <b>[a](b)\x1b\n")
    text = in_kernel(".loc 1 ‸2 3", before='.file 1 "`a`.cu"')
    markdown = hover(*at(text, path=str(tmp_path / "k.ptx"))).markdown
    assert markdown == "`` `a`.cu:2:3 ``\n\n````cpp\n``` <b>[a](b)\\x1b\n````"


def test_inline_ptx_needs_no_module():
    template = "{ .reg .pred p; setp.ne.b32 p, %2, 0; @p ld.global.v2.f32 {%0, %1}, [%3]; }"
    found = explain_at(template, template.index("global"))
    assert template[found.start : found.end] == ".global"
    assert "ld.global.v2.f32 d, [a];" in found.markdown
    assert explain_at(template, template.index("%3")).markdown.startswith("Operand `[a]`")
