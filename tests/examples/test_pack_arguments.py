import struct
import subprocess
import sys

import pytest

import ptxkit
from examples.pack_arguments import pack_arguments


def kernel(*parameters):
    listed = ", ".join(f".param {each}" for each in parameters)
    return ptxkit.parse(f".entry k({listed}) {{ ret; }}").kernels[0]


def run(*arguments):
    command = [sys.executable, "examples/pack_arguments.py", "samples/saxpy.ptx", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_prints_the_buffer():
    printed = run("saxpy", "-1", "2.5", "0x7f0000", "bytes:0100000000000000").stdout
    assert bytes.fromhex(printed) == struct.pack("<ifQQ", -1, 2.5, 0x7F0000, 1)


def test_the_command_lists_the_kernels_if_the_name_is_wrong():
    done = run("daxpy")
    assert done.returncode == 1
    assert done.stderr == "samples/saxpy.ptx has no kernel daxpy; it has: saxpy\n"


@pytest.mark.parametrize(("target", "offset"), [("sm_80", 32), ("sm_90", 48), ("sm_100", 64)])
def test_padding_follows_the_target(target, offset):
    packed = pack_arguments(kernel(".u8 a", ".align 64 .b8 b[2]"), target, [7, b"hi"])
    assert packed == b"\7".ljust(offset, b"\0") + b"hi"


def test_floats_go_into_float_and_untyped_parameters():
    packed = pack_arguments(kernel(".f64 a", ".b32 b", ".b32 c"), "sm_80", [2, 0.5, 3])
    assert packed == struct.pack("<dfI", 2, 0.5, 3)


@pytest.mark.parametrize(
    ("parameter", "argument"),
    [(".u8 a", 256), (".u32 a", 1.5), (".f32 a", 1e300), (".b8 a[4]", b"abc"), (".b8 a[4]", 1)],
)
def test_an_argument_that_does_not_fit_names_its_parameter(parameter, argument):
    with pytest.raises(ValueError, match=r"^a: "):
        pack_arguments(kernel(parameter), "sm_80", [argument])


def test_the_number_of_arguments_must_match():
    with pytest.raises(ValueError, match="takes 1 arguments, not 0"):
        pack_arguments(kernel(".u8 a"), "sm_80", [])
