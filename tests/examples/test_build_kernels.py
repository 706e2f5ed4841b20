import pytest

from examples.build_kernels import main
from ptxkit import lint, parse
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas

EXPRESSIONS = ["a * 2 - b / a", "-a if a < b else (1 if b == 0 else b)"]


def test_the_kernels_are_valid_and_have_no_findings():
    module = parse(main(EXPRESSIONS))
    assert_valid(module)
    assert lint(module) == []
    assert [each.name for each in module.kernels[-1].params] == ["$out", "$rows", "$a", "$b"]


@needs_ptxas
def test_ptxas_compiles_them():
    assert {".text.sum", ".text.matmul"} < machine_code(parse(main(EXPRESSIONS))).keys()


def test_an_expression_that_it_cannot_compute_is_named():
    with pytest.raises(ValueError, match=r"cannot compute `a \*\* 2`"):
        main(["1 + a ** 2"])
