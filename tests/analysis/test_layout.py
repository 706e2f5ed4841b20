import random

import pytest

import ptxkit
from ptxkit.analysis import alignment_of, parameter_layout, size_of
from ptxkit.isa.targets import ARCHS
from tests.analysis.oracles import cuobjdump_layouts, our_layout
from tools import cuda

needs_cuda = pytest.mark.skipif(not cuda.program("cuobjdump"), reason="no CUDA wheels")


@pytest.mark.parametrize(
    ("declaration", "size", "align"),
    [
        (".u16 v", 2, 2),
        (".align 16 .b8 v[3]", 3, 16),
        (".align 1 .b128 v", 16, 16),
        (".v4 .f32 v[2][3]", 96, 16),
        (".f16x2 v", 4, 4),
        (".u32 v[][2] = {{1}, {2, 3}, {4}}", 24, 4),
        (".v2 .u32 v[] = {{1, 2}, {3, 4}}", 16, 8),
        (".u32 v[8] = {1}", 32, 4),
        (".b8 v[1099511627776]", 1 << 40, 1),
        (".u32 v[]", None, 4),
        (".texref v", None, 4),
    ],
)
def test_size_and_alignment(declaration, size, align):
    (variable,) = ptxkit.parse(f".global {declaration};").variables
    assert (size_of(variable), alignment_of(variable)) == (size, align)


@pytest.mark.parametrize(
    ("target", "offset"), [(None, 0x20), ("sm_80", 0x20), ("sm_90a", 0x30), ("sm_100", 0x40)]
)
def test_offsets_depend_on_the_target(target, offset):
    (kernel,) = ptxkit.parse(".entry k(.param .u8 a, .param .align 64 .b8 b[1]) {}").kernels
    assert parameter_layout(kernel, target)[1][1:] == (offset, 1, 64)
    with pytest.raises(ValueError, match="'ampere' is not a target"):
        parameter_layout(kernel, "ampere")


@needs_cuda
def test_samples_agree_with_cuobjdump(sample):
    cubin = cuda.cubin(str(sample))
    if cubin is None and sample.address_size != 64:
        pytest.skip("ptxas makes no machine code for 32-bit addresses")
    theirs = cuobjdump_layouts(cubin)
    for kernel in sample.kernels:
        assert our_layout(kernel, sample.target) == theirs[kernel.name]


def random_parameter(rng):
    align = rng.choice(["", f".align {1 << rng.randrange(10)}"])
    scalar = rng.choice([".u8", ".s16", ".f16", ".f32", ".u64", ".b128", ".texref", ".surfref"])
    array = f"{rng.choice(['.b8', '.u32', '.v2 .u16'])} {{}}[{rng.choice([1, 3, 50, 999])}]"
    return f"{align} " + rng.choice([f"{scalar} {{}}", array, ".u64 .ptr .global .align 64 {}"])


@needs_cuda
@pytest.mark.parametrize("arch", [a for a in ARCHS if a.number >= 75 and a.number != 101], ids=str)
def test_odd_parameters_agree_with_cuobjdump(arch):
    rng = random.Random(str(arch))
    lists = [[".u8 {}", f".align 64 .b8 {{}}[{size}]"] for size in (4288, 4289, 30000)]
    lists += [[random_parameter(rng) for _ in range(rng.randrange(9))] for _ in range(12)]
    text = f".version 9.5\n.target {arch}\n.address_size 64\n"
    for number, parameters in enumerate(lists):
        listed = ", ".join(
            f".param {each.format(f'p{number}_{at}')}" for at, each in enumerate(parameters)
        )
        text += f".entry k{number}({listed}) {{ ret; }}\n"
    cubin, messages = cuda.ptxas(text, f"-arch={arch}")
    assert cubin, messages
    ours = {kernel.name: our_layout(kernel, str(arch)) for kernel in ptxkit.parse(text).kernels}
    assert ours == cuobjdump_layouts(cubin)


def test_a_size_past_64_bits_is_unknown():
    (variable,) = ptxkit.parse(".global .b8 a" + "[4294967296]" * 999 + ";").variables
    assert size_of(variable) is None
