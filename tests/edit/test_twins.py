"""Runs what nvcc makes of the twin kernels, before and after inlining."""

import random
import struct
from functools import reduce

import pytest

from ptxkit import edit
from tests.edit.interpreter import output_of
from tools import cuda
from tools.verify_edits import SAMPLES, called, compiled


def inputs(chance):
    """Random bytes, which have signs to extend; then words that are small enough for an index."""
    for _ in range(4):
        yield chance.randbytes(1024)
        yield struct.pack("<256i", *chance.choices(range(2, 6), k=256))


@pytest.mark.skipif(not cuda.program("nvcc"), reason="no nvcc for this platform")
@pytest.mark.parametrize("flag", ["-arch=sm_80", "-arch=sm_120", "-G"])
def test_the_twins_store_the_same_values(flag):
    apart = compiled(SAMPLES / "twins.cu", flag, "-DINLINE=__noinline__")
    flat = reduce(edit.inline, called(apart), apart)
    assert len(apart.kernels) == 20 and not called(flat)
    chance = random.Random(0)
    for kernel in (each.name for each in apart.kernels):
        givens = [*inputs(chance)]
        expected = [output_of(apart, kernel, each) for each in givens]
        assert [output_of(flat, kernel, each) for each in givens] == expected, kernel
        assert any(each != expected[0] for each in expected), f"{kernel} ignores its input"
