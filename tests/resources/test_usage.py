import re

import pytest

import ptxkit
from ptxkit.resources import PtxasError, measure, ptxas
from tests.samples import sample
from tools import cuda

pytestmark = pytest.mark.skipif(not cuda.program("ptxas"), reason="no ptxas")


@pytest.fixture(autouse=True)
def only_the_wheel(monkeypatch):
    monkeypatch.setenv("PATH", "")


def module(text, target="sm_90"):
    return ptxkit.parse(f".version 8.8\n.target {target}\n.address_size 64\n{text}")


def test_the_figures_are_those_of_ptxas():
    said = cuda.ptxas(sample("reduce"), "-v", "-arch=sm_86")[1]
    expected = re.findall(r"function '(\w+)'(?s:.*?)Used (\d+) registers.* (\d+) bytes smem", said)
    found = measure(ptxkit.parse(sample("reduce")), gpu="sm_86", block=(32, 8))
    assert len(expected) == 3
    assert {(n, str(each.registers), str(each.shared)) for n, each in found.items()} == {*expected}
    assert {(each.gpu, each.threads, each.threads_from) for each in found.values()} == {
        ("sm_86", 256, "given")
    }


def test_a_function_has_a_stack_and_spills_but_no_block():
    fibonacci = measure(ptxkit.parse(sample("calls")))["_Z9fibonaccii"]
    assert fibonacci.stack and fibonacci.spill_stores and fibonacci.spill_loads
    assert fibonacci.registers is fibonacci.occupancy is None


@pytest.mark.parametrize(
    ("bounds", "options", "expected"),
    [
        ("", {}, (1.0, 1024, "best")),
        (".reqntid 8, 4", {}, (0.5, 32, ".reqntid")),
        (".maxntid 256", {"dynamic_shared": 100_000}, (0.25, 256, ".maxntid")),
        (".maxntid 256", {"block": (512,)}, (0.0, 512, "given")),
    ],
)
def test_the_block_that_occupancy_is_for(bounds, options, expected):
    found = measure(module(f".entry k() {bounds} {{ ret; }}"), **options)["k"]
    assert (found.occupancy, found.threads, found.threads_from) == expected


@pytest.mark.parametrize(
    ("target", "gpu", "expected"),
    [("sm_52", None, "sm_75"), ("sm_90a", "9.0", "sm_90"), ("sm_100f", "sm_103", "sm_103")],
)
def test_the_gpu_that_it_is_compiled_for(target, gpu, expected):
    assert measure(module(".entry k() { ret; }", target), gpu=gpu)["k"].gpu == expected


def test_a_part_of_a_program_is_measured():
    assert measure(module(".extern .func f(); .entry k() { call f; }"))["k"].registers


def test_refusals_name_their_cause(monkeypatch):
    with pytest.raises(PtxasError, match="PTX for sm_90a cannot be compiled for sm_100"):
        measure(module("", "sm_90a"), gpu="sm_100")
    with pytest.raises(PtxasError, match=r"line 4: \w+"):
        measure(module(".entry k() { mov.b32 nothing, 0; }"))
    with pytest.raises(ValueError, match="choose among sm_70, sm_75"):
        measure(module(""), gpu="h100")
    monkeypatch.setattr(ptxas, "find_ptxas", list)
    with pytest.raises(PtxasError, match=r"ptxkit\[ptxas\]"):
        measure(module(""))
