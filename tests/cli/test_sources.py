"""The commands that read the inline PTX of source files."""

import json
from pathlib import Path

import pytest

from ptxkit.cli import main
from ptxkit.lints.definition import LINTS
from tests.inline.helpers import in_kernel

WRONG = in_kernel('asm("addd.u32 %0, %0, 1;" : "+r"(a));\nasm(OTHER);')
GUARDED = in_kernel(
    'asm volatile("cp.async.wait_group %0;" :: "n"(N));\n#if __CUDA_ARCH__ >= 900\n'
    'asm volatile("wgmma.fence.sync.aligned;");\n#endif'
)
MODULE = ".version 8.0\n.target sm_80\n.entry k() { ret; }\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(command, **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_text(text)
        return main(command.split()), *capsys.readouterr()

    return run


def test_check_counts_what_it_skips_and_says_why(run):
    status, _, err = run("check k.cu --format concise", k_cu=WRONG)
    assert status == 1 and err.startswith("k.cu:4:6: error[unknown-instruction]")
    assert err.endswith("1 statement checked, 1 skipped: --verbose says why\n")
    assert "k.cu:5:1: skipped: `OTHER` is not defined in this file" in run("check -v k.cu")[2]


def test_a_directorys_sources_are_read_if_it_has_no_ptx_or_on_request(run):
    Path(".venv").mkdir()
    Path(".venv/other.cu").write_text(WRONG)
    assert run("check .")[0] == 2
    status, out, _ = run("check . --format json -j 2", k_cu=WRONG, setup_py="")
    assert (status, [each["line"] for each in json.loads(out)]) == (1, [4])
    assert run("check .", k_ptx=MODULE) == (0, "", "")
    assert run("check . --sources")[0] == run("check . k.cu")[0] == 1


def test_ptx_is_ptx_under_any_name_and_other_commands_refuse_sources(run):
    assert run("check k.h", k_h=f"// a module\n{MODULE}") == (0, "", "")
    assert run("check a.py", a_py="print(sys.version)") == (
        0,
        "",
        "ptxkit: no inline PTX in 1 source file\n",
    )
    status, _, err = run("info k.cu", k_cu=WRONG)
    assert status == 2 and "source, not PTX" in err


def test_a_source_with_a_fatbin_array_is_read_and_the_array_is_named(run):
    array = "const unsigned char image[] = {0x50,0xed,0x55,0xba,0x01};\n"
    for path in ("k.h", "."):
        status, _, err = run(f"check {path}", k_h=array)
        assert status == 0 and "not examined: a fatbin as a C array, in " in err
    assert run("check k.h", k_h=array + WRONG)[0] == 1


def test_several_targets(run):
    assert run("check k.cu --target sm_80,sm_90a", k_cu=GUARDED)[0] == 0
    assert "the target is `sm_90`" in run("check k.cu --target sm_80,sm_90")[2]


def test_a_warning_can_be_ignored(run):
    statement = 'asm("add.u32 %0, %0, 1;" : "=r"(a));'
    assert run("check --strict k.cu", k_cu=in_kernel(statement))[0] == 1
    assert run("check --strict --ignore asm-reads-output k.cu")[0] == 0
    silenced = in_kernel(f"// ptxkit: ignore[asm-reads-output]\n{statement}")
    assert run("check --strict k.cu", k_cu=silenced)[0] == 0


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        *(
            (example, status)
            for each in LINTS
            if each.code == "asm-not-volatile"
            for example, status in ((each.wrong, 1), (each.right, 0))
        ),
        ('asm("mov.u32 %0, %%clock;" : "=r"(a));', 1),
        ('asm("st.global.u32 [%0], 1;" :: "l"(p));', 1),
        ('asm("bar.sync 0;");', 1),
        ('asm("st.global.u32 [%0], 1;" :: "l"(p) : "memory");', 0),
        ('asm("ld.global.nc.u32 %0, [%1];" : "=r"(a) : "l"(p));', 0),
        ('asm("shfl.sync.bfly.b32 %0, %0, 1, 31, -1;" : "+r"(a));', 0),
    ],
)
def test_lint_finds_hidden_side_effects(run, statement, status):
    got, _, err = run("lint k.cu", k_cu=in_kernel(statement))
    assert (got, "asm-not-volatile" in err) == (status, bool(status))
    assert run("check --strict k.cu")[0] == run("lint k.cu --select performance")[0] == 0


def test_requires(run):
    status, out, _ = run("requires --json k.cu", k_cu=GUARDED)
    needs = json.loads(out)
    assert (status, needs["version"]) == (0, "8.0")
    assert needs["targets"] == ["sm_80", "sm_86", "sm_87", "sm_88", "sm_89", "sm_90a"]
    assert [each["line"] for each in needs["target_reasons"]] == [4, 6]
    assert run("requires k.cu", k_cu=WRONG)[0] == 1


def test_requires_counts_a_guarded_statement_only_for_the_targets_that_remain(run):
    wait = 'asm volatile("tcgen05.wait::ld.sync.aligned;");'
    guarded = f"#ifdef __CUDA_ARCH_FEAT_SM100_ALL\n{wait}\n#endif\n"
    out = run("requires k.cu", k_cu=in_kernel(guarded))[1]
    assert "aligned;: needs PTX 8.6, as it is compiled for sm_100a" in out
    hopper = in_kernel(guarded + 'asm volatile("wgmma.fence.sync.aligned;");')
    needs = json.loads(run("requires --json k.cu", k_cu=hopper)[1])
    assert (needs["version"], needs["targets"]) == ("8.0", ["sm_90a"])


def test_find(run):
    assert run("find cp.async.wait_group k.cu", k_cu=GUARDED)[:2] == (
        0,
        "k.cu:4: kernel: cp.async.wait_group %0;\n",
    )
    assert run("find * k.cu --count")[1] == "2\n"
    assert run("find * k.cu --function other")[0] == 1
