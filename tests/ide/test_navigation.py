import pytest

import ptxkit
from ptxkit.ide.navigation import definition, highlights, references
from ptxkit.ide.rename import RenameRefused, prepare_rename, rename
from ptxkit.ide.source_links import source_at, source_links
from tests.ide.cursors import at, document_of, in_kernel, replaced
from tests.samples import sample

MODULE = """\
.version 8.7
.target sm_90
.address_size 64
.func helper();
.shared .u32 total;
.global .u64 table[1] = {helper};
.func helper() { .reg .b32 %r<2>; ld.shared.u32 %r1, [total]; ret; }
.entry k()
{
    .reg .pred %p;
    .reg .b32 %r<8>; // total
    mov.u32 %r1, 1;
again:
    add.u32 %r01, %r1, %r2;
    { .reg .b32 %r1, total; mov.u32 %r1, total; }
    st.shared.u32 [total], %r1;
    st.shared.u32 [%r1], 0;
    call helper;
    @%p bra again;
}
.section .debug_info { .b64 again .b64 total }
"""


def cursor(place, text=MODULE):
    return at(text.replace(place.replace("‸", ""), place, 1))


def listed(place, text=MODULE):
    document, offset = cursor(place, text)
    found = references(document, offset)
    lines = [text.count("\n", 0, each.start) + 1 for each in found]
    return [f"{n} {e.role} {text[e.start : e.end]}" for n, e in zip(lines, found, strict=True)]


def renamed(place, name, text=MODULE):
    return replaced(text, rename(*cursor(place, text), name))


def test_a_register_in_its_scope():
    assert listed("%r‸1, 1") == [
        *("11 declaration %r", "12 write %r1", "14 write %r01", "14 read %r1"),
        *("16 read %r1", "17 read %r1"),
    ]
    assert listed("%r‸1, total;") == ["15 declaration %r1", "15 write %r1"]


def test_names_of_the_module_are_found_in_every_function_and_in_debug_data():
    assert listed(".u32 ‸total") == [
        *("5 declaration total", "7 read total", "16 write total", "21 read total")
    ]
    assert listed("call helper‸") == [
        *("4 declaration helper", "6 read helper", "7 declaration helper", "18 read helper")
    ]
    assert listed(".b64 ‸again") == ["13 declaration again", "19 read again", "21 read again"]


def test_a_range_has_the_uses_of_all_its_registers_but_does_not_light_them_up():
    assert len(references(*cursor("%‸r<8>"))) == 7 and len(highlights(*cursor("%‸r<8>"))) == 1


def test_a_definition_is_the_name_and_not_a_prototype():
    start = MODULE.index("helper() {")
    assert definition(*cursor("call h‸elper")) == (start, start + len("helper"))
    text = ".func (.param .b32 f) f(.param .b32 a) { ld.param.b32 %r1, [a]; }"
    assert definition(*cursor("[‸a]", text)) == (text.index("a)"), text.index("a)") + 1)
    assert definition(*cursor("m‸ov")) is None and definition(*cursor("// t‸otal")) is None


def test_a_half_typed_line_takes_part():
    text = MODULE.replace("call helper;", "add.u32 %r2, [total,")
    assert "18 read total" in listed(".u32 ‸total", text)
    assert "[sum," in renamed(".u32 ‸total", "sum", text)


@pytest.mark.parametrize(
    ("place", "name", "count"),
    [
        ("{‸helper}", "aid", 4),
        ("‸again:", "top", 3),
        (".u32 ‸total", "sum", 4),
        ("%‸r<8>", "%x", 7),
    ],
)
def test_a_renamed_module_is_valid(place, name, count):
    text = renamed(place, name)
    assert text.count(name) == count and ptxkit.check(ptxkit.parse(text)) == []


def test_a_register_leaves_its_range():
    for newline in ("\n", "\r\n"):
        text = renamed("%r‸1, 1", "%sum", MODULE.replace("\n", newline))
        assert f"%r<8>; // total{newline}    .reg .b32 %sum;{newline}" in text
        assert "add.u32 %sum, %sum, %r2;" in text and "mov.u32 %r1, total;" in text
    assert "%r<2>; .reg .b32 x; ld.shared.u32 x," in renamed("%r‸1, [total]", "x")


@pytest.mark.parametrize(
    ("place", "name", "reason"),
    [
        ("%r‸1, 1", "%r2", "already declared"),
        ("%r‸1, 1", "%p", "would both be `%p`"),
        ("%r‸1, 1", "total", "would both be `total`"),
        ("%r‸1, 1", "%tid", "special register"),
        ("%r‸1, 1", "a.b", "not a PTX name"),
        ("%r‸1, 1", "", "not a PTX name"),
        ("%‸r<8>", "%x1", "cannot end in a digit"),
        ("{‸helper}", "k", "would both be `k`"),
        ("m‸ov", "x", "no declared name"),
    ],
)
def test_a_rename_is_refused(place, name, reason):
    with pytest.raises(RenameRefused, match=reason):
        rename(*cursor(place), name)


def test_what_cannot_be_renamed():
    with pytest.raises(RenameRefused, match="special register"):
        prepare_rename(*at(in_kernel("mov.u32 %r1, %t‸id.x;")))
    with pytest.raises(RenameRefused, match="one of `L<2>`"):
        rename(*at(in_kernel("t: .branchtargets L<2>;\nL0: ‸L1:")), "other")
    assert prepare_rename(*cursor("m‸ov")) is None


def test_a_word_that_only_looks_like_the_name_stays():
    text = renamed("‸nearest =", "close", sample("syntax"))
    assert "filter_mode = nearest" in text and "[image, close," in text


def test_from_loc_and_file_to_the_source(tmp_path):
    source = tmp_path / "my kernel.cu"
    source.write_text("")
    files = '.file 1 "my kernel.cu"\n.file 2 "gone.h"'
    text = in_kernel(".loc 1 7 3\n.loc 2 1 1, function_name f, inlined_at 1 9 0", before=files)
    document = document_of(text, path=str(tmp_path / "k.ptx"))
    places = [
        source_at(document, text.index(each)) for each in ("7 3", "2 1 1", "9 0", "my", "ret")
    ]
    path = str(source.resolve())
    assert places == [(path, 7, 3), None, (path, 9, 1), (path, 1, 1), None]
    assert [text[each.start : each.end] for each in source_links(document)] == ["my kernel.cu"]
