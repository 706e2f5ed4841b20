import random

import networkx as nx
import pytest

from ptxkit.analysis import ControlFlowGraph, SymbolTable
from tests.analysis.oracles import assert_dominators_agree, digraph

NORETURN = ".extern .func stop() .noreturn; .extern .func g();"
SHAPES = {
    "": ["exit"],
    "mov.b32 a, 1; unused: call g; mov.b32 a, 2;": ["exit"],
    "@p bra L; mov.b32 a, 1; L: ret;": ["2 1", "2", "exit"],
    "@p bra L; L: ret; after:": ["1", "exit"],
    "@p ret; exit;": ["1 exit", "exit"],
    "trap; mov.b32 a, 1;": ["exit", "exit"],
    "L: @p bra L;": ["0 exit"],
    "bra L; ret; L:": ["2", "exit", "exit"],
    "t: .branchtargets L<2>, M, L0; @p brx.idx a, t; ret; L0: ret; M: L1: ret;": [
        "2 3 1",
        *["exit"] * 3,
    ],
    "t: .branchtargets L<2000000000>; brx.idx a, t; L0: ret;": ["1", "exit"],
    "{ L: @p bra L; } { L: @p bra L; } bra L; L: ret;": ["0 1", "1 2", "3", "exit"],
    "{ bra L; } ret; L: ret;": ["2", "exit", "exit"],
    "@p call stop; call stop; ret;": ["1 exit", "exit", "exit"],
    "t: .callprototype _ () .noreturn; call x, t; ret;": ["exit", "exit"],
    "@p bra nowhere; bra nowhere; ret;": ["1", "", "exit"],
    "leap.far L; ret; L: ret;": ["2 1", "exit", "exit"],
    "bra ? L; ret; L: ret;": ["2 1", "exit", "exit"],
}


@pytest.mark.parametrize("body", SHAPES)
def test_blocks_and_edges(function_of, body):
    graph = ControlFlowGraph(*function_of(body, before=NORETURN))
    edges = [[str(s.index) for s in b.successors] + ["exit"] * b.is_exit for b in graph.blocks]
    assert [" ".join(each) for each in edges] == SHAPES[body]


def test_samples(sample):
    symbols = SymbolTable(sample)
    for function in sample.functions:
        graph = ControlFlowGraph(function, symbols)
        assert_dominators_agree(graph)
        in_blocks = [(each, block) for block in graph.blocks for each in block.instructions]
        assert in_blocks == [(each, graph.block_of(each)) for each in function.instructions()]


@pytest.mark.parametrize("seed", range(200))
def test_random_graphs_agree_with_the_definitions(function_of, seed):
    rng = random.Random(seed)
    size = rng.randint(1, 20)
    kinds = ["@p bra L{};", "bra L{};", "@p ret;", "exit;", "@p brx.idx a, t;", "brx.idx a, u;"]
    ends = rng.choices(kinds, [12, 2, 1, 1, seed % 2 * 4, seed % 2 * 2], k=size)
    listed = (", ".join(f"L{n}" for n in rng.choices(range(size), k=3)) for _ in "tu")
    body = "t: .branchtargets {}; u: .branchtargets {};".format(*listed)
    body += "".join(f"L{at}: {end.format(rng.randrange(size))}\n" for at, end in enumerate(ends))
    graph = ControlFlowGraph(*function_of(body))
    assert_dominators_agree(graph)

    edges = digraph(graph)
    assert all(set(each.predecessors) == set(edges.pred[each]) for each in graph.blocks)
    assert graph.reachable == nx.descendants(edges, graph.entry) | {graph.entry}
    edges = edges.subgraph(graph.reachable).copy()
    loops = {}
    for header in edges:
        rest = edges.copy()
        rest.remove_node(header)
        avoiding = {graph.entry, *nx.descendants(rest, graph.entry)} if header.index else set()
        dominated = set(edges) - avoiding
        assert dominated == {b for b in graph.blocks if graph.dominators.dominates(header, b)}
        for latch in dominated.intersection(header.predecessors):
            before = () if latch is header else nx.ancestors(rest, latch)
            loops.setdefault(header, {header}).update([latch], before)
    assert {loop.header: set(loop.blocks) for loop in graph.loops} == loops
    for block in graph.blocks:
        around = sorted((each for each in graph.loops if block in each), key=lambda e: e.depth)
        assert {each.header for each in around} == {h for h in loops if block in loops[h]}
        assert [each.depth for each in around] == [*range(1, len(around) + 1)]
        assert [*(each.parent for each in around), graph.loop_of(block)] == [None, *around]
    assert all(each in each.parent.children for each in graph.loops if each.parent)


def test_a_cycle_with_two_ways_in_is_no_loop(function_of):
    graph = ControlFlowGraph(*function_of("@p bra B; A: @q ret; B: bra A;"))
    assert graph.loops == ()


def test_loops_nest_deeper_than_python_recurses(function_of):
    heads = "".join(f"L{n}: mov.b32 a, 1;\n" for n in range(3000))
    latches = "".join(f"@p bra L{n};\n" for n in reversed(range(3000)))
    graph = ControlFlowGraph(*function_of(heads + latches))
    assert graph.loops[-1].depth == 3000
    assert graph.post_dominators.dominates(graph.blocks[-1], graph.entry)


def test_thousands_of_jumps_share_a_table_of_thousands(analyses_of):
    cases = "".join(f"L{n}: add.u32 a, a, 1; brx.idx a, t;\n" for n in range(5000))
    analyses = analyses_of(f"t: .branchtargets L<5000>; {cases}")
    assert len(analyses.flow.loops) == len(analyses.flow.entry.successors) == 5000
    assert analyses.liveness.peak == 1
