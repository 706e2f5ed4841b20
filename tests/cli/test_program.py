import os
import subprocess
import sys

import pytest

from ptxkit import __version__
from ptxkit.cli.program import COMMANDS
from tests.samples import HEADER, kernel


def spawn(*words, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "ptxkit", *words], **options)


def test_version_and_wrong_calls(ptxkit):
    assert ptxkit("--version")[:2] == (0, f"ptxkit {__version__}\n")
    assert [ptxkit(*words).status for words in ([], ["prase"], ["parse"])] == [2, 2, 2]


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
