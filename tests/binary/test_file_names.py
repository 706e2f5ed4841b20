import pytest

from ptxkit.binary import Input, load, with_file_names


def names(*labels):
    inputs = (Input(label, label.partition("(")[0], 0, b"") for label in labels)
    return [name for _, name in with_file_names(inputs)]


def test_embedded_modules_carry_index_and_arch(fatbin):
    found = [name for _, name in with_file_names(load(fatbin()))]
    assert found == ["two_fatbin_1.sm_80.ptx", "two_fatbin_2.sm_90a.ptx"]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("cache/kernel.ptx", "kernel.ptx"),
        ("lib.a(../../x.o)#1", "lib_a_x_o_1.ptx"),
        ("lib.a(C:\\x\x1b\n\udcff.o)#1", "lib_a_C_x_o_1.ptx"),
        ("NUL.ptx", "NUL_.ptx"),
        ("...", "_.ptx"),
        ("x" * 999, "x" * 160 + ".ptx"),
    ],
)
def test_names_are_safe(label, expected):
    assert names(label) == [expected]


def test_names_differ_even_ignoring_case():
    found = names("a/k.ptx", "b/K.ptx", "c/k.ptx", "k-2.ptx")
    assert found == ["k.ptx", "K-2.ptx", "k-3.ptx", "k_2.ptx"]
