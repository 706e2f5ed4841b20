import os

import pytest

import ptxkit
from ptxkit.explore import interleave_source


def interleaved(path, directory):
    module = ptxkit.parse(
        f'.file 1 "{path}"\n.entry k() {{\n.loc 1 2 1\nnot.b32 a, a;\n.loc 1 2 5\nnot.b32 b, b;\n'
        ".loc 1 99 1\nret;\n}"
    )
    return interleave_source(module, module.kernels[0], directory=str(directory))


def test_a_line_stands_once_before_its_instructions(tmp_path):
    (tmp_path / "a.cu").write_bytes(b"one\x0c\r\n   two\r\n")
    text, missing = interleaved("a.cu", tmp_path)
    assert text.splitlines()[2:4] == ["// a.cu:2: two", "not.b32 a, a;"]
    assert (text.count("two"), "// a.cu:99\nret;" in text, missing) == (1, True, ())


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no FIFOs")
@pytest.mark.parametrize("path", ["absent.cu", "pipe", "."])
def test_only_regular_files_are_read(tmp_path, path):
    os.mkfifo(tmp_path / "pipe")
    assert interleaved(path, tmp_path).missing == (path,)
