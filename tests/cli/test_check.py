import json

import pytest

from tests.samples import kernel

WRONG = kernel(".reg .b64 %rd<2>;\nadd.s32 %rd1, 1, 2;")


def test_formats(ptxkit):
    assert ptxkit("check", "samples") == (0, "", "")
    status, out, err = ptxkit("check", "-", stdin=WRONG)
    assert (status, out, err.splitlines()[-1]) == (1, "", "<stdin>: 1 error, 0 warnings")
    assert ptxkit("check", "--format", "concise", "-", stdin=WRONG).err.startswith(
        "<stdin>:7:9: error["
    )
    (record,) = json.loads(ptxkit("check", "--format", "json", "-", stdin=WRONG).out)
    assert (record["file"], record["line"], record["severity"]) == ("<stdin>", 7, "error")
    assert ptxkit("check", "--ignore", record["code"], "-", stdin=WRONG) == (0, "", "")


def test_github_annotations_are_escaped(ptxkit, tmp_path):
    (path := tmp_path / "a,b.ptx").write_text(WRONG)
    (line,) = ptxkit("check", "--format", "github", path).out.splitlines()
    assert line.startswith("::error file=")
    assert "a%2Cb.ptx,line=7,col=9," in line
    assert "%25rd1" in line


def test_another_header(ptxkit):
    assert ptxkit("check", "--target", "sm_75", "samples/matmul.ptx").status == 1
    assert ptxkit("check", "--ptx-version", "7.0", "samples/saxpy.ptx").status == 0


@pytest.mark.parametrize("option", ["--target", "--ptx-version", "--ignore"])
def test_a_wrong_value_is_a_wrong_call(ptxkit, option):
    status, _, err = ptxkit("check", option, "nonsense", "samples")
    assert (status, err.count("nonsense")) == (2, 1)


def test_requires(ptxkit):
    needs = json.loads(ptxkit("requires", "--json", "samples/matmul.ptx").out)
    assert (needs["version"], needs["targets"]) == ("8.0", ["sm_90a"])
    assert "wgmma" in ptxkit("requires", "samples/matmul.ptx").out
    assert ptxkit("requires", "-", stdin=WRONG).status == 1


def test_explain(ptxkit):
    assert "st.volatile" in ptxkit("explain", "st").out
    assert "modifier" in ptxkit("explain", "unknown-modifier").out
    assert "cp.async.bulk" in ptxkit("explain").out
    assert ptxkit("explain", "undeclared-nam").err.endswith("did you mean `undeclared-name`?\n")
