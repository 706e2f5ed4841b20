import json
import os
import signal
import subprocess
import sys

import pytest

from ptxkit import __version__
from ptxkit.cli.program import COMMANDS, build_parser, read_arguments
from tests.samples import HEADER, ROOT, kernel


def spawn(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "ptxkit", *words], **options)


def test_version_and_wrong_calls(ptxkit):
    assert ptxkit("--version")[:2] == (0, f"ptxkit {__version__}\n")
    assert [ptxkit(*words).status for words in ([], ["prase"], ["parse"])] == [2, 2, 2]


def test_an_unknown_command_gets_a_guess_or_the_way_to_the_list(ptxkit):
    assert ptxkit("lnit", "a.ptx").err.endswith("no command `lnit`; did you mean `lint`?\n")
    assert ptxkit("a.ptx").err.endswith("no command `a.ptx`; `ptxkit --help` lists them\n")


def test_the_help_lists_each_command_under_an_aim(ptxkit):
    shown = ptxkit("--help").out
    assert "find what is wrong:\n  check " in shown
    assert all(shown.count(f"\n  {command} ") == 1 for command in COMMANDS)
    assert ptxkit() == (2, "", shown)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_examples(ptxkit, command):
    assert f"ptxkit {command}" in ptxkit(command, "--help").out.partition("examples:")[2]


def test_parse_goes_on_past_bad_files(ptxkit):
    status, out, err = ptxkit(
        "parse", "missing.ptx", "-", "samples/saxpy.ptx", stdin=kernel("foo;")
    )
    assert status == 2
    assert out.startswith("samples/saxpy.ptx: PTX 9.5, sm_80, 1 kernel, 0 functions")
    assert err.startswith("ptxkit: error: missing.ptx: No such file or directory\nerror[unknown-")
    assert ptxkit("parse-file", "-", stdin="prose").status == 1


def test_an_ascii_locale_and_control_characters():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    text = HEADER.encode() + b"// caf\xc3\xa9 caf\xe9\n"
    assert spawn("fmt", "-", input=text, env=environment).stdout == text
    done = spawn("parse", "-", input=b"caf\xc3\xa9 \x1b[2J", env=environment)
    assert done.returncode == 1
    assert b"caf\\xe9 \\x1b[2J" in done.stderr


def test_a_closed_pipe_is_quiet():
    read_end, write_end = os.pipe()
    os.close(read_end)
    done = spawn("fmt", "-", input=HEADER.encode(), stdout=write_end)
    os.close(write_end)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full:
        done = spawn("fmt", "-", input=HEADER.encode(), stdout=full)
    assert done.returncode == 2
    assert done.stderr == b"ptxkit: error: standard output: No space left on device\n"


def test_jobs_keep_the_order():
    words = ("parse", str(ROOT / "samples"), "missing.ptx")
    alone, together = spawn(*words), spawn(*words, "--jobs", "2")
    assert (together.returncode, together.stdout, together.stderr) == (
        2,
        alone.stdout,
        alone.stderr,
    )


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_is_quiet(jobs):
    command = [sys.executable, "-um", "ptxkit", "parse", "-j", jobs, *[ROOT / "samples"] * 300]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


def test_completions(ptxkit):
    script = ptxkit("completions", "bash").out
    assert all(word in script for word in (*COMMANDS, "--strip-debug"))


def test_the_short_cut_past_argparse_gives_the_same_arguments():
    words = ["parse", "a.ptx", "b.ptx"]
    assert vars(read_arguments(words)) == vars(build_parser().parse_args(words))


def test_parse_imports_nothing_that_it_does_not_need():
    code = "import sys, ptxkit.cli; ptxkit.cli.main(['parse', 'samples/saxpy.ptx'])"
    code += "; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    unneeded = {"argparse", "json", "rich", "ptxkit.enums", "ptxkit.rules", "ptxkit.families.video"}
    assert "ptxkit.families.memory" in done.stdout.split()
    assert unneeded.isdisjoint(done.stdout.split())


def test_output_ast_writes_json_unless_told_otherwise(ptxkit):
    assert ptxkit("output-ast", "samples/saxpy.ptx").out.startswith("{")
    assert ptxkit("output-ast", "samples/saxpy.ptx", "--format", "tree").out.startswith("Module")


@pytest.mark.parametrize(
    "words",
    ["check", "lint", "ast", "info", "stats", "find ld", "requires", "compat", "dump", "diff -"],
)
def test_json_is_asked_for_in_the_same_ways_everywhere(ptxkit, words):
    flags = ["--json"], ["-f", "json"], ["--format", "json"]
    runs = {ptxkit(*words.split(), "samples/saxpy.ptx", *each, stdin=HEADER) for each in flags}
    (only,) = runs
    assert isinstance(json.loads(only.out), dict | list)


def test_an_unknown_option_gets_the_usage_of_its_command(ptxkit):
    status, _, err = ptxkit("lint", "samples/saxpy.ptx", "--strict")
    assert (status, "--select CODE" in err) == (2, True)
    assert err.endswith("ptxkit lint: error: unrecognized arguments: --strict\n")
    assert "give the files together" in ptxkit("check", "a.ptx", "--strict", "b.ptx").err


@pytest.mark.parametrize("spelling", ["compute_80", "80", "8.0"])
def test_options_spell_a_target_alike(ptxkit, spelling):
    for *words, option in (
        ("check", "samples/matmul.ptx", "--target"),
        ("compat", "samples/matmul.ptx", "--gpu"),
    ):
        result = ptxkit(*words, option, spelling)
        assert (result.status, result) == (1, ptxkit(*words, option, "sm_80"))


def test_an_output_of_the_wrong_kind_is_named(ptxkit, tmp_path):
    picture = tmp_path / "calls.png"
    assert "for a picture, use .svg" in ptxkit("calls", "samples/calls.ptx", "-o", picture).err
    status, _, err = ptxkit("dump", "samples/calls.ptx", "-o", picture)
    assert (status, "takes a directory" in err) == (2, True)
