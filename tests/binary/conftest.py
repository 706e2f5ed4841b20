import subprocess
from pathlib import Path
from shutil import which

import pytest

from tools import cuda

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def run():
    """Runs one of NVIDIA's programs, or one of the host's, and gives what it prints."""

    def run(name, *arguments, cwd=None):
        program = which(name) if name in ("ar", "g++") else cuda.program(name)
        if program is None:
            pytest.skip(f"{name} is not installed")
        command = [program, *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout

    return run


@pytest.fixture
def fatbin(run, tmp_path):
    """Makes a fatbin of saxpy.ptx for sm_80 and matmul.ptx for sm_90a."""

    def fatbin(*flags):
        path = tmp_path / "two.fatbin"
        saxpy = f"--image3=kind=ptx,sm=80,file={SAMPLES / 'saxpy.ptx'}"
        matmul = f"--image3=kind=ptx,sm=90a,file={SAMPLES / 'matmul.ptx'}"
        run("fatbinary", "-64", saxpy, matmul, *flags, "--create", path)
        return path

    return fatbin


@pytest.fixture(scope="session")
def build(run, tmp_path_factory):
    """A directory with an object, an -rdc object, and what a host's tools make of them."""
    folder = tmp_path_factory.mktemp("build")
    saxpy, clamp = SAMPLES / "cuda" / "saxpy.cu", SAMPLES / "cuda" / "debug.cu"
    run("g++", "--version")  # nvcc needs it
    flags = ["-c", "-Xcompiler", "-fPIC"]
    run("nvcc", *flags, "-arch=sm_80", saxpy, "-o", "saxpy.o", cwd=folder)
    relocatable = ["-rdc=true", "-gencode=arch=compute_100f,code=compute_100f"]
    run("nvcc", *flags, *relocatable, clamp, "-o", "relocatable_device_code.o", cwd=folder)
    objects = ["saxpy.o", "relocatable_device_code.o"]
    run("ar", "rc", "libboth.a", *objects, cwd=folder)
    run("g++", "-shared", *objects, "-o", "libboth.so", cwd=folder)
    loose = ["-static", "-nostdlib", "-Wl,-e,0,--unresolved-symbols=ignore-all"]
    run("g++", *loose, *objects, "-o", "program", cwd=folder)
    return folder
