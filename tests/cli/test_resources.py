import json

import pytest

from ptxkit.resources import ptxas

needs_ptxas = pytest.mark.skipif(not ptxas.find_ptxas(), reason="no ptxas")


@needs_ptxas
def test_json_has_the_resources_of_each_function(ptxkit):
    done = ptxkit("info", "samples/saxpy.ptx", "--resources", "--gpu=sm_90", "--block=32", "--json")
    ((kernel,),) = (each["functions"] for each in json.loads(done.out)["modules"])
    real = kernel["resources"]
    assert done.status == 0 and 0 < real["registers"] < 32
    assert [real[key] for key in ("spill_stores", "spill_loads", "stack", "shared")] == [0] * 4
    assert (real["occupancy"], real["limited_by"]) == (0.5, ["blocks"])


@needs_ptxas
def test_text_says_what_limits_occupancy(ptxkit):
    out = ptxkit("info", "samples/saxpy.ptx", "--resources", "--gpu=sm_90", "--block=32").out
    assert "50%: 32 blocks of 32 threads an SM" in out and "the blocks that an SM holds" in out
    assert "not shown" not in out


@needs_ptxas
def test_a_module_that_ptxas_refuses_is_a_problem(ptxkit):
    done = ptxkit("info", "samples/matmul.ptx", "--resources", "--gpu=sm_75", "--json")
    assert done.status == 1 and "samples/matmul.ptx: PTX for sm_" in done.err
    assert all(
        each["resources"] is None for each in json.loads(done.out)["modules"][0]["functions"]
    )


def test_without_resources_nothing_is_said_to_be_free_of_spills(ptxkit):
    assert "Spills and real registers are not shown" in ptxkit("info", "samples/saxpy.ptx").out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--resources"], "pip install 'ptxkit[ptxas]'"),
        (["--gpu=sm_90"], "go with --resources"),
        (["--resources", "--gpu=a100"], "choose among"),
        (["--resources", "--block=32,x"], "a block's shape is"),
    ],
)
def test_a_wrong_call_is_explained(ptxkit, monkeypatch, words, message):
    monkeypatch.setattr(ptxas, "find_ptxas", list)
    done = ptxkit("info", "samples/saxpy.ptx", *words)
    assert (done.status, done.out) == (2, "") and message in done.err
