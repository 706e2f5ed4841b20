import json
import subprocess

import pytest

from ptxkit import parse
from tests.containers import fatbin, machine_code, ptx, windows
from tests.samples import kernel
from tools import cuda


def test_extract(ptxkit, tmp_path):
    name = ptxkit("ast", "samples/reduce.ptx", "--function", "?").err.split("\n  ")[1].split()[0]
    status, out, _ = ptxkit("extract", "samples/reduce.ptx", name)
    assert (status, [each.name for each in parse(out).kernels]) == (0, [name])
    assert ptxkit("extract", "samples/reduce.ptx", "*", "-o", tmp_path / "x").status == 2
    assert not list(tmp_path.iterdir())


def test_dump_refuses_what_is_no_ptx(ptxkit):
    status, out, err = ptxkit("dump", "-", stdin="MZ\0\0")
    assert (status, out, "neither PTX" in err) == (2, "", True)


@pytest.mark.skipif(not cuda.program("fatbinary"), reason="no nvcc wheel")
def test_dump_lists_and_writes_inside_its_directory(ptxkit, tmp_path):
    images = [
        f"--image3=kind=ptx,sm={n},file=samples/{f}.ptx"
        for n, f in ((80, "saxpy"), ("90a", "matmul"))
    ]
    two = tmp_path / "two.fatbin"
    subprocess.run([cuda.program("fatbinary"), f"--create={two}", *images], check=True)
    assert [line.split()[0] for line in ptxkit("dump", two).out.splitlines()] == [
        "sm_80",
        "sm_90a",
    ]
    assert "--arch" in ptxkit("ast", two).err

    (written,) = ptxkit("dump", two, "--arch", "sm_80", "-o", tmp_path / "out").out.split()
    assert ptxkit("diff", written, "samples/saxpy.ptx").status == 0
    (outside := tmp_path / "outside").write_text("mine")
    (link := tmp_path / written).unlink()
    link.symlink_to(outside)
    assert ptxkit("dump", two, "-o", tmp_path / "out").status == 0
    assert outside.read_text() == "mine"


def test_dump_lists_machine_code_and_what_is_relocatable(ptxkit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sections = {
        ".nv_fatbin": fatbin(machine_code("90a"), ptx(90)),
        "__nv_relfatbin": fatbin(ptx(80)),
    }
    (tmp_path / "k.dll").write_bytes(windows(sections))
    lines = [line.partition("bytes  ")[2] for line in ptxkit("dump", "k.dll").out.splitlines()]
    assert lines == ["k.dll  (machine code)", "k.dll#1", "k.dll#2  (relocatable)"]
    entries = json.loads(ptxkit("dump", "--json", "k.dll").out)["entries"]
    assert [
        (e["kind"], e["arch"], e["source"], e["version"], e["relocatable"]) for e in entries
    ] == [
        ("machine-code", "sm_90a", None, None, False),
        ("ptx", "sm_90", "k.dll#1", "8.0", False),
        ("ptx", "sm_80", "k.dll#2", "8.0", True),
    ]
    for each in json.loads(ptxkit("dump", "--json", "k.dll", "-o", "out").out)["entries"]:
        assert (tmp_path / each["output"]).read_text() == kernel("ret;")
