"""A document after any edits is what a fresh parse of its text gives."""

from random import Random

import pytest

import ptxkit
from ptxkit.ide.document import Document
from ptxkit.nodes import Statement, walk
from tests.ide.module import MODULE
from tools.fuzz.typing_edits import series


def in_full(problem):
    def place(span):
        return span and (span.start, span.end, span.line, span.column)

    related = [(place(each.span), each.label) for each in problem.related]
    fixes = [(f.message, [(place(e.span), e.text) for e in f.edits]) for f in problem.fixes]
    return *problem[:3], place(problem.span), problem.notes, related, fixes, dict(problem.details)


def assert_parsed_afresh(document):
    fresh = ptxkit.parse(document.text, tolerant=True)
    assert str(document.module) == document.text
    assert [*map(in_full, document.module.diagnostics)] == [*map(in_full, fresh.diagnostics)]
    ours, theirs = (
        [each for each in walk(module) if isinstance(each, Statement)]
        for module in (document.module, fresh)
    )
    assert [(type(each), *document.range_of(each), each.comments) for each in ours] == [
        (type(each), each.span.start, each.span.end, each.comments) for each in theirs
    ]
    assert document.module.same_as(fresh)


@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_edits_gives_the_tree_of_a_fresh_parse(seed):
    document = Document(MODULE)
    for text in series(MODULE, Random(seed), 30):
        document = document.edited(text)
        assert_parsed_afresh(document)


def test_an_edit_in_a_function_keeps_all_other_statements():
    before = Document(MODULE)
    after = before.edited(MODULE.replace("add.s32 %r2, %r1, %r1;", "add.s32 %r2,"))
    pairs = zip(before.module.directives, after.module.directives, strict=True)
    assert [new.name for old, new in pairs if old is not new] == ["twice"]


def test_spans_are_mapped_to_the_present_text():
    document = Document(MODULE).edited("// more\n\n" + MODULE)
    offset = document.text.index("%r1, %r1;")
    add = document.statement_at(offset)
    assert str(add) == "add.s32 %r2, %r1, %r1;"
    assert document.range_of(add.a) == (offset, offset + 3)
    assert document.line_of(add) == document.text[:offset].count("\n") + 1
    assert document.part_at(offset).function.name == "twice"
    assert (str(document.version), str(document.arch)) == ("8.3", "sm_90a")


def test_a_node_of_an_earlier_text_has_no_place():
    before = Document(MODULE)
    add = before.statement_at(MODULE.index("add.s32"))
    with pytest.raises(ValueError, match="not in this document"):
        before.edited(MODULE.replace("add.s32", "sub.s32")).range_of(add)
