import pytest

from ptxkit import edit, parse
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas
from tests.samples import HEADER, each_sample, kernel, sample


def cleaned(module):
    return edit.remove_unused(edit.remove_dead_code(module))


@each_sample
def test_the_result_is_valid(text):
    assert_valid(cleaned(parse(text)))


@needs_ptxas
@pytest.mark.parametrize("name", ["reduce", "calls", "matmul"])
def test_the_machine_code_stays(name):
    module = parse(sample(name))
    assert machine_code(cleaned(module)) == machine_code(module)


def test_a_dead_chain_goes_and_its_label_stays():
    start = "\t.reg .b32 a, b, c;\n\t.reg .b64 p;\n\tmov.b32 a, 1;\n"
    end = "\n\tatom.add.u32 c, [p], a;\n\tret;"
    dead = "L:\tadd.s32 b, a, 1;\n\tadd.s32 c, b, 1;"
    assert str(edit.remove_dead_code(parse(kernel(start + dead + end)))) == kernel(
        f"{start}L:{end}"
    )


def test_unreachable_code_goes_with_what_only_it_read():
    module = parse(".entry k() { .reg .b64 p; mov.b64 p, 8; bra L; M: st.u32 [p], 1; L: ret; }")
    assert str(edit.remove_dead_code(module)) == ".entry k() { .reg .b64 p; bra L; M: L: ret; }"


def test_within_leaves_the_other_functions():
    body = "{ .reg .b32 a; mov.b32 a, 1; ret; exit; }"
    module = edit.remove_dead_code(parse(f".func f() {body} .func g() {body}"), within="g")
    assert str(module) == f".func f() {body} .func g() {{ .reg .b32 a; ret; }}"


PROGRAM = f"""{HEADER}
.extern .func never();
.global .u32 lonely, counter;
.visible .global .u32 shown;
.func pointed() {{ st.global.u32 [counter], 1; }}
.global .u64 table[] = {{pointed}};
.func ping();
.func pong() {{ call ping; }}
.func ping() {{ call pong; }}
.weak .func offered() {{ }}
.entry k() {{
    .reg .b64 p, q;
    .reg .pred %p<4>;
    .shared .b8 tile[64];
    ld.global.u64 p, [table];
}}
"""
NEEDED = {"k", "table", "pointed", "counter"}


@pytest.mark.parametrize(
    ("options", "others"),
    [
        ({}, {"shown", "offered"}),
        ({"whole_program": True}, set()),
        ({"whole_program": True, "keep": ["ping", "lonely"]}, {"ping", "pong", "lonely"}),
    ],
)
def test_what_no_kernel_or_other_module_needs_goes(options, others):
    module = edit.remove_unused(parse(PROGRAM), **options)
    assert {each.name for each in (*module.functions, *module.variables)} == NEEDED | others
    assert "{\n    .reg .b64 p;\n    ld.global" in str(module)
    assert_valid(module)


def test_what_debug_data_names_stays():
    code = ".global .u32 g, h;\n.func f() { .local .u32 x; L: ret; }\n.func e() {}\n"
    module = parse(f"{HEADER}{code}.section .debug_info {{ .b64 g .b64 L .b64 x }}")
    assert str(edit.remove_unused(module)) == (
        str(module).replace(", h", "").replace(".func e() {}\n", "")
    )


def test_a_name_to_keep_must_exist():
    with pytest.raises(ValueError, match="does not declare `pinq`; did you mean `ping`"):
        edit.remove_unused(parse(PROGRAM), keep=["pinq"])


@pytest.mark.parametrize("remove", [edit.remove_unused, edit.remove_dead_code])
def test_text_is_not_taken_for_a_module(remove):
    with pytest.raises(TypeError, match=rf"{remove.__name__}\(\) takes a Module, not str"):
        remove(PROGRAM)
