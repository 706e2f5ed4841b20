import pytest

import ptxkit
from ptxkit.analysis import ModuleAnalyses
from ptxkit.analysis.cache import block_runs
from ptxkit.lints.warp_layout import warp_layouts
from tests.samples import ROOT


@pytest.fixture(scope="module")
def layouts():
    """Of each kernel of the transpose, the first layout for each opcode and state space."""
    module = ptxkit.parse((ROOT / "samples/transpose.ptx").read_text())
    analyses, found = ModuleAnalyses(module, block=(32, 8)), {}
    for kernel in module.kernels:
        for inst, own in warp_layouts(block_runs(analyses.of(kernel)).first).items():
            for space, layout in own.items():
                found.setdefault((kernel.name, inst.opcode, space), layout)
    return found


def test_a_column_lies_in_one_bank_until_its_rows_are_padded(layouts):
    column = layouts["ordered", "ld", "shared"]
    assert (column.cost, column.is_slow) == (32, True)
    assert [lane.offset for lane in column.lanes] == [128 * n for n in range(32)]
    assert column.padding[:2] == (128, 4)
    assert column.padding.lanes == layouts["padded", "ld", "shared"].lanes


def test_a_sound_access_has_a_layout_too(layouts):
    row, load = layouts["padded", "st", "shared"], layouts["padded", "ld", "global"]
    assert (row.cost, row.is_slow, row.padding) == (1, False, None)
    assert (load.cost, load.ideal, load.is_slow) == (4, 4, False)
    assert [lane.offset for lane in load.lanes] == [4 * n for n in range(32)]


def test_lanes_that_an_unknown_keeps_apart_are_in_regions_of_their_own(layouts):
    store = layouts["direct", "st", "global"]
    assert (store.cost, store.ideal, store.is_exact) == (32, 4, False)
    assert [lane.region for lane in store.lanes] == [*range(32)]
    assert store.stride == "`param_2`"
