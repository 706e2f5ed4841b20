import pytest

import ptxkit
from ptxkit.nodes.skimming import skim

CASES = {
    "ret;": (None, None, []),
    "mov.u32 d, 7 % 3;": (None, "d", []),
    "@!p add.s32 d, a, -0x1FU;": ("p", "d", ["a"]),
    "mov.f32 %f1, 0fFF800000;": (None, "%f1", []),
    "st.shared::cta.v2.u32 [x+4], {a, $b};": (None, None, ["x", "a", "$b"]),
    "mov.u32 table[i], a;": (None, None, ["table", "i", "a"]),
    "mov.u32 d, /* b */ a;": None,
    "mov.u32 d, v.x;": None,
    "mov.u32 d, %clock;": None,
    "setp.eq.s32 p|q, a, b;": None,
}


@pytest.mark.parametrize("text", CASES)
def test_what_is_skimmed(text):
    assert skim(ptxkit.parse_instruction(text)) == CASES[text]


def test_an_edited_instruction_is_not_skimmed():
    assert skim(ptxkit.parse_instruction("@p ret;").replace(guard=None)) is None
