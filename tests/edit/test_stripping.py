from ptxkit import edit, parse, tokenize
from tests.edit.oracle import assert_valid
from tests.samples import HEADER, each_sample, kernel

SOURCE = '.code_block { .ir_name: "ir" .sourceFileName: 1 \n.source_begin\nx\n.source_end\n}'


@each_sample
def test_no_debug_information_is_left(text):
    module = edit.strip_debug(parse(text))
    assert_valid(module)
    words = {token.text for token in tokenize(str(module))}
    assert not words & {".loc", ".file", ".section", "@@DWARF", "debug", "$L__func_end0"}
    assert list(map(str, module.instructions())) == list(map(str, parse(text).instructions()))


def test_only_labels_that_nothing_else_uses_go():
    text = kernel("a:\nb:\nc:\n\tbra b;") + ".section .debug_info { .b64 a .b64 b }\n"
    assert str(edit.strip_debug(parse(text))) == kernel("b:\nc:\n\tbra b;")


def test_embedded_source_goes():
    text = kernel("\t.loc_intermediate 1 2 3\n\tret;")
    text += f'.file 1 "a"\n.nv_intermediate_source_section {{ {SOURCE} }}\n'
    assert str(edit.strip_debug(parse(text))) == kernel("\tret;")


def test_the_other_target_options_stay():
    text = HEADER.replace("sm_90", "sm_90, debug, texmode_independent // why")
    assert str(edit.strip_debug(parse(text))) == text.replace("debug, ", "")
