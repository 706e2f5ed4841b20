import re
import subprocess
import sys

import pytest

from examples.count_global_accesses import count_global_accesses
from ptxkit import parse
from tests.edit.oracle import assert_valid
from tests.samples import HEADER, ROOT, each_sample, kernel

COUNT = "red.global.add.u64 [access_count], 1;"


def run(tmp_path, data):
    (tmp_path / "in.ptx").write_bytes(data)
    script = ROOT / "examples" / "count_global_accesses.py"
    command = [sys.executable, script, "in.ptx", "out.ptx"]
    return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)


@each_sample
def test_the_result_is_valid(text):
    module = count_global_accesses(parse(text))
    assert_valid(module)
    assert set(text.splitlines()) <= set(str(module).splitlines())


def test_each_global_access_is_counted_under_its_guard():
    after = kernel(f"""        @!p {COUNT}
        @!p ld.global.nc.u32 a, [b];
        {COUNT}
        st.volatile.global.u32 [b], a;
        {{ ld.shared.u32 a, [b]; {COUNT} ld.u32.global a, [b]; }}
        ld.u32 a, [b]; // ld.global""")
    before = re.sub(rf"(@!p )?{re.escape(COUNT)}\s+", "", after)
    declared = after.replace(HEADER, f"{HEADER}\n.global .u64 access_count;\n")
    assert str(count_global_accesses(parse(before))) == declared


def test_the_script_keeps_the_bytes_of_its_input(tmp_path):
    data = b"// caf\xe9\r\n.version 1.4\r\n.target sm_12\r\n"
    assert run(tmp_path, data).returncode == 0
    assert (tmp_path / "out.ptx").read_bytes() == data + b"\r\n.global .u64 access_count;\r\n"


def test_an_old_target_is_refused(tmp_path):
    done = run(tmp_path, b".version 1.4\n.target sm_11\n")
    assert (done.returncode, "needs sm_12" in done.stderr) == (1, True)
    assert not (tmp_path / "out.ptx").exists()


@pytest.mark.parametrize(
    "text",
    [
        kernel("{ .reg .b64 access_count; ld.global.u32 a, [b]; }"),
        kernel("access_count: ld.global.u32 a, [b];"),
        HEADER + ".global .u64 access_count;",
        HEADER + ".extern .global .u32 access_count;",
        HEADER + ".extern .func access_count();",
    ],
)
def test_another_meaning_of_the_name_is_refused(text):
    with pytest.raises(ValueError, match="`access_count`"):
        count_global_accesses(parse(text))
