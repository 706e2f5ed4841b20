import re

import pytest

import ptxkit
from ptxkit.highlighting.patterns import TokenClass, classify, token_patterns
from ptxkit.highlighting.textmate import SCOPES, grammar
from ptxkit.isa import table
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS
from tests.samples import each_sample
from tools.generate import GRAMMAR


def classes(text):
    return [(kind, text[start:end]) for kind, start, end in classify(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "@!p ld.global.L1::no_allocate.v2.f32",
            "operator:@ operator:! name:p opcode:ld space:.global modifier:.L1::no_allocate "
            "modifier:.v2 type:.f32",
        ),
        (
            "cp.async.bulk.tensor.2d.shared::cluster",
            "opcode:cp.async.bulk.tensor modifier:.2d space:.shared::cluster",
        ),
        ("tcgen05.wait::ld.sync", "opcode:tcgen05.wait modifier:::ld modifier:.sync"),
        ("tcgen05.ld.16x64b", "opcode:tcgen05.ld modifier:.16x64b"),
        ("max.s32 max, min;", "opcode:max type:.s32 name:max punctuation:, name:min punctuation:;"),
        ("add .s32", "opcode:add type:.s32"),
        ("exit: exit", "label:exit punctuation:: opcode:exit"),
        ("bra $L__BB0_2", "opcode:bra label:$L__BB0_2"),
        ("returned", "name:returned"),
        (
            "%tid.x %tidy %clock64",
            "special_register:%tid.x register:%tidy special_register:%clock64",
        ),
        ("%r1.h0", "register:%r1 modifier:.h0"),
        (".reg.b32 %r<4>", "space:.reg type:.b32 register:%r operator:< number:4 operator:>"),
        (".weak .entry trap", "directive:.weak directive:.entry function:trap"),
        ("r) vprintf", "name:r punctuation:) function:vprintf"),
        ("call (r)", "opcode:call punctuation:( name:r punctuation:)"),
        ("0f3F800000 .25 1.e-3 7U", "number:0f3F800000 number:.25 number:1.e-3 number:7U"),
        ("7 % 4", "number:7 operator:% number:4"),
        ("@@DWARF .4byte", "directive:@@DWARF directive:.4byte"),
        ('#line 2 "a//b"', 'directive:#line number:2 string:"a//b"'),
        ("\ufeffret;\r\n\x1a\0", "opcode:ret punctuation:;"),
        ("ld.", "opcode:ld punctuation:."),
        ('é ` "open\nret', 'invalid:é invalid:` invalid:"open opcode:ret'),
    ],
)
def test_tokens_get_their_classes(text, expected):
    assert " ".join(f"{kind}:{token}" for kind, token in classes(text)) == expected


@pytest.mark.parametrize(
    ("kind", "token"),
    [
        ("comment", '/* "a\n// b */'),
        ("comment", "// a\rb /*"),
        ("string", '.source_begin\n é " /* .source_end\n  .source_end'),
    ],
)
def test_what_is_inside_a_comment_or_embedded_source_is_not_ptx(kind, token):
    assert classes(f"{token}\r\nret") == [(kind, token), ("opcode", "ret")]


def test_an_unclosed_comment_runs_to_the_end():
    assert classes("/* a\n/* b\n") == [("comment", "/* a\n/* b\n")]


def test_every_word_of_the_table_is_known():
    for opcode in table.opcodes():
        assert classes(f"{opcode.name}.b32")[0] == ("opcode", opcode.name)
        for modifier in opcode.modifiers():
            kinds = {kind for kind, _ in classes(f"ld{modifier}")[1:]}
            assert kinds in ({"modifier"}, {"type"}, {"space"}), modifier
    for name in SPECIAL_REGISTERS:
        assert classes(name) == [("special_register", name)]
    for arch in map(str, ARCHS):
        assert classes(arch) == [("target", arch)]


@each_sample
def test_the_opcodes_are_where_the_parser_finds_them(text):
    module = ptxkit.parse(text)
    parsed = [inst.opcode for function in module.functions for inst in function.instructions()]
    assert [token for kind, token in classes(text) if kind == "opcode"] == parsed


def test_no_pattern_captures():
    assert {re.compile(pattern).groups for _, pattern in token_patterns()} == {0}


def test_the_grammar_is_fresh():
    assert set(SCOPES) == set(TokenClass)
    assert GRAMMAR.read_text() == grammar(), "run make generate"
