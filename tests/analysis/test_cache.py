import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.explore import find, summarize
from ptxkit.instructions import Add, Div, Mov
from ptxkit.nodes import Instruction, Label


def test_each_analysis_is_made_once_and_shared(sample):
    analyses = ModuleAnalyses(sample)
    for function in sample.functions:
        own = analyses.of(function)
        assert own is analyses.of(function) and own.module_analyses is analyses
        assert own.liveness is own.liveness and own.liveness.graph is own.flow
        assert own.memory in analyses.memory.values()
    assert summarize(analyses) == summarize(sample)
    assert find(analyses, "*", in_loop=True) == find(sample, "*", in_loop=True)


def test_every_gives_statements_in_order_and_from_nested_blocks(analyses_of):
    analyses = analyses_of("mov.b32 a, 1; { L: add.u32 a, a, 1; } mov.b32 b, a;")
    assert [each.opcode for each in analyses.every(Add, Mov)] == ["mov", "add", "mov"]
    assert analyses.every(Instruction) == [*analyses.function.instructions()]
    assert [each.name for each in analyses.every(Label)] == ["L"]
    assert analyses.every(Div) == []


def test_every_public_name_can_be_imported():
    assert all(hasattr(ptxkit.analysis, name) for name in ptxkit.analysis.__all__)
