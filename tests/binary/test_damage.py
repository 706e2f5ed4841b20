import contextlib
import random
import struct

import pytest

from ptxkit.binary import load
from ptxkit.limits import InputError

FIRST_HEADER_SIZE = 16 + 4
FIRST_UNPACKED_SIZE = 16 + 56
FIRST_PAYLOAD = 16 + 80


def patch(path, offset, replacement):
    data = bytearray(path.read_bytes())
    data[offset : offset + len(replacement)] = replacement
    path.write_bytes(data)


def outcome(path):
    errors = []
    return list(load(path, on_error=errors.append)), [str(error) for error in errors]


@pytest.mark.parametrize("name", ["saxpy.o", "libboth.a", "libboth.so", "two.fatbin"])
def test_cut_binary_is_called_damaged(build, fatbin, tmp_path, name):
    data = (fatbin() if name == "two.fatbin" else build / name).read_bytes()
    path = tmp_path / "cut"
    for size in range(9, len(data), len(data) // 20):
        path.write_bytes(data[:size])
        [error] = outcome(path)[1]
        assert error.startswith(f"{path}: damaged ")


@pytest.mark.parametrize("mode", ["speed", "size"])
@pytest.mark.parametrize(
    ("offset", "replacement"),
    [
        (FIRST_PAYLOAD, b"\xff" * 16),
        (FIRST_UNPACKED_SIZE, struct.pack("<Q", 0)),
        (FIRST_UNPACKED_SIZE, struct.pack("<Q", 10)),
        (FIRST_UNPACKED_SIZE, struct.pack("<Q", 500 << 20)),
    ],
)
def test_bad_payload_spoils_only_its_module(fatbin, mode, offset, replacement):
    path = fatbin(f"--compress-mode={mode}")
    patch(path, offset, replacement)
    first, second = load(path)
    with pytest.raises(InputError, match="#1: damaged entry"):
        first.read()
    assert b"wgmma" in second.read()


def test_bomb_is_refused_unopened(fatbin):
    path = fatbin()
    patch(path, FIRST_UNPACKED_SIZE, struct.pack("<Q", 1 << 40))
    inputs, [error] = outcome(path)
    assert error.startswith(f"{path}#1: larger than the limit of 512 MiB")
    assert [item.arch for item in inputs] == ["sm_90a"]


def test_fatbin_after_a_damaged_one_is_read(fatbin):
    path = fatbin()
    path.write_bytes(path.read_bytes() + bytes(24) + path.read_bytes())
    patch(path, FIRST_HEADER_SIZE, bytes(12))
    inputs, errors = outcome(path)
    assert errors == [f"{path}: damaged fatbin at byte 16: an entry does not fit in it"]
    assert len(inputs) == 2


def test_member_after_a_damaged_one_is_read(build, tmp_path):
    path = tmp_path / "lib.a"
    path.write_bytes((build / "libboth.a").read_bytes())
    patch(path, path.read_bytes().index(b"\x7fELF") + 4, b"\xff")
    inputs, [error] = outcome(path)
    assert error.startswith(f"{path}(saxpy.o): damaged ELF file")
    assert [item.arch for item in inputs] == ["sm_100f"]


def test_file_cut_after_loading(fatbin):
    path = fatbin("--compress-mode=none")
    _, second = load(path)
    path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged entry"):
        second.read()


@pytest.mark.parametrize("flags", [[], ["--concat", "--compress-mode=speed"]])
def test_mutated_headers_give_modules_or_input_errors(fatbin, flags):
    path = fatbin(*flags)
    original = path.read_bytes()
    choices = random.Random(0)
    for _ in range(300):
        path.write_bytes(original)
        patch(path, choices.randrange(4, 250), choices.choice([b"\0", b"\xff", b"\xff" * 8]))
        inputs, errors = outcome(path)
        assert inputs or errors
        for item in inputs:
            with contextlib.suppress(InputError):
                assert len(item.read()) <= item.size
