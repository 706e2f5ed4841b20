import pytest

from ptxkit import check, parse
from ptxkit.ide.checking import Checker
from ptxkit.ide.mending import Mender
from ptxkit.ide.problems import problem_of
from tests.ide.cursors import document_of, in_kernel, replaced


def mended(body):
    """The text after each fix, by its title."""
    document = document_of(in_kernel(body))
    (found,) = Checker().check(document)
    return {
        title: replaced(document.text, ((*place, new) for place, new in edits))
        for title, edits, _ in Mender(document).fixes(problem_of(found))
    }


@pytest.mark.parametrize(
    ("body", "first", "count"),
    [
        ("fma.f32 %f1, %f1, %f1, %f1;", "write `fma.rn.f32`", 4),
        ("@%p1 cvt.f32.s32 %f1, %r1;", "write `cvt.rn.f32.s32`", 4),
        ("cvt.s32.f32 %r1, %f1;", "write `cvt.rni.s32.f32`", 4),
        ("div.ftz.f32 %f1, %f1, %f1;", "write `div.approx.ftz.f32`", 6),
        ("mul.s64 %rd1, %rd1, 3;", "write `mul.hi.s64`", 2),
        ("mul.s32 %r1, %r1, 3;", "write `mul.hi.s32`", 2),
        ("mul.s32 %rd1, %r1, 3;", "write `mul.wide.s32`", 1),
        ("add %f1, %f1, %f2;", "write `add.f32`", 1),
        ("add.s64 %rd12, %rd1, 1;", "declare `%rd<13>`", 1),
    ],
)
def test_every_fix_mends(body, first, count):
    texts = mended(body)
    assert (next(iter(texts)), len(texts)) == (first, count)
    assert [each for text in texts.values() for each in check(parse(text))] == []


@pytest.mark.parametrize(
    "body",
    ["shfl.bfly.b32 %r1, %r1, 1, 31;", "add.s32 %r1, %rd1, 1;", "mov.b32 quite_unknown7, 1;"],
)
def test_none_where_one_word_will_not_do(body):
    assert mended(body) == {}
