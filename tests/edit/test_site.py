import pytest

from ptxkit import Function, check, edit, parse
from ptxkit.instructions import Ret
from tests.samples import HEADER, kernel


def at_ret(text, make):
    return edit.rewrite(parse(text), lambda s, site: make(s, site) if isinstance(s, Ret) else None)


def test_fresh_registers_are_declared_after_the_first_declarations():
    def make(ret, site):
        return [f"mov.b32 {site.register('b32')}, {site.register('f32', vec='v2')}.x;", ret]

    module = at_ret(kernel("\t.reg .b32 a;\n\n\t{\n\t\tret;\n\t}"), make)
    assert str(module) == kernel(
        "\t.reg .b32 a;\n\t.reg .b32 %tmp0;\n\t.reg .v2 .f32 %tmp1;\n"
        "\n\t{\n\t\tmov.b32 %tmp0, %tmp1.x;\n\t\tret;\n\t}"
    )


@pytest.mark.parametrize(
    ("outside", "inside", "expected"),
    [
        ("", "{ .reg .b32 %tmp0; } %tmp1:", "%tmp2 $L__new0"),
        ("", ".reg .b32 %tmp<2000000000>; { $L__new0: }", "%tmp_0 $L__new1"),
        (".global .b32 %tmp0, $L__new<2>;", "", "%tmp1 $L__new_0"),
    ],
)
def test_fresh_names_collide_with_nothing(outside, inside, expected):
    text = f"{HEADER}{outside}\n.entry k() {{ {inside} ret; }}"
    module = at_ret(text, lambda ret, site: [f"// {site.register('b32')} {site.label()}", ret])
    assert f"// {expected}\n" in str(module)


def test_fresh_names_avoid_those_that_new_code_declares():
    module = at_ret(kernel("ret; ret;"), lambda _, site: f"{site.label()}: $L__new1: exit;")
    assert "$L__new2:" in str(module)


def test_a_key_shares_a_register_between_the_entry_and_other_places():
    def time(statement, site):
        if isinstance(statement, Function):
            site.prepend(f"mov.u32 {site.register('u32', key='start')}, %clock;")
        elif isinstance(statement, Ret):
            return [f"nanosleep.u32 {site.register('u32', key='start')};", statement]
        return None

    module = edit.rewrite(parse(kernel("again:\n  ret;")), time)
    assert str(module) == kernel(
        "  .reg .u32 %tmp0;\n  mov.u32 %tmp0, %clock;\nagain:\n  nanosleep.u32 %tmp0;\n  ret;"
    )
    assert check(module) == []


def test_there_are_no_registers_outside_functions():
    with pytest.raises(ValueError, match="only a function with a body"):
        edit.rewrite(parse(HEADER), lambda statement, site: site.register("b32"))
