import pytest

import ptxkit
from ptxkit.explore import SelectionError, select_function, select_functions

FLOAT, INT, HIDDEN = "_Z3sumIfEvPT_", "_Z3sumIiEvPT_", "_ZN12_GLOBAL__N_14scanEv"
NAMES = [FLOAT, INT, HIDDEN, "summary", "scan_all"]
MODULE = ptxkit.parse(".func summary();" + "".join(f".func {name}() {{}}" for name in NAMES))


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        (FLOAT, [FLOAT]),
        ("void sum<int>(int*)", [INT]),
        ("sum<int>", [INT]),
        ("sum", [FLOAT, INT]),
        ("sum<f*", [FLOAT]),
        ("um", ["summary", FLOAT, INT]),
        ("scan", [HIDDEN]),
        ("*_all", ["scan_all"]),
        ("[", []),
    ],
)
def test_exact_names_come_before_patterns(pattern, names):
    assert [each.name for each in select_functions(MODULE, pattern)] == names


def test_one_function_or_the_candidates():
    assert select_function(MODULE, "summary").body
    with pytest.raises(SelectionError, match="2 functions") as several:
        select_function(MODULE, "sum")
    assert several.value.candidates == (FLOAT, INT)
