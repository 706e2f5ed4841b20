"""NVIDIA's programs from their wheels, which the tests and tools use as oracles."""

import re
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from shutil import which

OLDEST_ARCH = 75
_PATIENCE = 600  # seconds; some odd operands keep ptxas busy for ever
_BIN = Path(sysconfig.get_path("purelib")) / "nvidia" / "cu13" / "bin"


def program(name: str) -> str | None:
    """The path of `ptxas`, `nvcc`, `cuobjdump` or `fatbinary`; None where no wheel exists."""
    return which(name, path=_BIN)


def arch_of(text: str) -> str:
    """The architecture that ptxas 13.5 builds a module for, as in `90a`."""
    targets = re.findall(r"^[^/\n]*\.target\s+(?:sm|compute)_(\d+)([af]?)", text, re.MULTILINE)
    number, suffix = targets[-1] if targets else (OLDEST_ARCH, "")
    return f"{110 if number == '101' else max(int(number), OLDEST_ARCH)}{suffix}"


def ptxas(text: str, *flags: str) -> tuple[bytes | None, str]:
    """What ptxas makes of a module (None if it refuses), and what it says."""
    executable = program("ptxas")
    assert executable, "the nvidia-cuda-nvcc wheel is not installed"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.ptx").write_bytes(text.encode("utf-8", "surrogateescape"))
        command = [executable, *flags, "in.ptx", "-o", "out.cubin"]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE)
        output = Path(folder, "out.cubin")
        made = output.read_bytes() if output.exists() else b""
    return (None if done.returncode else made), done.stderr.decode(errors="replace")


def front_end_errors(text: str) -> str:
    """Empty if ptxas's front end, with no code generation, accepts the module."""
    made, messages = ptxas(text, f"-arch=compute_{arch_of(text)}")
    return "" if made is not None else messages or "ptxas crashed"


def cubin(text: str) -> bytes | None:
    return ptxas(text, "-c", f"-arch=sm_{arch_of(text)}")[0]


def verdicts(text: str) -> tuple[bool, bool]:
    """Whether ptxas generates code for a module: as a whole program, and with `-c`."""
    return ptxas(text, f"-arch=sm_{arch_of(text)}")[0] is not None, cubin(text) is not None
