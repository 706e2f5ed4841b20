import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.samples import HEADER, kernel, sample


def test_same_different_and_unreadable(ptxkit):
    assert ptxkit("diff", "samples/saxpy.ptx", "-", stdin=sample("saxpy")) == (0, "", "")
    changed = sample("saxpy").replace("fma.rn", "fma.rz")
    status, out, _ = ptxkit("diff", "samples/saxpy.ptx", "-", stdin=changed)
    assert (status, [line[:10] for line in out.splitlines() if line[:1] in ("-", "+")]) == (
        1,
        ["-   fma.rn", "+   fma.rz"],
    )
    (record,) = json.loads(ptxkit("diff", "--json", "samples/saxpy.ptx", "-", stdin=changed).out)[
        "differences"
    ]
    assert (record["function"], record["mix"]) == ("saxpy", {"fma.rn.f32": -1, "fma.rz.f32": 1})
    assert ptxkit("diff", "samples/saxpy.ptx", "-", stdin="prose").status == 2


def test_a_long_table_is_cut_around_its_change(ptxkit, tmp_path):
    text = f"{HEADER}.global .u32 t[] = {{{', '.join(map(str, range(5000)))}}};"
    (path := tmp_path / "a.ptx").write_text(text)
    out = ptxkit("diff", path, "-", stdin=text.replace(" 3000,", " 7777777,")).out
    assert "2999, 7777777, 3001" in out
    assert len(out) < 1000


def test_a_long_instruction_is_not_cut(ptxkit, tmp_path):
    text = kernel(f"call f, ({', '.join(map(str, range(100)))});")
    (path := tmp_path / "a.ptx").write_text(text)
    out = ptxkit("diff", path, "-", stdin=text.replace("(0", "(5").replace("99", "777")).out
    assert "(5, 1, " in out
    assert "98, 777);" in out


def test_modules_are_paired_by_what_they_define(ptxkit, tmp_path):
    changed = sample("saxpy").replace("fma.rn", "fma.rz")
    old = {"a": sample("saxpy"), "b": sample("reduce"), "c": sample("matmul")}
    new = {"a": sample("calls"), "b": changed, "z": "// today\n" + sample("reduce")}
    for side, files in (("old", old), ("new", new)):
        (tmp_path / side).mkdir()
        for name, text in files.items():
            (tmp_path / side / f"{name}.ptx").write_text(text)
    status, out, _ = ptxkit("diff", "--json", tmp_path / "old", tmp_path / "new")
    pairs = {
        tuple(each[side] and Path(each[side]).stem for side in ("old", "new"))
        for each in json.loads(out)["differences"]
    }
    assert (status, pairs) == (1, {("a", "b"), ("c", None), (None, "a")})
    assert ptxkit("diff", tmp_path / "old", tmp_path / "new").out.count("## ") == 3
    assert ptxkit("diff", tmp_path / "old", tmp_path / "old") == (0, "", "")


@pytest.mark.skipif(not shutil.which("patch"), reason="no patch program")
def test_the_diff_of_fmt_is_a_patch(ptxkit, tmp_path):
    (path := tmp_path / "k.ptx").write_text(sample("syntax").rstrip())
    patch = ptxkit("fmt", "--diff", path).out
    subprocess.run(["patch", "--quiet", path], input=patch, text=True, check=True)
    assert path.read_text() == ptxkit("fmt", "samples/syntax.ptx").out


def test_a_stat_and_one_function(ptxkit):
    changed = sample("reduce").replace("ld.global.v4", "ld.global.nc.v4").replace("ret;", "exit;")
    words = "diff", "samples/reduce.ptx", "-"
    status, out, _ = ptxkit(*words, "--stat", stdin=changed)
    assert (status, [line.split()[:3] for line in out.splitlines()[:3]]) == (
        1,
        [["changed", "+1", "-1"], ["changed", "+1", "-1"], ["changed", "+2", "-2"]],
    )
    assert out.endswith("3 functions changed; 4 lines added, 4 removed; as many instructions\n")
    out = ptxkit(*words, "--function", "histogram", stdin=changed).out
    assert (out.count("== "), "// samples/cuda/reduce.cu:47" in out) == (1, True)
    assert ptxkit(*words, "--function", "gemm", stdin=changed).status == 2
    only_one = sample("reduce").replace("ld.global.v4", "ld.global.nc.v4")
    assert ptxkit(*words, "--stat", "--function", "reduce", stdin=only_one) == (0, "", "")


def test_a_kernel_with_a_new_signature_is_found_in_a_renamed_file(ptxkit, tmp_path):
    for side, name in (("old", "_Z4gemmPf"), ("new", "_Z4gemmPfi")):
        (tmp_path / side).mkdir()
        (tmp_path / side / f"{side}.ptx").write_text(kernel("ret;").replace("k()", f"{name}()"))
        (tmp_path / side / "same.ptx").write_text(sample("saxpy"))
    words = "diff", tmp_path / "old", tmp_path / "new"
    assert "== gemm(float*, int): changed\nwas gemm(float*)\n" in ptxkit(*words).out
    (record,) = json.loads(ptxkit(*words, "--json", "--function", "_Z4gemmPf").out)["differences"]
    assert (record["old_function"], record["function"]) == ("_Z4gemmPf", "_Z4gemmPfi")
    assert ptxkit(*words, "--function", "saxpy") == (0, "", "")
