import json
import subprocess

import pytest

from ptxkit.explore.compat.releases import FUTURE, first_with_ptx
from ptxkit.explore.compat.verdicts import machine_code_runs_on
from ptxkit.isa.targets import VERSIONS, Arch
from tests.containers import archive, entry, fatbin, machine_code, ptx, windows, zipped
from tests.samples import kernel, sample
from tools import cuda

STATUSES = {"machine-code": 0, "ptx": 0, "cannot-run": 1, "unknown": 2}
LINKED = b"\xb1\x43\x62\x46\2\0\0\0" + bytes(16)


@pytest.fixture
def compat(ptxkit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(data, options):
        (tmp_path / "f").write_bytes(data)
        return ptxkit("compat", "f", *options.split())

    return run


@pytest.fixture
def verdict(compat):
    def run(data, options):
        status, out, _ = compat(data, f"--json {options}")
        [file] = json.loads(out)["files"]
        [answer] = file["gpus"]
        assert status == STATUSES[answer["verdict"]]
        return answer["verdict"]

    return run


def host(*fatbins):
    return windows({".nv_fatbin": b"".join(fatbins)}, "obj")


@pytest.mark.parametrize(
    ("entries", "options", "expected"),
    [
        ([machine_code(80)], "--gpu sm_89", "machine-code"),
        ([machine_code(86)], "--gpu sm_80", "cannot-run"),
        ([machine_code(80)], "--gpu sm_90", "cannot-run"),
        ([machine_code(80), ptx(80)], "--gpu 12.0", "ptx"),
        ([machine_code(80), ptx(80)], "--gpu 75", "cannot-run"),
        ([machine_code("90a"), ptx("90a")], "--gpu sm_90", "machine-code"),
        ([machine_code("100a"), ptx("100a")], "--gpu sm_103", "cannot-run"),
        ([ptx("90a")], "--gpu sm_90a", "ptx"),
        ([machine_code("100f")], "--gpu sm_103", "machine-code"),
        ([ptx("100f")], "--gpu sm_107", "ptx"),
        ([ptx("100f")], "--gpu sm_110", "cannot-run"),
        ([ptx("101a")], "--gpu sm_110", "ptx"),
        ([ptx(90, version=(8, 7))], "--gpu sm_120 --cuda 12.8", "ptx"),
        ([ptx(90, version=(8, 8))], "--gpu sm_120 --cuda 12.8", "cannot-run"),
        ([ptx(90, version=(8, 8))], "--gpu sm_120 --driver 576.02", "ptx"),
        ([ptx(90, version=(8, 8)), ptx(80)], "--gpu sm_120 --driver 570", "ptx"),
        ([machine_code(120)], "--gpu sm_120 --driver 565", "cannot-run"),
        ([ptx(90)], "--gpu sm_130", "ptx"),
        ([ptx(90)], "--gpu sm_130 --driver 580", "cannot-run"),
        ([ptx(90, version=(12, 0))], "--gpu sm_90 --cuda 15.0", "unknown"),
        ([entry(8, 80, b"IR")], "--gpu sm_80", "unknown"),
    ],
)
def test_verdicts(verdict, entries, options, expected):
    assert verdict(fatbin(*entries), options) == expected


def test_the_reason_covers_the_nearest_machine_code_and_the_ptx(compat):
    out = compat(fatbin(machine_code("120a"), ptx("100f")), "--gpu sm_121").out
    assert "later sm_10x GPUs, and sm_120a runs on sm_120 alone" in out


def test_the_header_of_a_text_is_read_past_comments(verdict, compat):
    text = f"/* .target sm_120\n*/ // .version 1.0\n{kernel('ret;')}".encode()
    assert verdict(text, "--gpu sm_90 --cuda 13.0") == "ptx"
    assert verdict(text, "--gpu sm_90 --cuda 12.9") == "cannot-run"
    assert verdict(text + b".target sm_100\n", "--gpu sm_90") == "cannot-run"
    assert compat(b"prose", "--gpu sm_90").status == 2


def test_the_one_object_with_too_few_targets_is_named(compat):
    good = host(fatbin(machine_code(90)))
    bad = host(fatbin(machine_code(80, "old.cu", "_Z5twicef")))
    wheel = zipped({"k.lib": archive({"good.obj": good, "bad.obj": bad})})
    status, out, _ = compat(wheel, "--gpu sm_90")
    assert (status, out.splitlines()[0]) == (1, "f(k.lib) on sm_90: cannot run (1 of 2 images)")
    assert "- f(k.lib(bad.obj)), fatbin 2, from old.cu, with twice(float)\n" in out
    assert "-gencode arch=compute_90,code=sm_90" in out and "good.obj" not in out


def test_an_old_driver_is_told_what_to_upgrade(compat):
    data = fatbin(machine_code(80), ptx(80, version=(9, 0)))
    assert (
        "upgrade to driver 580 (CUDA 13.0), or build with CUDA 12.4"
        in compat(data, "--gpu 90 --driver 550").out
    )
    assert "the runtime of CUDA 13" in compat(data, "--gpu 80 --driver 550").out


def test_an_empty_cubin_counts_for_nothing(verdict):
    data = host(fatbin(machine_code(75, function="")), fatbin(machine_code(90)))
    assert verdict(data, "--gpu sm_90") == "machine-code"


@pytest.mark.parametrize(("descriptor", "expected"), [(LINKED, "ptx"), (b"", "cannot-run")])
def test_only_linked_code_is_linked_again(verdict, descriptor, expected):
    sections = {".nv_fatbin": fatbin(machine_code(80)), "__nv_relfatbin": fatbin(ptx(80))}
    assert verdict(windows(sections | {".nvFatBinSegment": descriptor}), "--gpu 90") == expected


def test_what_is_not_examined_is_no_pass(compat, verdict):
    assert verdict(windows({".llvm.offloading": b"x"}, "obj"), "--gpu sm_90") == "unknown"
    assert compat(windows({".text": b"\xc3"}), "--gpu sm_90").status == 2
    assert compat(fatbin(ptx(80)) + fatbin(ptx(80))[:-8], "--gpu sm_90").status == 2


def test_the_table(compat):
    status, out, _ = compat(fatbin(machine_code(80), ptx(80, version=(7, 5))), "")
    rows = {line.split()[0]: " ".join(line.split()[1:]) for line in out.splitlines()}
    assert (status, rows["sm_75"]) == (0, "cannot run -")
    assert rows["sm_86"] == "runs as machine code driver 455 (CUDA 11.1)"
    assert rows["sm_120"] == "compiled from PTX driver 570 (CUDA 12.8)"


def test_each_gpu_is_judged(compat):
    status, out, _ = compat(fatbin(machine_code(80)), "--gpu sm_90 --gpu 80,86")
    assert (status, out.count("f on sm_")) == (1, 3)


@pytest.mark.parametrize("option", ["--gpu sm_85", "--gpu H100", "--cuda 570", "--driver 12.8"])
def test_wrong_calls(compat, option):
    status, out, err = compat(fatbin(ptx(80)), option)
    assert (status, out, option.split()[1] in err) == (2, "", True)


def test_every_version_of_ptx_has_a_release():
    assert first_with_ptx(VERSIONS[-1]) is not FUTURE


@pytest.mark.skipif(not cuda.program("nvlink"), reason="no nvcc wheel")
@pytest.mark.parametrize("built", ["sm_86", "sm_100f", "sm_103", "sm_120a"])
def test_machine_code_reaches_as_far_as_nvlink_takes_it(tmp_path, built):
    (tmp_path / "k.cubin").write_bytes(cuda.ptxas(sample("saxpy"), "-c", f"-arch={built}")[0])
    for gpu in ("80", "89", "90a", "100a", "103a", "110a", "120a", "121a"):
        command = [cuda.program("nvlink"), f"-arch=sm_{gpu}", "k.cubin", "-o", "out.cubin"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True)
        takes = not (done.returncode or done.stderr)
        assert machine_code_runs_on(Arch.parse(built), int(gpu.rstrip("a"))) == takes, gpu


def test_requires_names_releases_and_takes_several_modules(ptxkit):
    out = ptxkit("requires", "samples/matmul.ptx").out
    assert "driver 525 (CUDA 12.0)" in out and "loads on sm_90 alone" in out
    portable = ptxkit("requires", "-", stdin=sample("saxpy").replace("sm_80", "sm_90a")).out
    assert "loads on sm_90 alone" in portable and "change .target" in portable
    status, out, _ = ptxkit(
        "requires", "--json", "samples/saxpy.ptx", "no.ptx", "samples/matmul.ptx"
    )
    releases = [each["release"] for each in json.loads(out)["modules"]]
    assert (status, releases) == (
        2,
        [{"cuda": "11.0", "driver": 445}, {"cuda": "12.0", "driver": 525}],
    )
