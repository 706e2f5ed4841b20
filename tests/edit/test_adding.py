import pytest

from ptxkit import Function, Module, Parameter, Variable, check, edit, parse
from ptxkit.instructions import Ret
from tests.edit.oracle import assert_valid
from tests.samples import HEADER, kernel, sample


def test_a_variable_goes_after_the_header():
    text = sample("saxpy")
    module = edit.add(parse(text), Variable("n", "global", "u64"))
    assert str(module) == text.replace("_size 64\n", "_size 64\n\n.global .u64 n;\n")


def test_a_variable_goes_after_what_its_initialiser_names():
    module = edit.add(parse(sample("syntax")), ".global .u64 a = steps;\n.global .u64 b = a;")
    assert [each.name for each in module.variables][-3:] == ["steps", "a", "b"]


def test_a_function_that_must_come_late_gets_a_prototype():
    module = parse(kernel("call f;") + ".global .u32 g;\n")
    module = edit.add(module, ".func f()\n{\n\tst.global.u32 [g], 1;\n}")
    assert [(f.name, bool(f.body)) for f in module.functions] == [
        ("f", False),
        ("k", True),
        ("f", True),
    ]
    assert check(module) == []


def test_a_definition_may_follow_its_prototype_but_not_another_definition():
    module = edit.add(parse(f"{HEADER}.func f();\n.global .b8 g<4>;"), ".func f() { ret; }")
    assert check(module) == []
    for again in (".func f() { ret; }", ".global .u32 f;", ".const .b8 g3;", ".const .b8 g<1>;"):
        with pytest.raises(ValueError, match="already defines"):
            edit.add(module, again)


def test_building_from_nothing():
    module = edit.add(Module(), [HEADER, Function("k", is_kernel=True, body=[Ret()])])
    module = edit.add(module, ".global .u32 g;")
    module = edit.add_parameter(module, "k", Parameter("p", "param", "u32"))
    assert str(module) == (
        f"{HEADER}\n.global .u32 g;\n\n.entry k(\n    .param .u32 p\n)\n{{\n    ret;\n}}\n"
    )


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("k .maxntid 1", "k(NEW) .maxntid 1"),
        ("k( /* ) */ )", "k( /* ) */ NEW)"),
        ("k(.param  .u8 a)", "k(.param  .u8 a, NEW)"),
        ("k(\n\t.param .u8 a // a\n)", "k(\n\t.param .u8 a, // a\n\tNEW\n)"),
        ("k(\n  .param .u8 a)", "k(\n  .param .u8 a,\n  NEW)"),
    ],
)
def test_a_parameter_joins_the_heading_as_it_is_written(heading, expected):
    module = edit.add_parameter(parse(f".entry {heading} {{}}"), "k", ".param .u64 p")
    assert str(module) == f".entry {expected} {{}}".replace("NEW", ".param .u64 p")
    assert parse(str(module)).same_as(module)


def test_prototypes_get_the_parameter_too():
    module = edit.add_parameter(parse(".entry k();\n.entry k() {}"), "k", ".param .u64 p")
    assert str(module) == ".entry k(.param .u64 p);\n.entry k(.param .u64 p) {}"


@pytest.mark.parametrize(
    ("function", "parameter", "message"),
    [
        ("swap", ".param .u8 p", "not a kernel"),
        ("operands", ".param .u8 data", "already declared"),
        ("operands", ".param .u8 %r7", "already declared"),
        ("operands", ".param .u8 radixes", "already declared"),
        ("operands", ".param .u8 a, .param .u8 b", "not one parameter"),
    ],
)
def test_a_bad_parameter_is_refused(function, parameter, message):
    with pytest.raises(ValueError, match=message):
        edit.add_parameter(parse(sample("syntax")), function, parameter)


def test_only_a_visible_variable_completes_an_extern_one():
    module = parse(HEADER + ".extern .global .u32 x;\n")
    assert_valid(edit.add(module, ".visible .global .u32 x;"))
    for code in (".global .u32 x;", ".func x() {}"):
        with pytest.raises(ValueError, match="already declares `x`"):
            edit.add(module, code)


CALLER = ".entry k() { call f; }\n"


@pytest.mark.parametrize(
    ("text", "code", "linkages"),
    [
        (f".extern .func f();\n{CALLER}", ".func f() { ret; }", [None, None]),
        (f".extern .func f();\n{CALLER}", ".visible .func f() { ret; }", ["visible"] * 2),
        (f".extern .func f();\n{CALLER}", ".weak .func f() { ret; }", ["weak"] * 2),
        (f"{CALLER}.func f() {{ ret; }}\n", ".func f();", [None, None]),
        (".visible .func f() { ret; }\n", f".extern .func f();\n{CALLER}", ["visible"] * 2),
    ],
)
def test_a_prototype_and_its_definition_are_brought_together(text, code, linkages):
    module = edit.add(parse(HEADER + text), code)
    assert_valid(module)
    assert [each.linkage for each in module.functions if each.name == "f"] == linkages


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("", ".version 7.0", "stands once"),
        ("", ".address_size 32", "stands once"),
        (".entry k() { cp.async.wait_all; }", ".target sm_75", "sm_80"),
        (".extern .func f();", ".func f(.param .b32 a) { ret; }", "does not agree"),
        (".func f() { ret; }", ".func f(.param .b32 a);", "does not agree"),
        (".func f();", ".visible .func f() { ret; }", "does not agree"),
        (".func f();", ".entry f() { ret; }", "does not agree"),
        (".global .u32 f;", ".func f();", "already declared"),
        (".global .u32 x;", ".extern .global .u64 x;", "does not agree"),
        (".func f() { ret; }\n.func g();\n.alias g, f;", ".func g() { ret; }", "alias"),
        (".func f() { ret; }\n.func g();\n.alias g, f;", ".alias g, f;", "alias"),
        ('.file 1 "a.cu"', '.file 1 "b.cu"', "already"),
        (".global .u32 end;", ".entry k() { bra end; end: ret; }", "hide the label"),
    ],
)
def test_a_conflict_is_refused(text, code, message):
    with pytest.raises(ValueError, match=message):
        edit.add(parse(HEADER + text), code)


def test_the_header_keeps_its_order_and_is_not_repeated():
    assert str(edit.add(parse(HEADER), HEADER)) == HEADER
    module = parse(".entry k() { ret; }\n")
    for line in (".address_size 64", ".version 8.0", ".target sm_80", ".target sm_90"):
        module = edit.add(module, line)
    assert_valid(module)
    assert module.target == "sm_90"


@pytest.mark.parametrize(
    "function",
    [
        ".entry k(.param .u32 n1) { ret; }",
        ".entry k() { { .shared .u32 n1; } }",
        ".entry k() { .reg .u32 n<2>; }",
        ".entry k() { bra n1; n1: ret; }",
        ".entry k() { .extern .func n1(); }",
    ],
)
@pytest.mark.parametrize("code", [".global .u32 n1;", ".global .u32 n<4>;", ".func n1() { ret; }"])
def test_a_name_that_a_function_would_hide_is_refused(function, code):
    with pytest.raises(ValueError, match="of its own"):
        edit.add(parse(HEADER + function), code)


def test_code_may_name_what_is_added_later():
    with pytest.warns(UserWarning, match="calls the undeclared `f`") as caught:
        incomplete = edit.add(parse(HEADER), CALLER)
    assert [each.filename for each in caught] == [__file__]
    assert_valid(edit.add(incomplete, ".func f() { ret; }"))


@pytest.mark.filterwarnings("error")
def test_a_callee_that_comes_in_the_same_code_gives_no_warning():
    assert_valid(edit.add(parse(HEADER), [".func f() { ret; }", CALLER]))


def test_a_callee_may_follow_its_caller_in_the_same_code():
    assert_valid(edit.add(parse(HEADER), ".func g() { call f; } .func f() { ret; }"))


def test_a_new_prototype_lacks_what_only_a_definition_may_have():
    module = parse(".version 9.0\n.target sm_80\n.entry k() { call f; }\n.global .u32 g;\n")
    assert_valid(edit.add(module, ".func f() .local_maxnreg 32 { st.global.u32 [g], 1; }"))
