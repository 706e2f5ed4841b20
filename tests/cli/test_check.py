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


def test_each_of_several_targets_is_judged(ptxkit):
    text = kernel("wgmma.fence.sync.aligned;\nmov.b32 x, 0;")
    options = ["--target", "sm_80", "--target", "sm_90a", "--ptx-version", "8.0"]
    status, out, _ = ptxkit("check", "--format", "json", *options, "-", stdin=text)
    found = [(each["code"], each["details"]["targets"]) for each in json.loads(out)]
    assert (status, found) == (
        1,
        [("needs-target", ["sm_80"]), ("undeclared-name", ["sm_80", "sm_90a"])],
    )


def test_arch_on_a_plain_file_points_to_target(ptxkit):
    assert "give --target sm_75" in ptxkit("check", "--arch", "sm_75", "samples/matmul.ptx").err


def test_lint_with_arch_points_to_check(ptxkit):
    assert "check --target sm_75" in ptxkit("lint", "--arch", "sm_75", "samples/saxpy.ptx").err


@pytest.mark.parametrize(
    ("flag", "first", "last"), [("--ptx-version", "6.0", "8.0"), ("--arch", "sm_75", "sm_80")]
)
def test_a_value_that_a_repeated_option_drops_is_named(ptxkit, flag, first, last):
    status, _, err = ptxkit("check", flag, first, flag, last, "samples/saxpy.ptx")
    assert (status, f"{flag} takes one value: {last} replaces {first}" in err) == (0, True)
    assert "replaces" not in ptxkit("check", flag, last, flag, last, "samples/saxpy.ptx").err


def test_machine_formats_give_every_diagnostic(ptxkit):
    def out(format):
        return ptxkit("check", "--format", format, "-", stdin=kernel("ad;\n" * 130)).out

    results = json.loads(out("sarif"))["runs"][0]["results"]
    assert len(json.loads(out("json"))) == len(out("github").splitlines()) == len(results) == 130


def test_fixes_are_in_json_and_sarif(ptxkit):
    text = kernel("ret")
    (record,) = json.loads(ptxkit("check", "--format", "json", "-", stdin=text).out)
    ((edit,),) = [fix["edits"] for fix in record["fixes"] if fix["is_safe"]]
    assert text[: edit["start"]] + edit["text"] + text[edit["end"] :] == kernel("ret;")
    (run,) = json.loads(ptxkit("check", "--format", "sarif", "-", stdin=text).out)["runs"]
    (change,) = run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"]
    region = change["deletedRegion"]
    assert (region["startLine"], region["endColumn"]) == (edit["line"], edit["column"])


def test_a_comment_silences_a_warning_but_no_error(ptxkit):
    text = kernel('.pragma "x"; // ptxkit: ignore[unknown-pragma]')
    assert ptxkit("check", "--strict", "-", stdin=text) == (0, "", "")
    assert (
        ptxkit("check", "-", stdin=kernel("ret // ptxkit: ignore[missing-semicolon]")).status == 1
    )
