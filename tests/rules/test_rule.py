import ast
from pathlib import Path

import pytest

import ptxkit
from ptxkit import Severity
from ptxkit.instructions import Mov
from ptxkit.lints.codes import explain_code
from ptxkit.rules import check, codegen
from ptxkit.rules.rule import MODULE, RULES, SHAPES, Finding, Registry, rule
from tests.rules.examples import whole
from tools import cuda

OWN_LIMITS = {"too-deep"}
MAKERS = {"error", "warning", "fault", "Mismatch"}
EACH_RULE = pytest.mark.parametrize("rule", list(RULES), ids=lambda each: each.code)
MOVES = whole("mov.b32 %r2, %r3;\nmov.b32 %r1, %r1;\nmov.b32 %r4, %r4;")


def problems(text):
    return check(ptxkit.parse(text, tolerant=True))


@EACH_RULE
def test_the_wrong_example_gives_the_code_and_the_right_one_nothing(rule):
    assert rule.explanation and rule.wrong and rule.right
    (problem,) = problems(whole(rule.wrong))
    assert (problem.code, problem.severity) == (rule.code, rule.severity)
    assert problems(whole(rule.right)) == []


@EACH_RULE
@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
def test_ptxas_agrees_with_the_examples(rule):
    if getattr(rule.function, "__module__", "").startswith(codegen.__name__):
        assert any(cuda.verdicts(whole(rule.right)))
        assert not all(cuda.verdicts(whole(rule.wrong)))
        return
    is_refused = bool(cuda.front_end_errors(whole(rule.wrong)))
    assert is_refused == (rule.severity == "error" and rule.code not in OWN_LIMITS)
    assert cuda.front_end_errors(whole(rule.right)) == ""


def codes_in(path):
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(call, ast.Call):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            given = call.args[:1] if name in MAKERS else []
            given += [keyword.value for keyword in call.keywords if keyword.arg == "code"]
            yield from (each.value for each in given if isinstance(each, ast.Constant))


def test_every_code_in_the_source_has_a_record():
    package = Path(ptxkit.__file__).parent
    paths = (path for top in ("isa", "syntax", "rules") for path in (package / top).rglob("*.py"))
    used, recorded = (
        {code for path in paths for code in codes_in(path) if " " not in code},
        {r.code for r in RULES},
    )
    assert {"syntax", "unknown-instruction", "unclosed-block"} <= used <= recorded


def test_a_code_is_explained_with_both_examples():
    assert explain_code("operand-count").endswith(
        "Wrong:\n    add.s32 %r1, %r2;\n\nRight:\n    add.s32 %r1, %r1, %r2;"
    )
    assert explain_code("no-such-code") is None


@pytest.fixture
def trial(monkeypatch):
    """The rules that a test defines are the only ones, and are forgotten after it."""
    monkeypatch.setattr(RULES, "rules", [])


def self_moves(movs):
    return (Finding(each, "this does nothing") for each in movs if each.d.same_as(each.a))


@pytest.mark.parametrize("options", [{}, {"runs_on": MODULE}])
def test_a_new_rule_sees_every_instruction(trial, options):
    rule("self-move", severity=Severity.WARNING, **options)(lambda all: self_moves(all.every(Mov)))
    found = [(each.code, each.function, str(each.node)) for each in problems(MOVES)]
    assert found == [("self-move", "example", f"mov.b32 %r{n}, %r{n};") for n in (1, 4)]


def test_only_a_rule_that_asks_for_it_sees_one_instruction_of_a_shape(trial):
    seen = []
    rule("counting", runs_on=SHAPES)(lambda reading: seen.append(reading.inst) or ())
    assert (problems(MOVES), list(map(str, seen))) == ([], ["mov.b32 %r2, %r3;"])


def test_a_shape_with_a_finding_is_reported_each_time(trial):
    rule("no-mov", runs_on=SHAPES)(lambda reading: [Finding(reading.inst, "a mov")])
    assert [each.code for each in problems(MOVES)] == ["no-mov"] * 3


def test_a_new_file_is_found_without_being_listed(tmp_path, monkeypatch):
    (tmp_path / "trial_rules" / "topic").mkdir(parents=True)
    (tmp_path / "trial_rules" / "topic" / "new.py").write_text(
        "import trial_rules\ntrial_rules.REGISTRY.rules.append(trial_rules.RECORD)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    package = __import__("trial_rules")
    package.REGISTRY, package.RECORD = Registry("trial_rules"), next(iter(RULES))
    assert list(package.REGISTRY) == [package.RECORD]
