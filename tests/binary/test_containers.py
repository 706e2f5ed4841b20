import io
import pickle
import random
import sys

import pytest

from ptxkit import parse_file
from ptxkit.binary import load, unpacking
from ptxkit.explore import diff
from ptxkit.limits import InputError

MODES = [[f"--compress-mode={mode}"] for mode in ("none", "speed", "balance", "size", "default")]
CONCATENATED = [
    ["--concat"],
    ["--concat", "--compress-mode=speed"],
    ["--concat", "--ident=eight.cu", "--cmdline=-O2 -v -g"],
]


def tokens(path):
    return [item.read().split() for item in load(path)]


@pytest.fixture
def cuobjdump_tokens(run, tmp_path):
    def extract(path):
        folder = tmp_path / "extracted"
        folder.mkdir()
        run("cuobjdump", "-all", "-xptx", "all", path, cwd=folder)
        return [file.read_bytes().split() for file in folder.iterdir()]

    return extract


@pytest.mark.parametrize("flags", MODES + CONCATENATED, ids=" ".join)
def test_fatbin_gives_what_cuobjdump_does(fatbin, cuobjdump_tokens, flags):
    path = fatbin(*flags)
    assert [(item.name, item.arch, item.embedded) for item in load(path)] == [
        (f"{path}#1", "sm_80", True),
        (f"{path}#2", "sm_90a", True),
    ]
    assert sorted(tokens(path)) == sorted(cuobjdump_tokens(path))


@pytest.mark.parametrize(
    ("name", "archs"),
    [
        ("saxpy.o", ["sm_80"]),
        ("relocatable_device_code.o", ["sm_100f"]),
        ("libboth.a", ["sm_80", "sm_100f"]),
        ("libboth.so", ["sm_80", "sm_100f"]),
        ("program", ["sm_80", "sm_100f"]),
    ],
)
def test_host_binary_gives_what_cuobjdump_does(build, cuobjdump_tokens, name, archs):
    assert sorted(item.arch for item in load(build / name)) == sorted(archs)
    assert sorted(tokens(build / name)) == sorted(cuobjdump_tokens(build / name))


def test_archive_members_are_named(build):
    path = build / "libboth.a"
    assert [item.name for item in load(path)] == [
        f"{path}(saxpy.o)#1",
        f"{path}(relocatable_device_code.o)#2",
    ]


def test_bsd_archive(fatbin, tmp_path):
    member = b"a name with spaces\0\0" + fatbin().read_bytes()
    path = tmp_path / "bsd.a"
    path.write_bytes(b"!<arch>\n%-48s%-10d`\n%s" % (b"#1/20", len(member), member))
    assert next(load(path)).name == f"{path}(a name with spaces)#1"


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_listing_of_an_archive(run, build, tmp_path, newline):
    path = tmp_path / "listing.ptx"
    path.write_bytes(run("cuobjdump", "-ptx", build / "libboth.a").replace(b"\n", newline))
    assert [(item.name, item.arch) for item in load(path)] == [
        (f"{path}(saxpy.o)#1", "sm_80"),
        (f"{path}(relocatable_device_code.o)#2", "sm_100f"),
    ]
    assert tokens(path) == tokens(build / "libboth.a")


@pytest.mark.parametrize("flags", [[], CONCATENATED[-1]])
def test_listing_from_a_pipe(run, fatbin, monkeypatch, flags):
    path = fatbin(*flags)
    listing = run("cuobjdump", "-ptx", path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(listing)))
    assert tokens("-") == tokens(path)


def test_binary_from_a_pipe(build, monkeypatch):
    path = build / "libboth.so"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    assert tokens("-") == tokens(path)


def test_input_pickles_small_and_reads_anywhere(fatbin, monkeypatch):
    path = fatbin()
    monkeypatch.chdir(path.parent)
    stored = pickle.dumps(next(load(path.name, arch="90a")))
    monkeypatch.chdir(path.anchor)
    assert len(stored) < 1000
    assert pickle.loads(stored).read().split() == tokens(path)[1]


@pytest.mark.parametrize("arch", ["sm_90a", "compute_90a", "90a"])
def test_arch_picks_and_keeps_the_numbering(fatbin, arch):
    path = fatbin()
    assert [item.name for item in load(path, arch=arch)] == [f"{path}#2"]


def test_absent_arch_lists_those_present(build):
    with pytest.raises(InputError, match=r"no PTX for sm_90; it has PTX for sm_80, sm_100f$"):
        list(load(build, arch="sm_90"))


def test_machine_code_only(run, samples, tmp_path):
    cubin, fatbin, listing = (tmp_path / name for name in ("k.cubin", "k.fatbin", "k.txt"))
    run("ptxas", "-arch=sm_80", samples / "saxpy.ptx", "-o", cubin)
    run("fatbinary", "-64", f"--image3=kind=elf,sm=80,file={cubin}", "--create", fatbin)
    listing.write_bytes(run("cuobjdump", "-ptx", fatbin))
    with pytest.raises(InputError, match="a cubin, which holds machine code only"):
        list(load(cubin))
    for path in fatbin, listing:
        with pytest.raises(InputError, match=r"holds machine code only \(sm_80\) and no PTX"):
            list(load(path))
    with pytest.raises(InputError, match=r"no \.ptx file, and no binary with PTX"):
        list(load(tmp_path))


def test_lto_ir_only(run, samples, tmp_path):
    path = tmp_path / "k.fatbin"
    source = samples / "cuda" / "saxpy.cu"
    run("nvcc", "-fatbin", "-rdc=true", "-gencode=arch=compute_80,code=lto_80", source, "-o", path)
    with pytest.raises(InputError, match=r"holds LTO-IR only \(sm_80\)"):
        list(load(path))


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"!<arch>\n", "no CUDA device code was found where nvcc"), (b"!<thin>\n", "a thin archive")],
)
def test_archive_without_code(tmp_path, data, message):
    (tmp_path / "lib.a").write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(load(tmp_path / "lib.a"))


def test_parsed_module_carries_the_input_name(fatbin):
    path = fatbin()
    [kernel] = next(load(path)).parse().kernels
    assert (kernel.name, kernel.span.file) == ("saxpy", f"{path}#1")


def test_a_concatenated_entry_is_unpacked_once(fatbin, monkeypatch):
    sizes = []

    def counting(stored, size):
        sizes.append(size)
        return unpacking.from_zstd(stored, size)

    monkeypatch.setattr("ptxkit.binary.formats.fatbin.from_zstd", counting)
    assert (len(tokens(fatbin("--concat"))), len(sizes)) == (2, 1)


@pytest.mark.parametrize("flags", [[], ["--concat"]])
def test_lz4_without_its_library(fatbin, monkeypatch, flags):
    path = fatbin("--compress-mode=speed", *flags)
    expected = tokens(path)
    unpacking._read_shared.cache_clear()
    monkeypatch.setitem(sys.modules, "lz4", None)
    assert tokens(path) == expected


def test_lz4_in_python_agrees_with_the_library():
    block = pytest.importorskip("lz4.block")
    for data in (b"", b"a" * 999, b"abc" * 300 + random.Random(0).randbytes(600) * 2):
        assert unpacking._lz4_in_python(block.compress(data, store_size=False), len(data)) == data


def test_relocatable_ptx(run, build, tmp_path):
    path, listing = tmp_path / "k.fatbin", tmp_path / "k.txt"
    image = f"--image2=kind=reloc,file={build / 'relocatable_device_code.o'}"
    run("fatbinary", "-64", image, "--create", path)
    listing.write_bytes(run("cuobjdump", "-ptx", path))
    assert tokens(path) == tokens(listing) == tokens(build / "relocatable_device_code.o")


@pytest.mark.parametrize("arch", ["sm_80", "sm_90a", "sm_100", "sm_120a"])
def test_the_ptx_that_a_cubin_keeps(run, samples, tmp_path, arch):
    cubin, cached = tmp_path / "k.cubin", tmp_path / "cached.cubin"
    run("ptxas", "-lineinfo", f"-arch={arch}", samples / "saxpy.ptx", "-o", cubin)
    for names in b"", b"\x93CUPYNE\0\1\0\0\0\5\0\0\0saxpy":
        cached.write_bytes(b"0123456789abcdef0123" * 2 + names + cubin.read_bytes())
        for item in load(cubin, cached):
            assert (item.arch, diff(item.parse(), parse_file(samples / "saxpy.ptx"))) == (arch, [])
    with pytest.raises(InputError, match="no binary with PTX"):
        list(load(tmp_path))
