import re

import pytest

from ptxkit import edit, parse
from ptxkit.analysis import SymbolTable
from tests.samples import HEADER, kernel, sample


def renamed(text, names, **options):
    module = edit.rename(parse(text), names, **options)
    assert parse(str(module)).same_as(module)
    return str(module)


@pytest.mark.parametrize(
    ("name", "old"),
    [
        *(("syntax", old) for old in ("counter", "radixes", "increment", "nothing", "$L__name")),
        *(("syntax", old) for old in ("also_nothing", "image", "$L__end")),
        ("saxpy", "saxpy"),
    ],
)
def test_every_mention_of_a_module_name_changes_and_nothing_else(name, old):
    text = sample(name)
    word = rf"(?<![\w$])(?<!globl\t)(?<!computes ){re.escape(old)}\b"
    assert renamed(text, {old: "fresh"}) == re.sub(word, "fresh", text)


def test_keywords_that_look_like_the_name_stay():
    text = renamed(sample("syntax"), {"nearest": "s"})
    assert ".samplerref s = {addr_mode_0 = clamp_to_edge, filter_mode = nearest};" in text
    body = ".reg .b32 {0}; add.u32 {0}, /* add */ {0}, 1;"
    assert renamed(kernel(body.format("add")), {"add": "x"}, within="k") == kernel(body.format("x"))


def test_a_local_name_hides_the_renamed_one():
    text = (
        ".global .b32 {0};\n.entry k() {{ st.b32 [{0}], 0; {{ .local .b32 g; st.b32 [g], 0; }} }}"
    )
    assert renamed(text.format("g"), {"g": "h"}) == text.format("h")


def test_a_prototype_inside_a_function_follows_the_definition():
    text = ".entry k() {{ .func {0}(); call {0}; }}\n.func {0}() {{}}"
    assert renamed(text.format("f"), {"f": "g"}) == text.format("g")


def test_debug_data_follows_a_label():
    text = sample("debug")
    new = renamed(text, {"$L__func_end0": "end"}, within="_Z5clampii")
    assert new == text.replace("$L__func_end0", "end")


def test_a_register_that_dwarf_names_is_refused():
    for names in ({"%r2": "x"}, {"%r": "%x"}):
        with pytest.raises(ValueError, match="DWARF"):
            edit.rename(parse(sample("debug")), names, within="_Z5clampii")


@pytest.mark.parametrize(
    ("body", "names", "expected"),
    [
        (".reg .b8 a, b; st.b8 [a], b;", {"a": "b", "b": "a"}, ".reg .b8 b, a; st.b8 [b], a;"),
        (".reg .b8 r<3>; st.b8 [r1], r02;", {"r": "x"}, ".reg .b8 x<3>; st.b8 [x1], x2;"),
        (
            ".reg .b8 r<3>;\nst.b8 [r1], r2;",
            {"r1": "x"},
            ".reg .b8 r<3>;\n.reg .b8 x;\nst.b8 [x], r2;",
        ),
        ("t: .branchtargets L<2>; L0: L1:", {"L1": "M"}, "t: .branchtargets L0, M; L0: M:"),
        ("{ L: bra L; } { L: bra L; }", {"L": "M"}, "{ M: bra M; } { M: bra M; }"),
        (".reg .b8 a; { .reg .b8 b; }", {"a": "b"}, ".reg .b8 b; { .reg .b8 b; }"),
    ],
)
def test_local_names(body, names, expected):
    assert renamed(kernel(body), names, within="k") == kernel(expected)


def test_a_symbol_picks_one_of_two_with_the_same_name():
    module = parse(kernel("{ L: bra L; } { L: bra L; }"))
    second = SymbolTable(module).lookup("L", list(module.instructions())[1])
    assert str(edit.rename(module, {second: "M"})) == kernel("{ L: bra L; } { M: bra M; }")


@pytest.mark.parametrize(
    ("body", "names", "message"),
    [
        (".reg .b8 a, b;", {"a": "b"}, "would both be"),
        (".reg .b8 a, b;", {"a": "c", "b": "c"}, "would both be"),
        (".reg .b8 a;", {"a": "p"}, "would both be"),
        (".reg .b8 a, r<4>;", {"a": "r3"}, "would both be"),
        (".reg .b8 x3, r<4>;", {"r": "x"}, "would both be"),
        (".reg .b8 x<1>, r<4>;", {"r": "x"}, "would both be"),
        (".reg .b8 r<4>;", {"r1": "r2"}, "already declared"),
        (".reg .b8 r<4>;", {"r1": "x", "r2": "x"}, "would both be"),
        (".reg .b8 a; { .reg .b8 b; st.b8 [0], a; }", {"a": "b"}, "would both be"),
        (".reg .b8 a; st.b8 [g], 0;", {"a": "g"}, "would both be"),
        (".reg .b8 a; st.b8 [unknown], 0;", {"a": "unknown"}, "would both be"),
        ("bra L; L:", {"L": "g"}, "would both be"),
        (".reg .b8 r<4>;", {"r": "x1"}, "cannot end in a digit"),
        (".reg .b8 a;", {"a": "%tid"}, "special register"),
        (".reg .b8 a;", {"a": "1a"}, "not a PTX name"),
        (".reg .b8 r<4>;", {"r4": "x"}, "does not declare"),
    ],
)
def test_collisions_and_captures_are_refused(body, names, message):
    module = parse(f"{HEADER}.global .b8 g;\n.entry k(.param .u8 p) {{ {body} }}")
    with pytest.raises(ValueError, match=message):
        edit.rename(module, names, within="k")


@pytest.mark.parametrize("names", [{"counter": "total"}, {"radixes": "n"}, {"swap": "returned"}])
def test_a_module_name_may_not_be_captured(names):
    with pytest.raises(ValueError, match="would both be"):
        edit.rename(parse(sample("syntax")), names)


def test_a_renamed_operand_keeps_its_span():
    module = parse(kernel(".reg .b32 a;\nadd.u32 a, a, 1;"))
    (old,), (new,) = (
        module.instructions(),
        edit.rename(module, {"a": "b"}, within="k").instructions(),
    )
    assert (str(new.a), new.a.span) == ("b", old.a.span)
