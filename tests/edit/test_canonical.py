import pytest

from ptxkit import edit, parse
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas
from tests.samples import HEADER, each_sample, kernel, sample


def canonical(text):
    return str(edit.rename_canonically(parse(text, tolerant=True)))


@each_sample
def test_the_result_is_valid_and_final(text):
    module = edit.rename_canonically(parse(text))
    assert_valid(module)
    assert canonical(str(module)) == str(module)


@needs_ptxas
@pytest.mark.parametrize("name", ["saxpy", "reduce", "calls", "matmul", "debug"])
def test_the_machine_code_stays(name):
    module = parse(sample(name))
    assert machine_code(edit.rename_canonically(module)) == machine_code(module)


def test_numbering_and_declarations_do_not_matter():
    code = "{L}:\n\t@{p} add.s32 {a}, {b}, 1;\n\tbra {M};\n{M}:\n\tbra {L};"
    first = "\t.reg .b32 %r<9>;\n\t.reg .pred %p<3>;\n\t.reg .b64 unused;\n"
    first += code.format(L="B2", M="B1", p="%p2", a="%r7", b="%r3")
    second = "\t.reg .pred q;\n\t.reg .b32 y, x;\n" + code.format(L="A", M="Z", p="q", a="x", b="y")
    expected = "\t.reg .pred %p<1>;\n\t.reg .b32 %r<2>;\n"
    expected += code.format(L="$L0", M="$L1", p="%p0", a="%r0", b="%r1")
    assert canonical(kernel(first)) == canonical(kernel(second)) == kernel(expected)


def test_names_in_different_blocks_become_different():
    block = "{ .reg .b32 t; L: mov.b32 t, 1; bra L; }\n"
    text = canonical(kernel(block * 2))
    assert "{ $L0: mov.b32 %r0, 1; bra $L0; }\n{ $L1: mov.b32 %r1, 1; bra $L1; }" in text


def test_other_names_are_not_captured():
    text = f"{HEADER}.global .b32 $L0;\n.entry k(.param .b32 %r0) {{ .reg .b32 a; L: BODY }}"
    module = edit.rename_canonically(parse(text.replace("BODY", "ld.param.b32 a, [%r0];")))
    assert "$L_0: ld.param.b32 %r_0, [%r0];" in str(module)
    assert_valid(module)


def test_registers_that_dwarf_names_keep_their_declarations():
    text = canonical(sample("debug"))
    assert "setp.gt.s32 \t%p0, %r2, %r3;" in text
    assert "$L__func_begin0" not in text


def test_text_that_was_not_understood_follows():
    text = canonical(kernel(".reg .b32 a;\nfuture.op a;\nadd.s32 a, a ? ?;"))
    assert "future.op %r0;\nadd.s32 %r0, %r0 ? ?;" in text


def test_a_register_may_have_an_opcode_for_a_name():
    text = canonical(kernel(".reg .b32 add, x; .reg .pred p;\n@p add.s32 x, /* x */ add, 1;"))
    assert "@%p0 add.s32 %r0, /* x */ %r1, 1;" in text


def test_renamed_operands_keep_their_spans():
    text = kernel(".reg .b32 a, b;\nld.u32 a, [b+4];")
    (load,) = edit.rename_canonically(parse(text)).instructions()
    assert (str(load.a), text[load.a.span.start : load.a.span.end]) == ("[%r1+4]", "[b+4]")
