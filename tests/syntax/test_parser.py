import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

import ptxkit
from ptxkit import (
    Address,
    Aggregate,
    ByteMask,
    CallList,
    Coordinates,
    Element,
    GenericAddress,
    Immediate,
    Name,
    Negated,
    Offset,
    Pair,
    Selector,
    Sink,
    SpecialRegister,
    Vector,
)
from ptxkit.enums import Linkage, Space, Type
from tests.samples import HEADER, each_sample, kernel, sample
from tools.fuzz.invariants import check_text

a, b = Name("a"), Name("b")


@pytest.mark.parametrize(
    ("text", "operand"),
    [
        ("a", a),
        ("%tid.x", SpecialRegister("%tid", "x")),
        ("0f3F800000", Immediate(1.0)),
        ("-0d4000000000000000", Immediate(-2.0)),
        ("017", Immediate(15)),
        ("0b11U", Immediate(3)),
        ("WARP_SZ", Immediate(32)),
        ("[a]", Address(a, 0)),
        ("[ a + -4*2 ]", Address(a, -8)),
        ("[240]", Address(None, 240)),
        ("[a].unified", Address(a, unified=True)),
        ("a+8", Offset(a, 8)),
        ("a[b+1]", Element(a, Offset(b, 1))),
        ("{a, _}", Vector((a, Sink()))),
        ("a|b", Pair(a, b)),
        ("!a", Negated(a)),
        ("-a.h0", Negated(Selector(a, "h0"), "-")),
        ("[a, {b}]", Coordinates((a, Vector((b,))))),
        ("(a, b)", CallList((a, b))),
    ],
)
def test_operands(text, operand):
    assert ptxkit.parse_operand(text) == operand


def test_variables():
    variables = {each.name: each for each in ptxkit.parse(sample("syntax")).variables}
    total, offset = variables["total"], variables["offset"]
    assert (total.linkage, total.space, total.align) == (Linkage.VISIBLE, Space.GLOBAL, 8)
    assert (offset.type, offset.dims) == (Type.S32, (None, 2))
    assert offset.initializer.elements[0] == Aggregate((Immediate(-1), Immediate(0)))
    (unified,) = ptxkit.parse(".global .attribute(.unified(19, 95)) .f32 u;").variables
    assert unified.attributes[0].arguments == (19, 95)
    assert variables["pointers"].initializer.elements[2] == Offset(
        GenericAddress(Name("offset")), 8
    )
    assert variables["pieces"].initializer.elements[0] == ByteMask(Immediate(255), Name("counter"))


def test_functions():
    module = ptxkit.parse(sample("syntax"))
    assert (module.version, module.target, module.address_size) == ("9.0", "sm_90a", 64)
    assert module.functions[0].body is None
    first = module.kernels[0]
    assert [(p.ptr.space, p.ptr.align) for p in first.params[:2]] == [("global", 16), (None, 4)]
    assert (first.params[2].ptr, first.params[2].dims) == (None, (12,))
    assert (first.directives[0].name, first.directives[0].values) == ("maxntid", (256, 1, 1))


@pytest.mark.parametrize(
    "text",
    [
        "",
        ".align 0x10 .global .align 4 .b8 a[0x10], b<010>;",
        ".extern .const[2] .b32 bank[];",
        ".func () f\n.func g;\n.entry k .maxntid 0x20, WARP_SZ {}",
        ".entry k(.param .u64 .align 8 a, .param .u64 .ptr .texref b) {}",
        '.entry k .language "ptx", 3 { t: .branchtargets n<2>; p: .callprototype ()_ (); }',
        ".entry k { .loc 1 2 3, function_name .debug_str+4, inlined_at 1 2 3 }",
        '.global .b8 s[] = "text";',
        '# 12 "a.h" 1 3\n',
        ".nv_intermediate_source_section { .code_block { // c\n"
        '.ir_name: "TileIR" .sourceFileName: 1\n'
        '.source_begin\n  any { "text .source_end // here\r\n.source_end\n// d\n} }',
        '.metadata_section { .metadata_domain 1 .metadata 1 {"a", .b32 4, .metadata_label "t"} }',
        ".global .u8 a[] = {" + "1, -2, 0xFF(b), generic(b)+4,\n" * 9 + "0f7FC00001};",
        ".entry k { mov.b64 {a,b} , [ c + 0 ]; ld.b32 { a }, [ c + 0x10 ] ; add.s32 a,b,  c; }",
    ],
)
def test_rare_spellings_survive(text):
    assert "syntax" not in [each.code for each in ptxkit.parse(text, tolerant=True).diagnostics]
    check_text(text)


@each_sample
def test_every_span_holds_its_node(text):
    for node in ptxkit.walk(ptxkit.parse(text)):
        written = text[node.span.start : node.span.end]
        if isinstance(node, ptxkit.Statement):
            assert written == str(node)
        elif isinstance(node, ptxkit.Operand) and "/" not in written:
            assert "".join(written.split()) == "".join(str(node).split())
        for child in node.children():
            assert node.span.start <= child.span.start <= child.span.end <= node.span.end


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
        lambda data: data + b"\0\0",
        lambda data: data.replace(b"    ", b"\t"),
        lambda data: data + b"// caf\xc3\xa9 caf\xe9\0",
    ],
    ids=["crlf", "bom", "no-newline", "nuls", "tabs", "non-ascii"],
)
def test_files_as_people_have_them(change, tmp_path):
    clean = sample("syntax").encode()
    (path := tmp_path / "k.ptx").write_bytes(data := change(clean))
    module = ptxkit.parse_file(path)
    assert module.same_as(ptxkit.parse(clean))
    assert str(module).encode("utf-8", "surrogateescape") == data


def test_tokenize():
    tokens = ptxkit.tokenize('ld.shared::cta a, [1.5] // c\n"s" `')
    kinds = "name dot_word name punctuation punctuation number punctuation comment string invalid"
    assert [token.kind for token in tokens] == kinds.split()
    assert (tokens[-2].text, tokens[-2].span.line, tokens[-2].span.column) == ('"s"', 2, 1)


def test_parse_instruction():
    assert str(ptxkit.parse_instruction("@p ret")) == "@p ret;"
    assert ptxkit.parse_instruction("ret // a; b").comments == ("// a; b",)
    for text in ("abs.u32 a, b;", "ret; ret;", ""):
        with pytest.raises(ptxkit.ParseError):
            ptxkit.parse_instruction(text)


@pytest.mark.parametrize("enabled", [True, False])
def test_threads_leave_the_collector_as_it_was(enabled):
    texts = [sample("reduce"), kernel("oops"), HEADER] * 8
    (gc.enable if enabled else gc.disable)()
    try:
        with ThreadPoolExecutor(4) as pool:
            printed = list(pool.map(lambda text: str(ptxkit.parse(text, tolerant=True)), texts))
        assert gc.isenabled() == enabled
    finally:
        gc.enable()
    assert printed == texts
