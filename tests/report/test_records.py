"""What Python works out for the page."""

import json
import re

import pytest

import ptxkit
from ptxkit.explore.draw.diagrams import MOST_BOXES
from ptxkit.report.titles import title_and_arguments
from tests.report.pages import Report, two_builds
from tests.samples import SAMPLES, kernel, sample
from tools import cuda


def pictures(report, title, text):
    (number,) = report.line(title, text)["steps"][0]["accesses"]
    return report.unit(title)["part"]["accesses"][number]["pictures"]


def test_a_kernel_has_its_figures(samples):
    figures = samples.unit("matmul_mma")["figures"]
    assert (figures["instructions"], figures["in_loops"], figures["shared"]) == (50, 20, 768)
    assert figures["tensor_shapes"] == ["m16n8k16"]
    assert samples.unit("tiled")["block"] == {"shape": [32, 8, 1], "is_assumed": False}


@pytest.mark.skipif(not cuda.program("ptxas"), reason="needs ptxas")
def test_real_registers_come_from_ptxas(project):
    report = Report(project, "samples/saxpy.ptx", "--resources", output="real.html")
    said = cuda.ptxas(sample("saxpy"), "-arch=sm_80", "-v")[1]
    real = report.unit("saxpy")["resources"]
    assert f"Used {real['registers']} registers" in said
    assert (real["spill_stores"], real["occupancy"]) == (0, 1)


def test_findings_are_those_of_lint(samples):
    expected = ptxkit.lint(ptxkit.parse(sample("transpose")), block=(32, 8))
    found = samples.index["modules"][0]["findings"]
    assert len(found) == 4
    assert [(e["code"], e["message"], e["place"]["line"]) for e in found] == [
        (each.code, each.message, each.span.line) for each in expected
    ]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_line_has_its_own_text_and_each_instruction_is_there_once(tmp_path, path):
    report, texts = Report(tmp_path, path), path.read_text().split("\n")
    parts = [part for name, part in report.records.items() if name.startswith("unit")]
    lines = [line for part in parts for line in part["lines"]]
    assert all(line["text"] in texts[line["number"] - 1] for line in lines)
    shown = sorted(line["number"] for line in lines for _ in line.get("steps", ()))
    assert shown == [each.span.line for each in ptxkit.parse(path.read_text()).instructions()]


def test_inlined_code_is_rolled_up_to_the_users_line(samples):
    origin = samples.unit("reduce")["part"]["origins"][samples.line("reduce", "shfl")["origin"]]
    assert (origin["path"], origin["line"]) == ("samples/cuda/reduce.cu", 33)
    chain = [(each["function"], each["line"]) for each in origin["inlined"]]
    assert chain == [("__shfl_down_sync", 439), ("warp_sum", 8), ("block_sum", 15)]


def test_loops_have_their_depth_and_their_source(samples):
    loops = samples.unit("reduce")["part"]["loops"]
    assert [(each["depth"], each["source"]["line"]) for each in loops] == [(1, 28), (2, 30)]
    assert samples.line("reduce", "ld.global")["depth"] == 2
    assert "depth" not in samples.line("reduce", "shfl")


def test_a_read_lists_only_the_writes_that_reach_it(tmp_path):
    body = "mov.b32 a, 1;\nmov.b32 a, 2;\n@p mov.b32 a, 3;\nmov.b32 b, a;"
    (tmp_path / "k.ptx").write_text(kernel(f".reg .b32 a, b; .reg .pred p;\n{body}"))
    report = Report(tmp_path, "k.ptx")
    (reaching,) = report.line("k", "b, a")["steps"][0]["reaching"]
    assert reaching["lines"] == [report.line("k", f"a, {n}")["number"] for n in (2, 3)]


def test_a_column_falls_in_one_bank_and_padding_spreads_it(samples):
    slow, mended = (each["grid"] for each in pictures(samples, "ordered", "ld.shared"))
    assert [(e["column"], e["row"]) for e in slow["cells"]] == [(0, n) for n in range(32)]
    assert [(e["column"], e["row"]) for e in mended["cells"]] == [(n, 0) for n in range(32)]
    assert [each["grid"] for each in pictures(samples, "padded", "ld.shared")] == [mended]


def test_a_strided_store_takes_a_sector_a_lane(samples):
    assert [e["grid"]["columns"] for e in pictures(samples, "direct", "st.global")] == [32, 4]
    assert [e["grid"]["columns"] for e in pictures(samples, "direct", "ld.global")] == [4]


def test_a_graph_too_large_to_read_is_summarised(tmp_path):
    ladder = "".join(f"@p bra L{n};\nadd.u32 a, a, 1;\nL{n}:\n" for n in range(400))
    (tmp_path / "k.ptx").write_text(kernel(f".reg .pred p; .reg .b32 a;\n{ladder}ret;"))
    part = Report(tmp_path, "k.ptx").unit("k")["part"]
    assert "Summarised" in part["flow"]["note"] and len(part["flow"]["boxes"]) < MOST_BOXES
    held = [n for box in part["flow"]["boxes"] for a, b in box["link"] for n in range(a, b + 1)]
    assert len(held) == len(set(held))
    assert {line["number"] for line in part["lines"] if "steps" in line} <= set(held)


def test_variants_of_one_name_stay_apart_and_are_in_order(tmp_path):
    for warps, letter in [(4, "Z"), (8, "A")]:
        (folder := tmp_path / "cache" / (letter * 52)).mkdir(parents=True)
        (folder / "k.ptx").write_text(kernel("ret;"))
        launch = {"name": "k", "num_warps": warps, "num_stages": 2, "num_ctas": 1, "shared": 512}
        (folder / "k.json").write_text(json.dumps(launch))
    modules = Report(tmp_path, "cache").index["modules"]
    assert [each["short_name"] for each in modules] == ["ZZZZZZZZ*/k.ptx", "AAAAAAAA*/k.ptx"]
    units = [each["units"][0] for each in modules]
    assert [(e["key"], e["variant"][:7]) for e in units] == [("k", "4 warps"), ("k~2", "8 warps")]


def test_two_builds_are_paired_with_their_changes(project):
    index = two_builds(project).index
    changes = {}
    for pair in index["comparison"]["pairs"]:
        module, unit = pair["new"] or pair["old"]
        codes = [
            [index["modules"][side]["findings"][at]["code"] for at in pair[key]]
            for side, key in enumerate(("new_findings", "gone_findings"))
        ]
        changes[index["modules"][module]["units"][unit]["name"]] = (pair["status"], *codes)
    assert changes == {
        "direct": ("removed", [], ["uncoalesced-access"]),
        "straight": ("added", ["uncoalesced-access"], []),
        "tiled": ("same", [], []),
        "transpose": ("changed", [], ["bank-conflict"]),
        "new.ptx": ("same", [], []),
    }


def test_renumbering_and_moved_lines_are_no_change(project):
    text = "\n\n" + re.sub(r"%rd\b|%rd(?=\d)", "%address", sample("transpose"))
    (project / "renamed.ptx").write_text(text)
    words = "--against", "samples/transpose.ptx", "renamed.ptx", "--block", "32,8"
    pairs = Report(project, *words, output="same.html").index["comparison"]["pairs"]
    assert [each["status"] for each in pairs] == ["same"] * 5


@pytest.mark.parametrize(
    ("name", "title", "arguments"),
    [
        ("saxpy", "saxpy", ""),
        ("_ZN3lib3sumINS_4HalfEEEvPf", "sum", "<Half>(float*)"),
        ("_ZN3lib4HalfD1Ev", "Half::~Half", "()"),
        ("_ZN3lib4HalfclEi", "Half::operator()", "(int)"),
    ],
)
def test_a_title_has_no_namespace_or_result(name, title, arguments):
    assert title_and_arguments(name) == (title, arguments)


def test_instructions_that_fit_no_form_share_the_explanation_of_their_opcode(tmp_path):
    (tmp_path / "k.ptx").write_text(kernel("ld.globl.f32 %f1, [0];\nld.shard.f32 %f1, [0];"))
    explained = dict(Report(tmp_path, "k.ptx").records["explanations"])
    assert list(explained) == ["ld"]
    assert "shard" not in json.dumps(explained)
