import re
from pathlib import Path

import pytest

import ptxkit
from ptxkit.isa.targets import ARCHS, VERSIONS, IsaVersion
from ptxkit.rules import check, requires
from tools import cuda

SAMPLES = sorted(Path(__file__).parents[2].glob("samples/*.ptx"))


def kernel(target, body):
    header = f".version 9.0\n.target {target}\n"
    return ptxkit.parse(f"{header}.entry k() {{\n.reg .b32 %r<4>;\n{body}\n}}", tolerant=True)


def test_the_statement_that_forces_the_version_is_named():
    needs = requires(kernel("sm_80", "bmsk.clamp.b32 %r1, %r2, %r3;\npopc.b32 %r1, %r2;"))
    (reason,) = needs.version_reasons
    assert (needs.version, needs.targets[0]) == ("7.6", "sm_70")
    assert (reason.span.line, reason.needs) == (5, "PTX 7.6")
    assert [each[1:] for each in needs.target_reasons] == [(reason.text, "sm_70 or later")]


def test_the_target_alone_may_force_the_version():
    needs = requires(kernel("sm_86", "ret;"))
    assert (needs.version, needs.version_reasons[0].text) == ("7.1", ".target sm_86")
    assert (len(needs.targets), needs.target_reasons) == (len(ARCHS), ())


def test_targets_are_a_set():
    needs = requires(kernel("sm_100a", "wgmma.fence.sync.aligned;"))
    assert (needs.version, needs.targets) == (None, ("sm_90a",))


def test_a_dropped_feature_limits_targets_to_those_of_older_versions():
    needs = requires(kernel("sm_75", "shfl.down.b32 %r1, %r2, 1, 31;"))
    assert (needs.version, needs.targets[0], needs.targets[-1]) == ("6.3", "sm_30", "sm_75")


def test_a_dropped_and_a_later_feature_leave_nothing():
    needs = requires(kernel("sm_75", "shfl.up.b32 %r1, %r2, 1, 0;\nbmsk.wrap.b32 %r1, 1, 2;"))
    assert (needs.version, needs.targets) == (None, ())
    assert [each.span.line for each in needs.version_reasons] == [5, 6]


def test_other_errors_are_all_that_it_gives():
    needs = requires(kernel("sm_80", "mov.b32 %r9, 0;"))
    assert needs[:4] == (None, (), (), ())
    assert [each.code for each in needs.errors] == ["undeclared-name"]


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel for this platform")
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_ptxas_accepts_the_lowest_version_and_refuses_the_one_before(path):
    text = path.read_text("utf-8")
    module = ptxkit.parse(text)
    lowest = requires(module).version
    before = VERSIONS[VERSIONS.index(IsaVersion.parse(lowest)) - 1]

    def errors(version):
        return cuda.front_end_errors(re.sub(r"\.version \S+", f".version {version}", text))

    assert errors(lowest) == ""
    assert errors(before)
    assert check(module, ptx_version=lowest) == []


SEVERAL = """\
.version 8.0
.target sm_90
.address_size 64
.func wait() { cp.async.wait_all; }
.func pause(.param .b32 n) { nanosleep.u32 1; }
.global .u64 table[] = {pause};
.entry plain() { ret; }
.entry direct() { call wait; }
.entry indirect() { .reg .b64 p; t: .callprototype _ (.param .b32 _); call p, (1), t; }
.entry clustered() .explicitcluster { ret; }
.entry wrong() { mov.b32 nothing, 1; }
"""


@pytest.mark.parametrize(
    ("function", "oldest", "lines"),
    [("direct", "sm_80", [4]), ("indirect", "sm_70", [5]), ("clustered", "sm_90", [10])],
)
def test_a_function_needs_what_it_may_call_and_no_more(function, oldest, lines):
    needs = requires(ptxkit.parse(SEVERAL), function)
    assert needs.targets[0] == oldest
    assert [reason.span.line for reason in needs.target_reasons] == lines


def test_only_the_errors_of_what_a_function_needs_count():
    module = ptxkit.parse(SEVERAL)
    assert requires(module, module.kernels[0]).version == "7.8"
    assert [each.span.line for each in requires(module, "wrong").errors] == [11]
    with pytest.raises(ValueError, match="did you mean `plain`"):
        requires(module, "plane")
