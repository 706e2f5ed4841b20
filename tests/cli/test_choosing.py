import pytest

from ptxkit import parse
from tests.samples import kernel


@pytest.fixture
def library(tmp_path):
    """A listing of three modules: `sum` twice, and `sum2` with `scale`."""
    second = kernel("ret;").replace("k()", "sum2()") + ".entry scale() { ret; }\n"
    first = kernel("ret;").replace("k()", "sum()")
    modules = (("sm_80", first), ("sm_80", second), ("sm_90", first))
    path = tmp_path / "lib(1).txt"
    path.write_text("".join(f"Fatbin ptx code:\n====\narch = {a}\n\n{text}" for a, text in modules))
    return path


def kernels(result):
    return [each.name for each in parse(result.out).kernels]


def test_an_exact_name_wins_over_a_part_of_one_in_another_module(ptxkit, library):
    assert kernels(ptxkit("extract", library, "sum", "--arch", "sm_80")) == ["sum"]
    assert kernels(ptxkit("extract", library, "sum2", "sca")) == ["sum2", "scale"]


def test_a_function_of_several_modules_lists_names_that_can_be_given(ptxkit, library):
    status, _, err = ptxkit("show", library, "sum")
    assert (status, err.splitlines()[1:]) == (2, [f"  {library}#1  sm_80", f"  {library}#3  sm_90"])
    assert kernels(ptxkit("show", f"{library}#3", "sum")) == ["sum"]
    assert "no module of this name" in ptxkit("show", f"{library}#4", "sum").err


def test_functions_of_different_modules_cannot_be_extracted_together(ptxkit, library):
    assert "no single module" in ptxkit("extract", library, "sum", "scale").err


def test_a_bad_module_is_reported_and_the_search_goes_on(ptxkit, library, tmp_path):
    (tmp_path / "a.ptx").write_text("#include <cuda.h>\n")
    (tmp_path / "b.ptx").write_text(kernel("ret;"))
    result = ptxkit("extract", tmp_path, "k")
    assert (result.status, kernels(result), "a.ptx: CUDA" in result.err) == (2, ["k"], True)


def test_calls_outlines_every_module_but_draws_only_one(ptxkit, library):
    assert ptxkit("calls", library).out.count(f"== {library}#") == 3
    assert f"{library}#2" in ptxkit("calls", library, "-f", "dot").err
