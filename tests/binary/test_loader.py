import io
import os
import subprocess
import sys

import pytest

from ptxkit.binary import load
from ptxkit.limits import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and FIFOs")


def feed(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\xef\xbb\xbf.version 8.0\r\n// caf\xe9\r\n\0\0",
        b"\0\1\2 no known binary",
        b"member of no archive\n",
        b"// from a __global__ function\nret;",
        b'#include "header.ptx"\n.version 8.0\n',
    ],
)
def test_plain_bytes_pass_unchanged(tmp_path, monkeypatch, data):
    path = tmp_path / "kernel"
    path.write_bytes(data)
    feed(monkeypatch, data)
    file, piped = load(path, "-", arch="sm_90")
    assert (file.name, file.path, piped.name, piped.path) == (str(path), str(path), "<stdin>", "-")
    for item in file, piped:
        assert (item.read(), item.size, item.arch, item.embedded) == (data, len(data), None, False)


def test_cuda_source_is_refused(samples, monkeypatch):
    source = samples / "cuda" / "saxpy.cu"
    feed(monkeypatch, source.read_bytes())
    for path in source, "-":
        with pytest.raises(InputError, match=r"CUDA or C\+\+ source, not PTX"):
            list(load(path))


def test_errors_come_lazily_or_go_to_the_handler(samples, tmp_path):
    good, missing = samples / "saxpy.ptx", tmp_path / "missing.ptx"
    inputs = load(good, missing)
    assert next(inputs).name == str(good)
    with pytest.raises(FileNotFoundError):
        next(inputs)
    errors = []
    assert [item.name for item in load(missing, good, on_error=errors.append)] == [str(good)]
    assert [error.filename for error in errors] == [str(missing)]


def test_size_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("PTXKIT_MAX_MODULE_MIB", "1")
    data = b" " * (2**20 + 1)
    (tmp_path / "big.ptx").write_bytes(data)
    feed(monkeypatch, data)
    for path in tmp_path / "big.ptx", "-":
        with pytest.raises(InputError, match="limit of 1 MiB"):
            list(load(path))


def test_directory_is_sorted_and_passes_over_other_files(fatbin, tmp_path):
    fatbin()
    for name in "z.ptx", "b/k.ptx", "b/k.json", "b/k.cu", "a.ptx", "b/c/k.ptx", "empty":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    expected = ["a.ptx", "b/c/k.ptx", "b/k.ptx", "two.fatbin#1", "two.fatbin#2", "z.ptx"]
    assert [item.name for item in load(tmp_path)] == [str(tmp_path / name) for name in expected]


@posix
def test_directory_with_links_and_fifos(tmp_path):
    (tmp_path / "a.ptx").touch()
    os.mkfifo(tmp_path / "fifo.ptx")
    links = {"loop": ".", "self": "self", "twin.ptx": "a.ptx", "dead": "no", "dead.ptx": "no"}
    for name, target in links.items():
        (tmp_path / name).symlink_to(target)
    errors = []
    inputs = list(load(tmp_path, on_error=errors.append))
    assert [item.name for item in inputs] == [str(tmp_path / "a.ptx")]
    assert [error.filename for error in errors] == [str(tmp_path / "dead.ptx")]


@posix
def test_pipe_given_by_name():
    reader, writer = os.pipe()
    os.write(writer, b"ret;")
    os.close(writer)
    [item] = load(f"/dev/fd/{reader}")
    os.close(reader)
    assert item.read() == b"ret;"


def test_plain_file_needs_no_binary_reader(samples):
    script = (
        "import sys; from ptxkit.binary import load; next(load(sys.argv[1])).read();"
        "print(*sys.modules)"
    )
    command = [sys.executable, "-c", script, samples / "saxpy.ptx"]
    imported = set(subprocess.check_output(command, text=True).split())
    assert "ptxkit.binary.loader" in imported
    assert not imported & {"ptxkit.binary.entries", "elftools", "lz4", "backports.zstd", "mmap"}


def test_the_suffix_may_be_in_capitals(tmp_path):
    (tmp_path / "K.PTX").touch()
    assert [item.name for item in load(tmp_path)] == [str(tmp_path / "K.PTX")]


@posix
def test_a_link_that_is_passed_over_does_not_hide_its_file(tmp_path):
    (tmp_path / "k.ptx").touch()
    (tmp_path / "alias").symlink_to("k.ptx")
    assert [item.name for item in load(tmp_path)] == [str(tmp_path / "k.ptx")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_listing_as_powershell_saves_it(tmp_path, monkeypatch, encoding):
    text = "\ufeffFatbin ptx code: \r\n====\r\narch = sm_80\r\n\r\n.version 8.0\r\n"
    (path := tmp_path / "listing.txt").write_bytes(text.encode(encoding))
    feed(monkeypatch, text.encode(encoding))
    found = [(item.arch, item.read().strip()) for item in load(path, "-")]
    assert found == [("sm_80", b".version 8.0")] * 2
