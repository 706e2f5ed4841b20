import pytest

from ptxkit import Address, Name, ParseError, check, edit, parse, parse_instruction
from tests.samples import sample


@pytest.mark.parametrize(
    ("text", "mapping", "expected"),
    [
        ("add.s32 %r1, %r2, %r1;", {"%r1": "%r2", "%r2": "%r1"}, "add.s32 %r2, %r1, %r2;"),
        ("add.s32 %r1, %r10, 1;", {"%r1": "%r7"}, "add.s32 %r7, %r10, 1;"),
        ("add.s32 \tadd,a, /* a */ 1;", {"add": "x", "a": "y"}, "add.s32 \tx,y, /* a */ 1;"),
        ("add.s32 a, b, 4;", {"b": 2, "0x4": Name("c")}, "add.s32 a, 2, c;"),
        ("@!p ld.u32 a, [b+4];", {"p": "q", Name("b"): "c"}, "@!q ld.u32 a, [c+4];"),
        ("@!p bra L;", {"p": "!q", "L": "M"}, "@q bra M;"),
        ("ld.u32 a, [b+4];", {"b": "table+8"}, "ld.u32 a, [table+12];"),
        ("ld.u32 a, [b+4];", {"b": 16, "4": 5}, "ld.u32 a, [20];"),
        ("ld.u32 a, [b+4];", {"[b + 0x4]": "[c]", "b": "d", "c": "e"}, "ld.u32 a, [c];"),
        ("ld.u32 a, [b];", {Address(Name("b")): "t[2]"}, "ld.u32 a, t[2];"),
        ("ld.u32 a, t[i+1];", {"t": "u", "i": "j"}, "ld.u32 a, u[j+1];"),
        ("ld.v2.u32 {a, b}, [c];", {"b": "_"}, "ld.v2.u32 {a, _}, [c];"),
        ("ld.v2.u32 v, [c];", {"v": "{a, b}"}, "ld.v2.u32 {a, b}, [c];"),
        ("add.s32 v.x, v.g, 1;", {"v": "{a, b}"}, "add.s32 a, b, 1;"),
        ("mov.u32 a, v.x;", {"v": "%tid"}, "mov.u32 a, %tid.x;"),
        ("mov.u32 a, %tid.x;", {"%tid": "%ctaid"}, "mov.u32 a, %ctaid.x;"),
        ("mov.u32 a, %tid.x;", {"%tid.x": "b", "%tid.y": "c"}, "mov.u32 a, b;"),
        ("mov.u64 a, t+4;", {"t": "u+4"}, "mov.u64 a, u+8;"),
        ("setp.eq.or.b32 p|q, a, 0, !r;", {"q": "s", "r": "!t"}, "setp.eq.or.b32 p|s, a, 0, t;"),
        ("call (r), f, (a, b);", {"r": "s", "f": "g", "b": 1}, "call (s), g, (a, 1);"),
        (
            "tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}];",
            {"t": "u", "x": "y"},
            "tex.1d.v4.f32.s32 {a, b, c, d}, [u, {y}];",
        ),
    ],
)
def test_operands_are_replaced_wherever_they_stand(text, mapping, expected):
    new = parse_instruction(text).substitute(mapping)
    assert str(new) == expected
    assert new.same_as(parse_instruction(expected))


def test_an_instruction_without_the_names_is_not_copied():
    inst = parse_instruction("add.s32 a, b, (1 << 2);")
    assert inst.substitute({"c": "d", "a": "a", "1": 3}) is inst


@pytest.mark.parametrize(
    ("mapping", "error", "message"),
    [
        ({"p": 1}, ValueError, "`1` cannot stand inside `@p`"),
        ({"b": "[c]"}, ValueError, r"`\[c\]` cannot stand inside `\[b\]`"),
        ({"[b]": "c"}, ValueError, "operand|address"),
        ({"a": "1 +"}, ParseError, "expected"),
        ({"a": None}, TypeError, "not None"),
    ],
)
def test_what_cannot_stand_there_is_refused(mapping, error, message):
    with pytest.raises(error, match=message):
        parse_instruction("@p ld.u32 a, [b];").substitute(mapping)


def test_a_parsed_module_keeps_its_layout():
    text, swap = sample("saxpy"), {"%r1": "%r2", "%r2": "%r1"}
    module = parse(text)
    for _ in range(2):
        changes = {each: each.substitute(swap) for each in module.instructions()}
        module, before = edit.rewrite(module, lambda each, _, new=changes: new.get(each)), module
        assert check(module) == [] and not module.same_as(before)
    assert str(module) == text
