import re
import subprocess

import pytest

from examples.inline_udf import inline_udf
from ptxkit import parse
from tests.edit.oracle import assert_valid
from tests.samples import ROOT, sample
from tools import cuda

UDF = (ROOT / "examples" / "udf.ptx").read_text()
KERNEL = """
__global__ void twice(float *x, int *status) {
  *status = udf(x, x[0], 3) + udf(x + 1, x[1], *status);
}
"""


def test_parameters_and_returns_become_operands():
    source = inline_udf(parse(UDF), "udf")
    assert "int udf(void *result, float a0, int a1) {" in source
    assert re.findall(r"(?<!%)%\d", source) == ["%1", "%2", "%3", "%0"]
    assert not re.search(r"\.param|\bret\b|\bcall\b", source)


@pytest.mark.skipif(not cuda.program("nvcc"), reason="no nvcc for this platform")
def test_a_kernel_that_inlines_it_twice_compiles(tmp_path):
    (tmp_path / "udf.cu").write_text(inline_udf(parse(UDF), "udf") + KERNEL)
    subprocess.run([cuda.program("nvcc"), "-ptx", "udf.cu"], cwd=tmp_path, check=True)
    module = parse((tmp_path / "udf.ptx").read_text())
    assert_valid(module)
    assert str(module).count("$inl1return:") == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sample("saxpy"), "expected one `.func`"),
        (UDF.replace("[%rd1]", "[_ZN08NumbaEnv8__main__12repeated_sumEfs]"), "cannot reach"),
        (UDF.replace("param_2\n", "param_2[2]\n"), "is no scalar"),
    ],
    ids=["kernel", "variable", "array"],
)
def test_what_cannot_be_inlined_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        inline_udf(parse(text), "udf")
