import subprocess
import sys

import pytest

from examples.remove_dead_code import remove_dead_code
from ptxkit import parse
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas
from tests.samples import ROOT, each_sample, kernel, sample


@each_sample
def test_the_result_is_valid(text):
    assert_valid(remove_dead_code(parse(text)))


@needs_ptxas
@pytest.mark.parametrize("name", ["reduce", "calls", "matmul"])
def test_the_machine_code_stays(name):
    module = parse(sample(name))
    assert machine_code(remove_dead_code(module)) == machine_code(module)


def test_the_script_removes_a_dead_chain_and_keeps_its_label(tmp_path):
    start = "\t.reg .b32 a, b, c;\n\t.reg .b64 p;\n\tmov.b32 a, 1;\n"
    end = "\n\tatom.add.u32 c, [p], a;\n\tret;"
    dead = "L:\tadd.s32 b, a, 1;\n\tadd.s32 c, b, 1;"
    (tmp_path / "in.ptx").write_text(kernel(start + dead + end))
    script = ROOT / "examples" / "remove_dead_code.py"
    subprocess.run([sys.executable, script, "in.ptx", "out.ptx"], cwd=tmp_path, check=True)
    assert (tmp_path / "out.ptx").read_text() == kernel(start + "L:" + end)
