import contextlib
import io
import pickle
import random
import sys
import zipfile

import pytest

from ptxkit.binary import load
from ptxkit.limits import InputError
from tests.containers import archive, fatbin, machine_code, ptx, windows, zipped
from tests.samples import kernel

TEXT = kernel("ret;").encode()
FATBIN = fatbin(machine_code(80), ptx(80))
DLL = windows({".text": b"\xc3", ".nv_fatbin": FATBIN})
WHEEL = {
    "pkg/__init__.py": b"",
    "pkg/k.dll": DLL,
    "pkg/K.PTX": TEXT,
    "pkg/k.lib": archive({"k.obj": windows({".nv_fatbin": FATBIN}, "obj")}),
    "__MACOSX/pkg/._K.PTX": b"\0\5",
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Gives each module's name and text, and the errors."""
    monkeypatch.chdir(tmp_path)

    def read(data, name="f"):
        (tmp_path / name).write_bytes(data)
        errors = []
        inputs = pickle.loads(pickle.dumps(list(load(name, on_error=errors.append))))
        return {item.name: item.read() for item in inputs}, list(map(str, errors))

    return read


@pytest.mark.parametrize("form", ["dll", "obj", "bigobj"])
@pytest.mark.parametrize("section", [".nv_fatbin", "__nv_relfatbin"])
def test_windows_files(read, form, section):
    assert read(windows({".text": b"\xc3", section: FATBIN}, form)) == ({"f#1": TEXT}, [])


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_wheel(read, tmp_path, monkeypatch, method):
    names = ["f.whl(pkg/k.dll)#1", "f.whl(pkg/K.PTX)#2", "f.whl(pkg/k.lib(k.obj))#3"]
    data = zipped(WHEEL, method)
    assert read(data, "f.whl") == (dict.fromkeys(names, TEXT), [])
    assert [item.name for item in load(names[2])] == names[2:]
    (tmp_path / "model.pt").write_bytes(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert [item.read() for item in load(".", "-")] == [TEXT] * 6


def test_zip_files_are_read_two_deep(read):
    twice = zipped({"a.whl": zipped({"k.ptx": TEXT})})
    assert read(twice) == ({"f(a.whl(k.ptx))#1": TEXT}, [])
    assert read(zipped({"b.zip": twice}))[1] == ["f(b.zip(a.whl)): zip files are read only 2 deep"]


def test_a_member_past_the_limit_is_refused_and_the_rest_are_read(read, monkeypatch):
    monkeypatch.setenv("PTXKIT_MAX_MODULE_MIB", "1")
    big = bytes(2 << 20)
    modules, [error] = read(zipped({"weights": big, "big.dll": DLL + big, "k.dll": DLL}))
    assert list(modules) == ["f(k.dll)#1"]
    assert error.startswith("f(big.dll): unpacked: larger than the limit of 1 MiB")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DLL[:340], "damaged Windows file"),
        (DLL[:-60], "section .nv_fatb does not fit"),
        (zipped(WHEEL)[:-30], "damaged zip file"),
        (zipped({"k.ptx": TEXT}, zipfile.ZIP_STORED).replace(b"ret", b"rot"), "(k.ptx): damaged"),
        (zipped({"k.ptx": TEXT}, zipfile.ZIP_BZIP2), "another method than deflate"),
        (windows({".llvm.offloading": b"x"}, "obj"), "it holds a .llvm.offloading section"),
        (windows({".rdata": FATBIN}), "it holds a fatbin outside"),
        (windows({".rdata": TEXT}), "it holds PTX text outside"),
        (windows({".text": b"\xc3"}), "ptxkit reads no other place"),
        (b"#include <x>\nlong a[] = {0x00100001ba55ed50};", "device code as a C array"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_says_why(read, data, message):
    modules, [error] = read(data)
    assert not modules and message in error


def test_ptx_in_a_cupy_cache_file(read):
    assert read(b"a" * 40 + b"//\n" + TEXT) == ({"f#1": b"//\n" + TEXT}, [])


@pytest.mark.parametrize(
    "original", [DLL, WHEEL["pkg/k.lib"], zipped(WHEEL)], ids=["dll", "lib", "whl"]
)
def test_mutated_files_give_modules_or_input_errors(read, original):
    choices = random.Random(0)
    for _ in range(300):
        at, noise = choices.randrange(len(original)), choices.choice([b"\0", b"\xff", b"\xff" * 4])
        with contextlib.suppress(InputError):
            assert any(read(original[:at] + noise + original[at + len(noise) :]))
