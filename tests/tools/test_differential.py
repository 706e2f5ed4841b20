import pytest

from ptxkit.isa import table
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch
from tools import cuda
from tools.differential.cases import Case, Header
from tools.differential.comparison import Outcome, draw_cases, judge, report
from tools.differential.judges import front_end_verdicts, ptxas_verdict

pytestmark = pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel here")
HEADER = Header(VERSIONS[-1], Arch(90))


def add(*operands):
    return Case(HEADER, "add", (".u32",), operands)


def test_check_agrees_with_ptxas_on_a_seeded_sample():
    outcomes = list(judge(draw_cases(table.opcodes(), 600, seed=0)))
    summary = "\n".join(report(outcomes, examples=1))
    refused = [each for each in outcomes if each.ptxas]
    valid = [each for each in outcomes if each.ptxas == "" and not each.case.mutation]
    assert len(refused) > 150 and len(valid) > 100, summary
    assert not any(each.disagrees for each in valid), summary
    assert sum(each.disagrees for each in refused) <= len(refused) / 100, summary


def test_a_batch_goes_on_after_a_syntax_error():
    sound, mistyped = add("%b32_1", "1", "2"), add("%f32_1", "1", "2")
    verdicts = front_end_verdicts([mistyped, add("%b32_1", "1", "]"), sound, mistyped])
    assert [verdict.split(" ")[0] for verdict in verdicts] == [
        "Arguments",
        "Parsing",
        "",
        "Arguments",
    ]


def test_what_fails_only_in_code_generation_is_set_aside():
    assert ptxas_verdict(Case(HEADER, "mov", (".u32",), ("%b32_1", "in_global"))) is None


def test_the_report_shows_each_kind_of_disagreement():
    case = add("%b32_1", "1", "2")
    lines = list(report([Outcome(case, "", "ours"), Outcome(case, "theirs", "")], examples=0))
    assert lines[:3] == [
        "false error x1: ours",
        "missed x1: theirs",
        "valid forms passed: 0 of 1 (0.00%), 1 not",
    ]


@pytest.mark.parametrize("arch", [Arch(13), Arch(70), Arch(90, "a"), Arch(107, "f")])
def test_ptxas_knows_a_target_from_the_version_that_is_listed(arch):
    first = VERSIONS.index(ARCHS[arch])
    cases = [
        Case(Header(version, arch), "ret", (), ()) for version in VERSIONS[first - 1 : first + 1]
    ]
    assert [bool(front_end_verdicts([case])[0]) for case in cases] == [True, False]
