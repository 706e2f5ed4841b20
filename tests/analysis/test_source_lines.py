import pytest

import ptxkit
from ptxkit.analysis import SourceLine, SourceLines
from ptxkit.analysis.source_lines import outermost_line
from ptxkit.explore import find, instruction_mix
from ptxkit.explore.search import HitSummary


def lines_of(text):
    module = ptxkit.parse(text)
    lines = SourceLines(module)
    return [lines[each] for each in module.instructions()]


def test_a_position_holds_through_blocks_to_the_end_of_its_function():
    text = ".func f() { ret; { .loc 1 2 3\n } ret; .loc 9 4 0\n ret; } .func g() { ret; }\n"
    found = lines_of(text + '.file 1 "a.cu"')
    assert [[str(each) for each in chain] for chain in found] == [[], ["a.cu:2:3"], ["?:4:0"], []]


def test_a_chain_goes_through_the_latest_position_of_each_call():
    first, second = lines_of("""
        .file 1 "a"
        .func f() {
            .loc 1 30 1
            .loc 1 20 1, function_name names, inlined_at 1 30 1
            .loc 1 10 1, function_name names+2, inlined_at 1 20 1
            ret;
            .loc 1 20 1, function_name .debug_str+2, inlined_at 1 40 1
            .loc 1 10 1, function_name missing, inlined_at 1 20 1
            ret;
        }
        .section .debug_str { names: .b8 103, 0 .b16 0x6968 .b8 0 }""")
    assert [(each.line, each.function) for each in first] == [(10, "hi"), (20, "g"), (30, None)]
    assert [(each.line, each.function) for each in second] == [(10, None), (20, "hi"), (40, None)]


def test_a_position_inlined_at_itself_ends():
    (chain,) = lines_of(".func f() { .loc 1 5 0, function_name s, inlined_at 1 5 0\n ret; }")
    assert chain == (SourceLine(None, 5, 0),) * 2


@pytest.mark.parametrize(
    ("written", "path"),
    [
        (r"C:\\src\\101.cu", r"C:\src\101.cu"),
        (r"caf\303\251.cu", "café.cu"),
        (r"C:\src\new.cu", r"C:\src\new.cu"),
    ],
)
def test_escapes_in_paths(written, path):
    ((line,),) = lines_of(f'.file 1 "{written}"\n.func f() {{ .loc 1 1 1\n ret; }}')
    assert line.path == path


def test_the_sample():
    module = ptxkit.parse_file("samples/reduce.ptx")
    shuffle = next(each for each in module.instructions() if each.opcode == "shfl")
    chain = SourceLines(module)[shuffle]
    assert [each.line for each in chain[1:]] == [8, 15, 33]
    assert "shfl" in chain[0].function
    assert chain[-1].path == "samples/cuda/reduce.cu"


def test_the_ends_of_each_chain():
    module = ptxkit.parse_file("samples/reduce.ptx")
    lines = SourceLines(module)
    for each in module.instructions():
        position, *calls = lines[each] or [None]
        assert lines.position(each) == position
        assert lines.outermost_call(each) == (calls[-1] if calls else None)


def test_line_0_is_not_shown_as_a_line():
    module = ptxkit.parse("""
        .file 1 "a.cu"
        .func f() {
            .loc 1 0 7
            ret;
            .loc 1 9 1, function_name s, inlined_at 1 0 7
            ret;
        }""")
    lines, (plain, inlined) = SourceLines(module), module.instructions()
    assert str(lines.position(plain)) == "a.cu (no line)"
    assert outermost_line(lines, plain) is None
    assert outermost_line(lines, inlined).line == 9
    hits = [HitSummary.of(each) for each in find(module, "ret")]
    assert [each.origin() for each in hits] == ["", "a.cu:9"]
    assert hits[0].record("k.ptx")["source_line"] is hits[1].record("k.ptx")["inlined_at"] is None
    assert set(instruction_mix(module, by="source-line").counts) == {"unknown", "a.cu:9"}
