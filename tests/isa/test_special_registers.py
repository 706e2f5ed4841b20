import re

import pytest

from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from tools import cuda

pytestmark = pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas wheel here")


def reading_all(header, directive=""):
    lines = [
        f"{{ .reg .{info.type} r; mov.{info.type} r, {name}{'.x' * (info.length > 1)}; }}"
        for name, info in SPECIAL_REGISTERS.items()
    ]
    return f"{header} .entry k {directive} {{ " + "\n".join(lines) + "}"


def test_ptxas_knows_each_by_its_type():
    module = reading_all(".version 9.5 .target sm_100", ".minperctamemory 64")
    assert cuda.front_end_errors(module) == ""


def test_ptxas_asks_for_the_same_versions_and_targets():
    messages = cuda.front_end_errors(reading_all(".version 1.0 .target sm_10"))
    for line, (name, info) in enumerate(SPECIAL_REGISTERS.items(), 1):
        asked = re.findall(rf"line {line};.* requires .*(?:version|target) (\S+)", messages)
        assert asked == [str(each) for each in (info.needs.version, *info.needs.archs) if each], (
            name
        )
