"""A small run of the comparison between the analysis of threads and compiled C++."""

import pytest

from ptxkit.analysis.values import operations
from tools import cuda
from tools.index_expressions import Trial, compilers, host_compiler

pytestmark = pytest.mark.skipif(
    not (cuda.program("nvcc") and host_compiler()),
    reason="needs g++, and nvcc from the nvidia-cuda-nvcc wheel",
)


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    return Trial(8, 0, compilers(), tmp_path_factory.mktemp("index_expressions"))


def test_the_analysis_agrees_with_the_source(trial):
    counts, wrong = trial.compare()
    assert not wrong
    for compiler in compilers():
        for claim in ("scenario", "offsets", "uniform", "warp-uniform"):
            assert counts[compiler, claim, "agreed"] > 20


def test_a_wrong_rule_is_noticed(trial, monkeypatch):
    monkeypatch.setitem(operations._RULES, "shr", operations._RULES["shl"])
    assert trial.compare()[1]
