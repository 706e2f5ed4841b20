import sys
from collections import deque

import pytest

from ptxkit.explore import demangle
from ptxkit.explore.demangling import child_process, native
from ptxkit.explore.wording import short_name

TEMPLATE = "_ZN5outer5inner6kernelINS_4pairIiNS2_IffEEEEEEvT_PS5_S6_S6_S6_S6_S6_"
ARGUMENT = "outer::pair<int, outer::pair<float, float>>"


def doubling(times):
    """Each parameter is a template of the one before it, twice."""
    digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    numbers = [digits[n // 36].strip("0") + digits[n % 36] for n in range(times)]
    return "_Z1f1aIiE" + "".join(f"S_IS{n}_S{n}_E" for n in numbers)


@pytest.mark.parametrize("name", ["saxpy", "_Zinvalid", "_Z", "_Z1f\nv", "_Z" + "x" * 300])
def test_other_names_come_back(name):
    assert demangle(name) == name


def test_simple_and_intricate_names():
    assert demangle("_Z5twicef") == "twice(float)"
    assert demangle(TEMPLATE).startswith(f"void outer::inner::kernel<{ARGUMENT}>({ARGUMENT}, ")


def test_a_name_that_spells_too_much_stays_mangled_and_the_next_is_demangled():
    assert demangle(doubling(2)) == "f(a<int>, a<a<int>, a<int>>, a<%s, %s>)" % (
        ("a<a<int>, a<int>>",) * 2
    )
    for times in (15, 60):
        assert demangle(doubling(times)) == doubling(times)
    assert demangle(doubling(5)).count("int") == 63


def test_many_bad_names_cost_a_few_tries_a_minute(monkeypatch):
    monkeypatch.setattr(child_process, "_failures", failures := deque(maxlen=2))
    assert [child_process.demangle_in_child(doubling(n)) for n in (50, 51)] == [None, None]
    tried = list(failures)
    assert not any(child_process.demangle_in_child(doubling(n)) for n in range(52, 500))
    assert list(failures) == tried
    failures[0] -= 60
    assert child_process.demangle_in_child("_Z5twicef") == "twice(float)"


@pytest.mark.parametrize("depth", [250, 8000, 1_000_000])
def test_deep_names(depth):
    name = f"_Z1f{'P' * depth}i"
    assert demangle(name) in (name, f"f(int{'*' * depth})")


@pytest.mark.parametrize(
    ("width", "expected"),
    [
        (80, f"outer::inner::kernel<{ARGUMENT}>(...)"),
        (62, "outer::inner::kernel<outer::pair<int, outer::pair<...>>>(...)"),
        (30, "outer::inner::kernel<...>(...)"),
        (21, "...::kernel<...>(...)"),
    ],
)
def test_short_names(width, expected):
    assert short_name(TEMPLATE, width) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="needs libstdc++")
def test_the_cpp_runtime_stands_in_for_pycxxfilt(monkeypatch):
    expected = demangle(TEMPLATE)
    monkeypatch.setitem(sys.modules, "pycxxfilt", None)
    stand_in = native._demangler.__wrapped__()
    assert (stand_in(TEMPLATE), stand_in("_Zinvalid")) == (expected, None)
