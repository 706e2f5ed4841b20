import pytest

import ptxkit
from tests.samples import HEADER, kernel

# In each text, `^` stands before the place of an error.
IN_KERNEL = [
    ("st^.globl.f32 [a], b;", "unknown-modifier", "did you mean `.global`?"),
    ("abs^.u32 a, b;", "unknown-modifier", "does not take the type `.u32`"),
    ("^ad.s32 a, b, c;", "unknown-instruction", "did you mean `add`?"),
    ("^mbarrier.arive.b64 a, [b];", "unknown-instruction", "`mbarrier.arrive`"),
    ("cp.async.bulk^.tensr.1d [a], [b];", "unknown-modifier", "did you mean `.tensor`?"),
    ("add.rn^.rz.f32 a, b, c;", "modifier-combination", "cannot go with `.rn`"),
    ("add.ftz^.ftz.f32 a, b, c;", "modifier-combination", "is repeated"),
    ("^ld.global a, [b];", "missing-modifier", "`.b8`"),
    ("^add.s32 a, b;", "operand-count", "takes 3 operands, not 2"),
    ("add.s32 a, b, c, ^d;", "operand-count", "not 4"),
    ("ld.u32 a, ^b;", "operand-shape", "must be an address in brackets"),
    ("ld.u32 a, [b^-4];", "syntax", "`+-4`"),
    ("ld.u32 a, [b+^1.5];", "bad-offset", "an offset is an integer"),
    ("add.s32 a, b ^c;", "syntax", "expected `,` or `;`"),
    ("add.s32 a, b, c^\nret;", "missing-semicolon", "expected `;`"),
    ("ret^\nexit;", "missing-semicolon", "found `exit`"),
    ("mov.u32 a, b^\n.reg .b32 c;", "missing-semicolon", "found `.reg`"),
    ("mov.u32 a, ^09;", "bad-number", "is not a number"),
    ("mov.f64 a, ^1e999;", "bad-number", "outside the range"),
    ("mov.f32 a, -^0f3F800000;", "syntax", "only in parentheses"),
    ("mov.u32 a, 7^%3;", "syntax", "found `%3`"),
    ("cp ^.async.wait_all;", "syntax", "part of the instruction's name"),
    (".reg ^.bf16 a;", "syntax", "only instructions have the type"),
    ("^.rag .b32 a;", "syntax", "did you mean `.reg`?"),
    ('.pragma ^"nounroll;', "bad-character", "not closed"),
    ("^.visible .shared .b8 a;", "syntax", "cannot stand inside a function"),
    ("^.func f() { ret; }", "syntax", "cannot stand inside a function"),
    ("@p ^{ ret; }", "syntax", "expected an instruction"),
    ("^DONE\nret;", "syntax", "a label needs a `:`"),
    ("ret;^;", "syntax", "one too many"),
]
AT_TOP_LEVEL = [
    ("^Once upon a time; there was\na kernel { or two }.", "syntax", "expected a directive"),
    ("^__global__ void k(float *p) { p[0] = 1; }", "syntax", "CUDA source"),
    ("^#define N 4", "bad-character", "no preprocessor"),
    ("^/* never closed\n.entry k() {}", "bad-character", "never closed"),
    (".entry k() {\nret;^", "unclosed-block", "on line 4"),
    (".entry k() {\nret;\n^.entry j() {}", "unclosed-block", "expected `}`"),
    (".entry k()\n^.shared .b8 a;\n.reg .b32 b;\nret;\n}", "syntax", "expected `{`"),
    (".func f()\n^.shared .b8 a;\nret;\n}", "syntax", "expected `{`"),
    (".func f()^\n", "open-prototype", "may have been cut"),
    (".entry k() { add.s32 a,^", "syntax", "the end of the file"),
    (".entry k() ^.maxntd 4 { ret; }", "syntax", "did you mean `.maxntid`?"),
    (".global .u32 a^\0b;", "bad-character", "binary, or UTF-16"),
]


@pytest.mark.parametrize(
    ("marked", "code", "words"),
    [(kernel(text), *rest) for text, *rest in IN_KERNEL]
    + [(HEADER + text, *rest) for text, *rest in AT_TOP_LEVEL],
    ids=[ascii(text) for text, *_ in IN_KERNEL + AT_TOP_LEVEL],
)
def test_one_error_at_the_token_at_fault(marked, code, words):
    with pytest.raises(ptxkit.ParseError) as caught:
        ptxkit.parse(marked.replace("^", ""))
    (diagnostic,) = caught.value.diagnostics
    assert (diagnostic.code, diagnostic.span.start) == (code, marked.index("^"))
    assert words in str(caught.value)


def test_one_run_reports_every_error():
    text = HEADER + ".global .u33 g;\n.entry k(.param x) {\nfoo;\nmov.u32 a, [;\nret\n}\n.func {}"
    lines = [each.span.line for each in ptxkit.parse(text, tolerant=True).diagnostics]
    assert lines == [4, 5, 6, 7, 8, 10]


@pytest.mark.parametrize(
    "text",
    [
        kernel("bra DONE;\nDONE\nret;"),
        kernel(".reg .b32 %r4>;\nmov.b32 %r1, %r2;"),
        kernel("bra DONE;\n{\nDONE: ret;"),
        HEADER + ".entry k() {\nbra CUT_OFF;",
    ],
)
def test_a_syntax_error_leaves_no_name_undeclared(text):
    module = ptxkit.parse(text, tolerant=True)
    assert len(module.diagnostics) == 1
    assert ptxkit.check(module) == module.diagnostics


def test_a_comment_does_not_silently_swallow_a_file_with_bare_crs():
    with pytest.raises(ptxkit.ParseError, match="CR alone"):
        ptxkit.parse(("// by hand\n" + kernel("ret;")).replace("\n", "\r"))
    assert ptxkit.parse(kernel("ret;").replace("\n", "\r")).kernels


def test_rendering():
    with pytest.raises(ptxkit.ParseError) as caught:
        ptxkit.parse(kernel("\tst.globl.f32 [a], b;"), file="k.ptx")
    assert str(caught.value) == (
        "error[unknown-modifier]: `st` has no modifier `.globl`\n"
        " --> k.ptx:6:4\n"
        "  |\n"
        "6 |     st.globl.f32 [a], b;\n"
        "  |       ^^^^^^\n"
        "  = did you mean `.global`?"
    )


def test_a_long_line_is_cut_around_the_caret():
    text = ".global .u8 a[] = {" + "1, " * 9999 + "?" + ", 1" * 9999 + "};"
    *_, line, carets = ptxkit.parse(text, tolerant=True).diagnostics[0].render().splitlines()
    assert len(line) < 200
    assert line[carets.index("^")] == "?"


def test_control_characters_are_escaped():
    (diagnostic,) = ptxkit.parse(b"\x1b[2J\xe9", tolerant=True, file="\x07").diagnostics
    assert diagnostic.render().replace("\n", "").isprintable()
    assert "\\x1b[2J\\xe9" in diagnostic.render()


def test_at_most_100_are_printed():
    with pytest.raises(ptxkit.ParseError) as caught:
        ptxkit.parse(kernel("foo;\n" * 130))
    assert len(caught.value.diagnostics) == 130
    assert str(caught.value).count("error[") == 100
    assert "30 more" in str(caught.value)


def test_a_future_instruction_stays():
    text = kernel("@p tcgen09.teleport.far::away.b32  {a, b},[c+4];")
    module = ptxkit.parse(text, tolerant=True)
    (inst,) = module.instructions()
    assert type(inst) is ptxkit.UnknownInstruction
    assert (inst.opcode, inst.modifiers) == ("tcgen09", (".teleport", ".far::away", ".b32"))
    assert [str(each) for each in (inst.guard, *inst.operands)] == ["@p", "{a, b}", "[c+4]"]
    assert str(module) == text


@pytest.mark.parametrize(
    "unfinished",
    [
        "ld.glo",
        "ld.",
        "ld",
        "ld.u32",
        "ld.u32 a, [",
        "ld.u32 a, [b+",
        "st.v2.u32 [a], {b,",
        ".reg",
        ".loc 1",
    ],
)
@pytest.mark.parametrize(
    "following",
    ["add.s32 a, b, c;", "ret;", "membar.gl;", "@p bra L;", "L: ret;", ".reg .b32 c;"],
)
def test_an_unfinished_line_leaves_the_next_alone(unfinished, following):
    module = ptxkit.parse(kernel(f"{unfinished}\n{following}"), tolerant=True)
    first, *rest = module.kernels[0].body
    assert (type(first), str(first)) == (ptxkit.BadStatement, unfinished)
    assert " ".join(map(str, rest)) == following
    assert [each.span.line for each in module.diagnostics] == [first.span.line]


@pytest.mark.parametrize("unfinished", [".global .u32", ".global .u32 a,", ".global .u32 a ="])
def test_an_unfinished_declaration_leaves_the_next_alone(unfinished):
    module = ptxkit.parse(f"{HEADER}{unfinished}\n.global .u32 b;", tolerant=True)
    assert [each.name for each in module.variables] == ["b"]
    assert [each.span.line for each in module.diagnostics] == [4]


@pytest.mark.parametrize(
    "text",
    [
        "ld.glo\n{\nret;\n}",
        "@p\nadd.s32 a b;",
        "fma.rn.f32 a,\nb c,\nmin,\nd;",
        ".func f(.reg .b32 a b,\n.reg .b32 c);",
    ],
)
def test_a_mistake_on_several_lines_is_one_error(text):
    assert len(ptxkit.parse(kernel(text), tolerant=True).diagnostics) == 1
