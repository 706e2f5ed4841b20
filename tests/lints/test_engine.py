"""The engine, on trial lints of its own."""

import pytest

import ptxkit
from ptxkit.instructions import Div
from ptxkit.lints import FUNCTIONS, PERFORMANCE, Examined, Finding, NotExamined, lint, run_of
from ptxkit.lints.definition import LINTS, LintRun
from ptxkit.lints.engine import Examination
from tests.rules.examples import whole

FILE = '.file 1 "k.cu"\n'


@pytest.fixture(autouse=True)
def trial(monkeypatch):
    monkeypatch.setattr(LINTS, "rules", [each for each in LINTS if not each.runs_on])

    @lint("division", group=PERFORMANCE, runs_on=FUNCTIONS)
    def division(function):
        for inst in function.every(Div):
            yield Finding(inst, f"divides by {inst.b}", details={"by": inst.b.value})


def div(by, type="s32"):
    return f"div.{type} %r1, %r2, {by};\n"


def linted(text, **options):
    return ptxkit.lint(ptxkit.parse(text, tolerant=True), **options)


def test_a_finding_is_a_warning_with_its_function_and_node():
    (found,) = linted(whole(div(3)))
    assert (found.code, found.severity, found.function) == ("division", "warning", "example")
    assert (str(found.node), found.details, found.span.line) == (div(3).strip(), {"by": 3}, 12)


def test_findings_in_loops_come_first():
    found = linted(whole(div(3) + "again:\n" + div(5, "u32") + "@%p1 bra again;"))
    assert [each.details["by"] for each in found] == [5, 3]


def test_copies_of_a_source_line_are_one_finding_with_the_worst_figure():
    body = f".loc 1 7 1\n{div(3)}{div(9, 'u32')}{div(5)}.loc 1 8 1\n{div(3)}"
    found = [(each.source_line.line, each.details) for each in linted(whole(body) + FILE)]
    assert found == [(7, {"by": 9, "count": 3}), (8, {"by": 3})]


def test_without_line_information_alike_findings_are_one():
    first, second = linted(whole(div(3) * 19 + div(7) + div(3, "u32")))
    assert (first.details, second.details) == ({"by": 7, "count": 20}, {"by": 3})
    assert first.notes == (
        "20 instructions have it alike (also on PTX lines 12, 13, 14, 15, 16, ...)",
    )


BROKEN = whole(
    ".func bad() { .reg .b32 %r<3>; div.s32 %r1, %r9, 3; }\n"
    ".entry caller() { call bad; }\n"
    ".entry sound() { .reg .b32 %r<3>; div.s32 %r1, %r2, 3; }"
)


def test_sound_functions_are_linted_beside_errors():
    found = [(each.code, each.function) for each in linted(BROKEN)]
    assert found == [("undeclared-name", "bad"), ("not-examined", "caller"), ("division", "sound")]


def test_ignoring_an_error_does_not_pass_its_function():
    assert "`bad` was not examined" in linted(BROKEN, ignore=["undeclared-name"])[0].message


def test_lints_are_chosen_by_code_or_group():
    text = whole(div(3))
    assert linted(text, select=["performance"]) == linted(text, select=["division"]) != []
    assert linted(text, select=["correctness"]) == linted(text, ignore=["division"]) == []
    with pytest.raises(ValueError, match="did you mean `division`"):
        linted(text, select=["divison"])
    with pytest.raises(ValueError, match="not a lint"):
        linted(text, select=["syntax"])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (whole("div.s32 %r1, %r2, 3; // ptxkit: ignore[division]"), 0),
        (whole("// ptxkit: ignore[shared-race, performance] it runs once\n" + div(3)), 0),
        (whole("// ptxkit: ignore[shared-race]\n" + div(3)), 1),
        (whole("ret; // ptxkit: ignore[division]\n" + div(3)), 1),
        (whole(div(3)).replace(".entry", "// ptxkit: ignore[division]\n.entry"), 0),
    ],
)
def test_a_comment_silences_a_finding(text, count):
    assert len(linted(text)) == count


def test_a_kernel_is_given_its_block():
    seen = []
    lint("shape", group=PERFORMANCE)(lambda kernel: seen.append(kernel.given_block) or ())
    text = whole(".entry a() { ret; }\n.func f() { ret; }\n.entry b() { ret; }")
    for block in (None, (32, 8), {"b": [64]}):
        linted(text, block=block)
    assert seen == [None, None, (32, 8, 1), (32, 8, 1), None, (64, 1, 1)]
    for wrong in ((), (0,), (64, 32), (1, 1, 65), "32", (1.5,), 32):
        with pytest.raises(ValueError, match="block"):
            linted(text, block=wrong)


def test_what_was_not_examined_is_said():
    for code in ("one", "two"):

        @lint(code, group=PERFORMANCE)
        def partial(kernel):
            first, second = kernel.every(Div)
            yield from (Examined(first), Examined(second), NotExamined(second, "it is loaded"))
            yield NotExamined(kernel.function, "it is too long")

    done = Examination(LintRun(ptxkit.parse(whole(div(3) * 2))), ignored={"division"})
    (found,) = done.diagnostics
    assert found.message == "`example` was not examined for `one` or `two`: it is too long"
    assert (done.coverage.resolved, done.coverage.unresolved) == (1, {"it is loaded": 1})


def test_a_lint_that_fails_is_never_a_pass():
    lint("crash", group=PERFORMANCE)(lambda kernel: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        linted(whole("ret;"))
    (found,) = Examination(LintRun(ptxkit.parse(whole("ret;"))), keep_going=True).diagnostics
    assert found.code == "not-examined" and "ZeroDivisionError" in found.message


def test_a_lint_that_needs_ptxas_waits_to_be_asked(monkeypatch):
    @lint("spill", group=PERFORMANCE, needs_ptxas=True)
    def spill(kernel):
        yield Finding(kernel.function, run_of(kernel).ptxas)

    monkeypatch.setattr(LintRun, "ptxas", "/bin/ptxas")
    assert [each.message for each in linted(whole("ret;"), select=["spill"])] == ["/bin/ptxas"]
    done = Examination(LintRun(ptxkit.parse(whole("ret;"))))
    assert (done.diagnostics, done.coverage.without_ptxas) == ([], ("spill",))
    monkeypatch.setattr(LintRun, "ptxas", None)
    assert [each.code for each in linted(whole("ret;"), select=["spill"])] == ["not-examined"]
