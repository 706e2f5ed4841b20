from ptxkit import parse, parse_file
from tests.containers import fatbin, ptx
from tests.samples import HEADER, kernel

USER = f"{HEADER}.extern .func f();\n.extern .func g();\n.extern .shared .b8 dynamic[];\n"


def test_link_writes_one_module_and_says_what_is_still_missing(ptxkit, tmp_path):
    (tmp_path / "my library.ptx").write_text(f"{HEADER}.visible .func f() {{ ret; }}")
    result = ptxkit("link", "-", tmp_path / "my library.ptx", "-o", tmp_path / "out", stdin=USER)
    assert result == (0, "", "ptxkit: no module defines `g`\n")
    assert [each.name for each in parse_file(tmp_path / "out").functions if each.body] == ["f"]


def test_a_conflict_or_damage_writes_nothing(ptxkit, tmp_path):
    for text, message in (
        (kernel("").replace(" k(", " saxpy("), "defined twice"),
        ("what;", "<stdin>:1"),
    ):
        status, _, err = ptxkit("link", "samples/saxpy.ptx", "-", "-o", tmp_path / "x", stdin=text)
        assert (status, message in err) == (1, True)
    assert ptxkit("link", "samples/saxpy.ptx", "nowhere.ptx", "-o", tmp_path / "x").status == 2
    assert not list(tmp_path.iterdir())


def test_an_input_is_not_overwritten(ptxkit, tmp_path):
    (tmp_path / "a.ptx").write_text(USER)
    assert (
        ptxkit("link", tmp_path / "a.ptx", "samples/saxpy.ptx", "-o", tmp_path / "a.ptx").status
        == 2
    )
    assert (tmp_path / "a.ptx").read_text() == USER


def test_a_binary_gives_all_its_modules_for_one_target(ptxkit, tmp_path):
    one, other = kernel("ret;"), kernel("ret;").replace(" k(", " other(")
    (tmp_path / "lib").write_bytes(fatbin(ptx(90, one), ptx(90, other), ptx(80, one)))
    status, _, err = ptxkit("link", tmp_path / "lib")
    assert (status, "--arch" in err) == (2, True)
    assert len(parse(ptxkit("link", tmp_path / "lib", "--arch", "sm_90").out).kernels) == 2
