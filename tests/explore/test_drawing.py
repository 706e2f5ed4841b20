import re
from xml.etree import ElementTree

import ptxkit
from ptxkit.analysis import CallGraph, ControlFlowGraph, SymbolTable
from ptxkit.explore import draw_calls, draw_control_flow
from ptxkit.explore.draw.diagrams import Arrow, Box, Diagram, Frame, render
from tests.samples import each_sample, kernel

AWKWARD = 'a"]; <b>&amp; \\N \\ `c` %%{d} $$e$$ __f__ #35; |é'
DIAGRAM = Diagram(
    AWKWARD,
    "TB",
    [Frame("f", AWKWARD, None), Box("b", [AWKWARD], within="f")],
    [Arrow("b", "b", AWKWARD)],
)


def flow(body, format="text"):
    module = ptxkit.parse(kernel(body), tolerant=True)
    graph = ControlFlowGraph(module.kernels[0], SymbolTable(module))
    return draw_control_flow(graph, format=format)


def calls(text):
    return draw_calls(CallGraph(SymbolTable(ptxkit.parse(text))))


def test_an_outline_of_nested_loops():
    assert flow("A: not.b32 a, a;\nB: @!p bra B;\n@q bra A;\nret;\nexit;").splitlines() == [
        "k: 5 blocks, 2 loops",
        "  | B0 A    line 6   1 instruction  -> B1  [loop header, depth 1]",
        "  | | B1 B  line 7   1 instruction  -> back to B1 if !p, B2  [loop header, depth 2]",
        "  | B2      line 8   1 instruction  -> back to B0 if q, B3",
        "  B3        line 9   1 instruction  -> exit",
        "  B4        line 10  1 instruction  -> exit  [unreachable]",
    ]


def test_a_cycle_that_is_no_natural_loop_is_marked():
    assert flow("@p bra B; A: not.b32 a, a; B: @p bra A;").count("several ways in") == 2


def test_deep_nests_and_chains_take_no_recursion_and_short_lines():
    levels = range(1500)
    body = "".join(f"L{n}: not.b32 a, a;" for n in levels)
    body += "".join(f"@p bra L{n};" for n in reversed(levels))
    chain = "".join(f".func f{n}() {{ call f{max(n - 1, 0)}; }}" for n in levels)
    assert max(map(len, (flow(body) + calls(chain)).splitlines())) < 150
    assert flow(body, "mermaid").count("subgraph") == len(levels)


def test_an_outline_of_calls():
    text = """
        .extern .func out(); .func b(); .func a() { call b; } .func b() { call a; call out; }
        .func unused() {} .entry k() { call a; call a; call b; }
    """
    assert calls(text).splitlines() == [
        "k  [kernel]",
        "  a  [recursive, 2 calls]",
        "    b  [recursive]",
        "      a  [recursive, see above]",
        "      out  [external]",
        "  b  [recursive, see above]",
        "unused",
    ]


def test_text_stays_text_in_dot():
    svg = ElementTree.fromstring(render(DIAGRAM, "svg"))
    assert [each.text.strip() for each in svg.findall(".//{*}text")] == [AWKWARD] * 4


def test_text_stays_text_in_mermaid():
    labels = re.findall(r'"([^"]*)"', render(DIAGRAM, "mermaid"))
    assert [re.sub(r"#(\d+);", lambda n: chr(int(n[1])), each) for each in labels] == [AWKWARD] * 3
    assert not re.search(r"[<>&`|\\]|%%|\$\$|__", "".join(labels))


@each_sample
def test_graphviz_draws_every_block_and_edge(text):
    module = ptxkit.parse(text)
    graph = ControlFlowGraph(module.kernels[-1], SymbolTable(module))
    svg = draw_control_flow(graph, format="svg")
    assert svg.count('class="node"') == len(graph.blocks)
    assert svg.count('class="edge"') == sum(len(block.successors) for block in graph.blocks)
    assert svg.count('class="cluster"') == len(graph.loops)


def test_a_table_that_many_jumps_share_is_drawn_once():
    cases = "".join(f"L{n}: @p brx.idx a, t;\n" for n in range(20))
    lines = flow(f"t: .branchtargets L<20>;\n{cases}ret;").splitlines()
    assert "-> T21 if p, B1" in lines[1]
    assert lines[-1] == f"  T21 jump table -> {', '.join(f'B{n}' for n in range(20))}"
    assert flow(f"t: .branchtargets L<20>;\n{cases}ret;", "dot").count("->") == 60
