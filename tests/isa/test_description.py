from ptxkit.isa import table
from ptxkit.isa.description import describe


def test_every_form_of_every_instruction_is_shown():
    for opcode in table.opcodes():
        lines = describe(opcode).splitlines()
        assert {form.text for form in opcode.forms} <= set(lines)


def test_operands_and_requirements_are_in_words():
    text = describe(table.opcode("st"))
    assert "    a: an address in .space, written to\n" in text
    assert ", present exactly when cache_hint\n" in text
    assert "    .L2::cache_hint needs PTX 7.4, sm_80\n" in text


def test_what_all_forms_share_is_said_once():
    own, shared = describe(table.opcode("abs")).split("In every form:")
    assert "d: .type, written" in shared
    assert "d: .type" not in own
