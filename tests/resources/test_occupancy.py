import random
import shutil
import subprocess
from pathlib import Path

import pytest

from ptxkit.isa.gpus import GPUS
from ptxkit.resources.occupancy import Demand, best_block, occupancy
from tools import cuda

INCLUDE = Path(cuda.program("nvcc") or "none/bin/nvcc").parents[1] / "include"
FACTORS = ["threads", "registers", "shared", "blocks", "barriers"]  # in the order of their bits


@pytest.mark.skipif(
    not (shutil.which("g++") and (INCLUDE / "cccl").exists()), reason="no g++, or no CCCL wheel"
)
def test_the_model_agrees_with_nvidias_headers(tmp_path):
    source, program = Path(__file__).with_name("oracle.cpp"), tmp_path / "oracle"
    flags = ["-std=c++17", f"-I{INCLUDE}", f"-I{INCLUDE / 'cccl'}"]
    subprocess.run(["g++", *flags, source, "-o", program], check=True)
    rng = random.Random(0)
    cases = [
        (
            gpu,
            rng.choice([rng.randint(1, 1024), 32 << rng.randrange(6)]),
            rng.randint(1, rng.choice([40, 255])),
            rng.randint(0, rng.choice([0, 8_000, 50_000, 240_000])),
            rng.choice([0, 1, 1, rng.randint(2, 16)]),
        )
        for gpu in GPUS
        for _ in range(1000)
    ]
    asked = "\n".join(" ".join(map(str, each)) for each in cases)
    answers = subprocess.check_output([program], input=asked, text=True).splitlines()
    for (gpu, threads, *demand), answer in zip(cases, answers, strict=True):
        blocks, factors, *most = map(int, answer.split())
        ours = occupancy(GPUS[gpu], Demand(*demand), threads)
        theirs = {name for bit, name in enumerate(FACTORS) if factors >> bit & 1}
        # The header goes on naming the other limits where barriers have undercut them.
        is_same = theirs == set(ours.limited_by) or ours.limited_by == ("barriers",)
        assert ours.blocks == blocks and theirs >= set(ours.limited_by) and is_same
        assert [GPUS[gpu].warps, GPUS[gpu].blocks] == most


def test_registers_limit_a_large_kernel():
    assert occupancy(GPUS[80], Demand(128, 0, 1), 256) == (0.25, 2, ("registers",))
    assert occupancy(GPUS[80], Demand(128, 0, 1), 1024).blocks == 0


def test_the_best_block_fills_the_multiprocessor():
    assert best_block(GPUS[86], Demand(32, 0, 1)) == 768
