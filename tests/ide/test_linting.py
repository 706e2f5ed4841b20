"""Linting a function at a time gives what `lint` gives, and does again only what it must."""

import pickle

import ptxkit
from ptxkit.ide import linting
from ptxkit.ide.configuration import Configuration
from ptxkit.ide.document import Document
from ptxkit.ide.linting import Linter
from ptxkit.review.settings import Settings
from tests.samples import HEADER

STRIDED = """
.entry {name}(.param .u64 data)
{{
    .reg .b32 %r<2>;
    .reg .b64 %rd<4>;
    ld.param.u64 %rd1, [data];
    mov.u32 %r1, %tid.x;
    mad.wide.u32 %rd2, %r1, 128, %rd1;
    {more}
    st.global.u32 [%rd2], %r1;
    st.global.u32 [%rd2+4], %r1;
}}
"""
TEXT = (
    HEADER
    + ".func careless()\n{\n    .reg .b32 %x;\n    .reg .b64 %a;\n    st.global.u32 [%a], %x;\n}\n"
    + STRIDED.format(name="first", more="")
    + STRIDED.format(name="caller", more="call careless;")
    + STRIDED.format(name="launcher", more="mov.u64 %rd3, first;")
)
BLOCK = Configuration(settings=Settings(block={"*": (32, 1, 1)}))


def linted(linter, document):
    """The functions that had to be linted. The findings are then those of `lint`."""
    linter.problems(document)
    done = []
    for step in linter.steps(document):
        linter.keep(document, step, pickle.loads(pickle.dumps(step.job.run))())
        done += sorted(step.job.functions)
    fresh = ptxkit.lint(ptxkit.parse(document.text), block=(32,))
    assert sorted((*e.range, e.code, e.message) for e in linter.problems(document)) == sorted(
        (each.span.start, each.span.end, each.code, each.message) for each in fresh
    )
    return done


def test_only_what_an_edit_can_have_changed_is_linted_again(monkeypatch):
    monkeypatch.setattr(linting, "_JOB_SIZE", 1)
    linter, document = Linter(BLOCK), Document(TEXT)
    assert linted(linter, document) == ["first", "caller", "launcher", "careless"]
    for old, new, again in [
        ("128", "\n\n256", ["first"]),
        ("call careless;", "call careless;\n", ["caller", "careless"]),
        (
            ".reg .b32 %x;",
            ".reg .b32 %x;\nmov.u32 %x, 1;",
            ["first", "caller", "launcher", "careless"],
        ),
    ]:
        document = document.edited(document.text.replace(old, new, 1))
        assert linted(linter, document) == again


def test_findings_move_with_their_kernel_and_go_with_an_edit_of_it():
    linter, document = Linter(BLOCK), Document(TEXT)
    linted(linter, document)
    document = document.edited(text := TEXT.replace("128", "\n\n4", 1))
    slow = [each for each in linter.problems(document) if each.code == "uncoalesced-access"]
    assert [document.part_at(each.range.start).function.name for each in slow] == [
        "caller",
        "launcher",
    ]
    for each in slow:
        (copy,) = (place for place, label in each.related if label == "this has it too")
        assert text[slice(*copy)] == "st.global.u32 [%rd2+4], %r1;"
        assert copy.start == each.range.end + len("\n    ")
        assert not any("line" in note for note in each.notes)


def test_a_job_that_fails_leaves_its_functions_marked_as_not_examined():
    linter, document = Linter(BLOCK), Document(TEXT)
    step = [*linter.steps(document)][-1]
    linter.keep(document, step, step.failure("it took too long"))
    (problem,) = linter.problems(document)
    assert problem.message == "`careless` was not examined: it took too long"
    assert TEXT[slice(*problem.range)] == "careless"
