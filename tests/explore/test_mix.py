from typing import get_args

import pytest

import ptxkit
from ptxkit.explore import instruction_mix
from ptxkit.explore.mix import Grouping
from tests.samples import each_sample, kernel, sample

BODY = """
    ld.volatile.global.v4.f32 {a, b, c, d}, [p];
    ld.shared::cta.u8 a, [p];
    ld.f64 a, [p];
    st.local.v2.f64 [p], {a, b};
    ldmatrix.sync.aligned.m8n8.x2.shared.b16 {a, b}, [p];
    cp.async.ca.shared.global [p], [q], 16;
    tex.1d.v4.f32.s32 {a, b, c, d}, [t, {x}];
    atom.relaxed.gpu.global.add.f64 a, [p], b;
    red.shared.min.s32 [p], a;
    mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {a, b}, {a}, {b}, {a, b};
    bar.sync 0;
    mov.f64 a, b;
    cvt.f64.f32 a, b;
    teleport.global a;
"""


def mix(by="opcode"):
    return instruction_mix(ptxkit.parse(kernel(BODY), tolerant=True), by=by)


def test_the_summaries():
    found = mix()
    assert found.loads == {
        ("global", 128): 2,
        ("shared", 8): 1,
        ("generic", 64): 1,
        ("shared", 64): 1,
        ("texture", None): 1,
    }
    assert found.stores == {("local", 128): 1, ("shared", 128): 1}
    assert found.atomics == {"atom.global.add.f64": 1, "red.shared.min.s32": 1}
    assert found.tensor_cores == {"mma.m8n8k4.f64.f64.f64.f64": 1}
    assert found.barriers == {"bar.sync": 1}
    assert found.fp64 == {"atom": 1, "mma": 1, "cvt": 1}


def test_the_groupings():
    assert (mix().counts["ld"], mix().counts["teleport"]) == (3, 1)
    assert (mix("class").counts["memory"], mix("class").counts["unknown"]) == (4, 1)
    spaces = mix("space").counts
    assert (spaces["shared"], spaces["global+shared"], spaces["none"]) == (3, 1, 4)
    assert (mix("function").counts, mix("source-line").counts) == ({"k": 14}, {"unknown": 14})
    with pytest.raises(ValueError, match="colour"):
        mix("colour")


def test_columns_of_one_line_count_together():
    text = '.file 1 "a.cu"\n.entry k() {\n.loc 1 7 1\nret;\n.loc 1 7 9\nret;\n}'
    assert instruction_mix(ptxkit.parse(text), by="source-line").counts == {"a.cu:7": 2}


@each_sample
def test_each_instruction_counts_once(text):
    module = ptxkit.parse(text)
    totals = {instruction_mix(module, by=by).total for by in get_args(Grouping)}
    assert totals == {len(list(module.instructions()))}


def test_counting_decodes_no_operands():
    module = ptxkit.parse(sample("saxpy"))
    lazy = [each for each in module.instructions() if type(each._decoded) is not tuple]
    instruction_mix(module)
    assert lazy and all(type(each._decoded) is not tuple for each in lazy)
