"""What ptxas and `check` say of an edited module."""

import io

import pytest
from elftools.elf.elffile import ELFFile

from ptxkit import check, parse
from tools import cuda

needs_ptxas = pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas for this platform")


def assert_valid(module):
    text = str(module)
    assert parse(text).same_as(module)
    assert [each for each in check(module) if each.severity == "error"] == []
    if cuda.program("ptxas"):
        flags = ["-c"] if ".unified" in text else []
        made, messages = cuda.ptxas(text, *flags, f"-arch=compute_{cuda.arch_of(text)}")
        assert made is not None, messages


def machine_code(module):
    sections = ELFFile(io.BytesIO(cuda.cubin(str(module)))).iter_sections()
    code = {each.name: each.data() for each in sections if each.name.startswith(".text")}
    assert code
    return code
