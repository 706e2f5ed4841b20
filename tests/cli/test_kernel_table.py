import csv
import io
import json

import pytest

from tests.samples import HEADER, sample
from tools import cuda

TRITON = HEADER + (
    ".extern .shared .align 16 .b8 global_smem[];\n"
    ".visible .entry matmul() .reqntid {threads} {{\n"
    ".reg .b32 a; mov.u32 a, global_smem; st.shared.u32 [a], a; {more} ret; }}\n"
)
CALLS = HEADER + (
    ".func leaf() { brkpt; ret; } .func inner() { call leaf; ret; } .func once() { ret; }\n"
    ".entry k() { .reg .pred p; call once; L: call inner; call inner; @p bra L; ret; }"
)


def write_cache(folder, variants, more=""):
    """As Triton does: a folder named by a hash, with the PTX and two JSON files."""
    for name, (warps, stages) in variants.items():
        (own := folder / (name * 52)).mkdir(parents=True)
        code = "brkpt; " * stages + more
        (own / "matmul.ptx").write_text(TRITON.format(threads=32 * warps, more=code))
        facts = {"num_warps": warps, "num_ctas": 1, "num_stages": stages, "shared": 32768 * stages}
        (own / "matmul.json").write_text(json.dumps(facts | {"name": "matmul"}))
        (own / "__grp__matmul.json").write_text('{"child_paths": {}}')
    return folder


@pytest.fixture
def cache(tmp_path):
    return write_cache(tmp_path / "cache", {"A": (8, 3), "B": (4, 3), "C": (4, 2)})


def kernels(ptxkit, *words, stdin=""):
    return json.loads(ptxkit("info", "--table", "--json", *words, stdin=stdin).out)["kernels"]


def test_variants_stay_apart_and_are_labelled(ptxkit, cache):
    heading, *rows = (
        each.split() for each in ptxkit("info", "--table", cache).out.splitlines()[:4]
    )
    assert heading[:3] == ["kernel", "warps", "stages"]
    assert [(*row[:3], row[-3]) for row in rows] == [
        ("matmul", "4", "2", "65,536"),
        ("matmul", "4", "3", "98,304"),
        ("matmul", "8", "3", "98,304"),
    ]
    assert kernels(ptxkit, cache)[0]["triton"] == {
        "warps": 8,
        "stages": 3,
        "ctas": 1,
        "shared": 98304,
    }
    assert "8 warps, 3 stages, 98,304 bytes shared" in ptxkit("info", cache).out
    assert kernels(ptxkit, cache, "-j", "2") == kernels(ptxkit, cache)


def test_broken_json_is_named_and_the_row_stays(ptxkit, cache):
    (cache / ("A" * 52) / "matmul.json").write_text('{"num_warps": "8"}')
    status, out, err = ptxkit("info", "--table", cache)
    assert (status, out.count("matmul.ptx"), "matmul.json" in err, " 0+" in out) == (
        0,
        3,
        True,
        True,
    )


@pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas")
def test_occupancy_counts_the_shared_memory_that_triton_launches_with(ptxkit, cache):
    def blocks(*words):
        (row,) = kernels(ptxkit, cache / ("B" * 52), "--resources", *words)
        return row["resources"]["blocks_per_sm"]

    assert (blocks(), blocks("--dynamic-shared", "0")) == (2, 16)


def test_the_figures_agree_with_stats(ptxkit):
    for row in kernels(ptxkit, "samples/matmul.ptx"):
        words = "stats", "--json", "samples/matmul.ptx", "--function", row["name"]
        whole, looped = (json.loads(ptxkit(*words, *more).out) for more in ([], ["--in-loop"]))
        assert (row["instructions"], row["tensor_cores"]) == (whole["total"], whole["tensor_cores"])
        assert 0 < row["in_loops"] == looped["total"] < whole["total"]
    assert row["tensor_shapes"] == ["m64n8k16"]


def test_callees_count_once_and_repeat_where_a_loop_calls_them(ptxkit):
    rows = [kernels(ptxkit, "-", *words, stdin=CALLS)[0] for words in ([], ["--callees"])]
    assert [(row["instructions"], row["in_loops"]) for row in rows] == [(5, 3), (10, 7)]
    assert len(kernels(ptxkit, "-", "--function", "*", stdin=CALLS)) == 4


def test_a_cell_of_csv_is_never_a_formula(ptxkit, tmp_path, monkeypatch):
    (tmp_path / (name := "=SUM(1,2).ptx")).write_text(sample("saxpy"))
    monkeypatch.chdir(tmp_path)
    (row,) = csv.DictReader(io.StringIO(ptxkit("info", "-f", "csv", name).out))
    assert (row["source"], row["instructions"], row["triton_warps"]) == (f"'{name}", "20", "")


def test_names_that_are_cut_alike_are_numbered(ptxkit):
    text = "".join(f".entry {first}{'x' * 80}() {{ ret; }}" for first in "ab")
    out = ptxkit("info", "--table", "-", stdin=HEADER + text).out
    assert "x #1 " in out and "x #2 " in out


def test_no_kernel_and_wrong_calls(ptxkit):
    assert "no kernel" in ptxkit("info", "--table", "-", stdin=HEADER).err
    assert ptxkit("info", "samples/saxpy.ptx", "--callees").status == 2


def test_diff_pairs_variants_by_their_tuning(ptxkit, cache, tmp_path):
    new = write_cache(tmp_path / "new", {"X": (4, 2), "Y": (8, 3), "Z": (4, 3)}, more="exit;")
    found = json.loads(ptxkit("diff", "--stat", "--json", cache, new).out)["differences"]
    assert [
        (e["old"][-12], e["new"][-12], e["lines_added"], e["lines_removed"]) for e in found
    ] == [
        ("A", "Y", 1, 0),
        ("B", "Z", 1, 0),
        ("C", "X", 1, 0),
    ]


@pytest.mark.parametrize("options", [[], ["--stat"]])
def test_diff_names_variants_by_their_tuning(ptxkit, tmp_path, options):
    old = write_cache(tmp_path / "old", {"A": (4, 2), "B": (8, 3)})
    new = write_cache(tmp_path / "new", {"X": (4, 2), "Y": (8, 1)}, more="exit;")
    lines = ptxkit("diff", *options, old, new).out.splitlines()
    assert [each.partition(": ")[0] for each in lines if each.startswith("## ")] == [
        "## 4 warps, 2 stages, 65,536 bytes shared",
        "## 8 warps, 3 stages, 98,304 bytes shared -> 8 warps, 1 stage, 32,768 bytes shared",
    ]
