import subprocess

import pytest

from ptxkit import parse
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
    fatbin = tmp_path / "two.fatbin"
    subprocess.run([cuda.program("fatbinary"), f"--create={fatbin}", *images], check=True)
    assert [line.split()[0] for line in ptxkit("dump", fatbin).out.splitlines()] == [
        "sm_80",
        "sm_90a",
    ]
    assert "--arch" in ptxkit("ast", fatbin).err

    (written,) = ptxkit("dump", fatbin, "--arch", "sm_80", "-o", tmp_path / "out").out.split()
    assert ptxkit("diff", written, "samples/saxpy.ptx").status == 0
    (outside := tmp_path / "outside").write_text("mine")
    (link := tmp_path / written).unlink()
    link.symlink_to(outside)
    assert ptxkit("dump", fatbin, "-o", tmp_path / "out").status == 0
    assert outside.read_text() == "mine"
