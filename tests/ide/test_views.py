"""Features that look at a whole document."""

import ptxkit
from ptxkit.ide.folding import folds
from ptxkit.ide.formatting import format_document, format_range
from ptxkit.ide.hints import inlay_hints
from ptxkit.ide.outline import outline
from ptxkit.ide.semantic_tokens import semantic_tokens
from tests.ide.cursors import document_of, in_kernel, replaced
from tests.samples import each_sample

MODULE = """\
// Two lines
// of comment.
.file 1 "a.cu"
.const .f32 gains[2] = {0f3FC00000,
    0f00000000};
.func _Z3fooi(.param .b32 a);
.entry k(.param .u32 n)
{
    .reg .f32 %f<2>;
    .shared .f32 tile[8];
    .loc 1 2 1
    ld.const.f32 %f1, [gains]; /* one
    more */
again:
    .loc 1 2 9
    { .param .b32 x; call _Z3fooi, (x); }
$L__tmp0: .loc 1 7 1
    mov.u32 %f1, %tid.x;
    bra again;
}
.section .debug_str { }
"""


def formatted(text):
    return replaced(text, format_document(document_of(text)))


@each_sample
def test_formatting_gives_the_house_layout_by_changing_white_space(text):
    changes = format_document(document_of(text))
    assert replaced(text, changes) == ptxkit.format(ptxkit.parse(text))
    assert not any((text[start:end] + new).strip() for start, end, new in changes)
    assert format_document(document_of(replaced(text, changes))) == []


def test_formatting_keeps_line_ends_and_a_byte_order_mark():
    assert formatted("\ufeff" + MODULE.replace("\n", "\r\n")) == (
        "\ufeff" + formatted(MODULE).replace("\n", "\r\n")
    )


def test_formatting_leaves_a_function_with_an_error_alone():
    broken = ".entry a() {  add.u32   %r1,\n ret; }"
    text = formatted(f"{broken}\n.entry b() {{  ret; }}")
    assert text.startswith(broken) and text.endswith("{\n    ret;\n}\n")


def test_formatting_a_range():
    text = ".entry k()\n{\n  ret  ;\n  exit  ;\n  trap  ;\n}\n"
    changes = format_range(document_of(text), text.index("  exit"), text.index("  trap"))
    assert replaced(text, changes) == text.replace("  exit  ;", "    exit;")


def test_formatting_a_range_does_there_what_formatting_all_does():
    document = document_of(MODULE)
    whole = format_document(document)
    for start in range(0, len(MODULE), 11):
        within = [each for each in whole if start <= each.end <= start + 20]
        assert format_range(document, start, start + 20) == within


def test_the_outline():
    def brief(item):
        return item.name, item.kind, MODULE[item.name_start : item.name_end]

    gains, foo, kernel, section = outline(document_of(MODULE))
    assert gains.detail == ".const .f32[2]" and brief(section) == (
        ".debug_str",
        "section",
        ".debug_str",
    )
    assert brief(foo) == ("foo(int)", "function", "_Z3fooi") and foo.detail == "prototype"
    assert [*map(brief, kernel.children)] == [
        *(("n", "parameter", "n"), ("tile", "variable", "tile"), ("again", "label", "again"))
    ]


def test_folds():
    def line(offset):
        return MODULE.count("\n", 0, offset) + 1

    assert [(line(e.start), line(e.end), e.kind) for e in folds(document_of(MODULE))] == [
        *((1, 2, "comment"), (4, 5, "region"), (7, 20, "region")),
        *((12, 13, "comment"), (14, 19, "region")),
    ]


def test_semantic_tokens():
    tokens = semantic_tokens(document_of(MODULE))
    assert {(MODULE[e.start : e.end], e.kind, *e.modifiers) for e in tokens} >= {
        ("%f", "variable", "declaration"),
        ("%f1", "variable", "modification"),
        ("%tid.x", "variable", "readonly", "defaultLibrary"),
        ("gains", "property", "readonly"),
        ("n", "parameter", "declaration"),
        ("again", "label"),
        ("_Z3fooi", "function"),
        ("ld", "keyword"),
        ("    more */", "comment"),
    }


def test_semantic_tokens_of_a_range_are_those_of_the_whole():
    document = document_of(MODULE)
    whole = semantic_tokens(document)
    for start in range(0, len(MODULE), 7):
        overlapping = [each for each in whole if each.end > start and each.start < start + 30]
        assert semantic_tokens(document, start, start + 30) == overlapping


def test_inlay_hints(tmp_path):
    (tmp_path / "a.cu").write_text("\n\t x = gains[0];\n")
    hints = inlay_hints(document_of(MODULE, path=str(tmp_path / "k.ptx")), 0, len(MODULE))
    assert [(MODULE[each.offset - 5 : each.offset], each.label) for each in hints] == [
        *(("00000", "= 1.5"), ("3fooi", "foo(int)"), ("1 2 1", "x = gains[0];")),
        *(("3fooi", "foo(int)"), ("1 7 1", "a.cu:7")),
    ]


def test_no_hint_repeats_a_comment():
    text = MODULE.replace(".loc 1 7 1", ".loc 1 7 1 // a.cu:7:1")
    assert "a.cu:7" not in [each.label for each in inlay_hints(document_of(text), 0, len(text))]


def test_a_table_of_floats_has_no_hints():
    text = in_kernel("", before=f".const .f32 t[] = {{{', '.join(['0f3F800000'] * 40)}}};")
    assert inlay_hints(document_of(text), 0, len(text)) == []
