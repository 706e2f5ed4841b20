"""Runs the examples in every lint's explanation, in blocks of 128 threads unless they say."""

import pytest

import ptxkit
from ptxkit.lints.definition import GROUPS, LINTS, LintRun
from tests.rules.examples import whole
from tests.samples import ROOT
from tools import public_api

RUNNING = [each for each in LINTS if each.runs_on]


def codes(example, select):
    block = None if ".reqntid" in example else (128,)
    module = ptxkit.parse(whole(example, "sm_90a"), tolerant=True)
    return {each.code for each in ptxkit.lint(module, block=block, select=select)}


@pytest.mark.parametrize("lint", RUNNING, ids=lambda each: each.code)
def test_the_wrong_example_gives_the_code_and_the_right_one_nothing(lint):
    if lint.needs_ptxas and not LintRun(ptxkit.Module()).ptxas:
        pytest.skip("no ptxas")
    assert lint.explanation and lint.wrong and lint.right
    select = [*GROUPS, lint.code]
    assert codes(lint.wrong, select) == {lint.code}
    assert codes(lint.right, select) == set()


def test_the_manual_lists_every_lint():
    page = (ROOT / "docs" / "linting.md").read_text()
    assert page == public_api.with_lint_table(page), "run make generate"
