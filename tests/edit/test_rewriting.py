import random

import pytest

import ptxkit
from ptxkit import Block, Function, Instruction, Label, Module, Name, ParseError, edit, parse
from ptxkit.instructions import Add, Ret
from tests.samples import HEADER, each_sample, kernel, sample

SAME = object()  # stands for the statement that is being rewritten


def rewritten(body, code):
    """The body of a kernel, with `code` in the place of each `trap`."""

    def change(statement, site):
        if isinstance(statement, Instruction) and statement.opcode == "trap":
            return [statement if each is SAME else each for each in code]
        return None

    before, after = f"{HEADER}.entry k()\n{{", "}\n"
    module = edit.rewrite(parse(before + body + after), change)
    assert parse(str(module)).same_as(module)
    return str(module).removeprefix(before).removesuffix(after)


@each_sample
def test_no_change_gives_the_module_itself(text):
    module = parse(text)
    assert edit.rewrite(module, lambda statement, site: None) is module
    assert edit.rewrite(module, lambda statement, site: [statement]) is module


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("\n\ttrap;\n\tret;\n", "\n\tret;\n"),
        ("\r\n\ttrap;  \r\n\tret;\r\n", "\r\n\tret;\r\n"),
        ("\n\n\ttrap;\n\ttrap;\n\n\tret;\n", "\n\n\n\tret;\n"),
        ("\n\t// a\n\ttrap; // b\n\t// c\n\tret;\n", "\n\t// a\n\t// b\n\t// c\n\tret;\n"),
        ("\n\tret;\n\ttrap; // last\n", "\n\tret;\n\t// last\n"),
        ("\n\ttrap /* in */;\n\tret;\n", "\n\t/* in */\n\tret;\n"),
        ("\nL:\ttrap;\n\tret;\n", "\nL:\n\tret;\n"),
        ("\n\ttrap; ret;\n", "\n\tret;\n"),
        ("\n\tret; trap; // why\n", "\n\tret; // why\n"),
        ("\n\t{ trap; }\n", "\n\t{ }\n"),
        ("\n\t.loc 1 2 3 trap;ret;\n", "\n\t.loc 1 2 3 ret;\n"),
    ],
)
def test_deleting(body, expected):
    assert rewritten(body, []) == expected


@pytest.mark.parametrize(
    ("body", "code", "expected"),
    [
        ("\n\ttrap;\n", ["exit;", SAME, "ret;"], "\n\texit;\n\ttrap;\n\tret;\n"),
        ("\n  trap;\n", [SAME, Ret()], "\n  trap;\n  ret;\n"),
        ("\n\tret;  \n    trap;\n", ["exit;", SAME], "\n\tret;  \n    exit;\n    trap;\n"),
        ("\n\ttrap; // t\n", [SAME, "ret;"], "\n\ttrap; // t\n\tret;\n"),
        ("\n\t// a\n\ttrap; // b\n", ["exit;", "ret;"], "\n\t// a\n\texit;\n\tret; // b\n"),
        ("\n\ttrap; // b\n", ["ret; // new"], "\n\tret; // new\n\t// b\n"),
        ("\n\ttrap;\n", ["// why\nret;\n// end"], "\n\t// why\n\tret;\n\t// end\n"),
        ("\n\ttrap;\n\tret;\n", ["// gone"], "\n\t// gone\n\tret;\n"),
        ("\n\ttrap;\n", ["L: ret;"], "\nL:\n\tret;\n"),
        ("\n\ttrap;\n", [SAME, Label("L")], "\n\ttrap;\nL:\n"),
        ("\nL: trap;\n", ["exit;", SAME], "\nL: exit; trap;\n"),
        (" trap; ", [SAME, "ret;"], " trap; ret; "),
        (" trap; ", [SAME, "ret; // r"], " trap; ret; // r\n "),
        ("\n\ttrap; ret;\n", ["exit; // e"], "\n\texit; // e\n ret;\n"),
        ("\n\ttrap;ret;\n", [".loc 1 2 3"], "\n\t.loc 1 2 3\n    ret;\n"),
        ("\n\ttrap;\n", ["\n    {\n      ret;\n    }\n"], "\n\t{\n\t  ret;\n\t}\n"),
        ("\n\ttrap;\n", [Block([Ret()])], "\n\t{\n\t\tret;\n\t}\n"),
        ("\n\ttrap; // once\n", [SAME, SAME], "\n\ttrap; // once\n\ttrap;\n"),
    ],
)
def test_inserting_and_replacing(body, code, expected):
    assert rewritten(body, code) == expected


def test_inserted_text_takes_the_line_ends_of_the_module():
    module = parse(sample("saxpy").replace("\n", "\r\n"))
    code = "// a\n{\n  .reg .b32 a;\n  mov.b32 a,\n 1;\n}"
    text = str(edit.rewrite(module, lambda s, _: [code, s] if isinstance(s, Ret) else None))
    assert "mov.b32 a,\r\n\t 1;" in text
    assert "\n" not in text.replace("\r\n", "")


def test_a_built_function_takes_the_tabs_of_the_module():
    module = edit.add(parse(sample("saxpy")), Function("f", body=[Ret()]))
    assert ".func f()\n{\n\tret;\n}" in str(module)


def test_an_edited_copy_keeps_the_comments_once():
    def change(statement, site):
        if isinstance(statement, Add):
            return [statement.replace(d=Name("c")), statement]
        return None

    module = edit.rewrite(parse(kernel("\t// a\n\tadd.u32 a,a,1; // b")), change)
    assert str(module) == kernel("\tadd.u32 c, a, 1;\n\t// a\n\tadd.u32 a,a,1; // b")


def test_untouched_nodes_keep_their_identity_and_new_ones_have_their_own():
    module = parse(sample("calls"))
    target = module.kernels[0]
    new = edit.rewrite(
        module,
        lambda s, _: ["exit;", s] if isinstance(s, Instruction) else None,
        within=target.name,
    )
    assert set(module.directives) - set(new.directives) == {target}
    assert set(module.instructions()) < set(new.instructions())
    assert len(set(new.instructions())) == len(list(new.instructions()))


def test_a_body_is_visited_if_the_result_still_has_it():
    def change(statement, site):
        if isinstance(statement, Function):
            return statement.replace(name="j")
        return "exit;" if isinstance(statement, Ret) else None

    assert str(edit.rewrite(parse(kernel("ret;")), change)).endswith(".entry j()\n{\nexit;\n}\n")


def test_text_is_read_as_it_would_stand_there():
    def change(statement, site):
        return {".b8 1": ".b16 2", ".version 9.0": ".version 8.0"}.get(str(statement))

    module = edit.rewrite(parse(".version 9.0\n.section .debug_str {\n.b8 1\n}"), change)
    assert str(module) == ".version 8.0\n.section .debug_str {\n.b16 2\n}"


@pytest.mark.parametrize(
    ("code", "error"), [("abs.u32 a, b;", ParseError), (3, TypeError), (Ret(), ValueError)]
)
def test_bad_code_is_refused(code, error):
    with pytest.raises(error):
        edit.rewrite(parse(HEADER), lambda statement, site: code)


def test_an_unknown_function_is_refused_with_advice():
    with pytest.raises(ValueError, match=r"no function `saxpi`.*saxpy"):
        edit.rewrite(parse(sample("saxpy")), lambda statement, site: None, within="saxpi")


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_random_edits_lose_no_comment_and_swallow_no_code(built, newline):
    rng = random.Random(1)
    gaps = [" ", "\n", "\n\t", "\n\n", " // c{}\n", " /* c{} */ ", " /* c{} */\n", "\n// c{}\n  "]
    statements = ["ret;", "L:", ".loc 1 2 3", ".reg .b32 a;", "{ exit; }", "trap /* in */;"]
    codes = ["exit;", "exit; // new", "// new", "M:", ".loc 1 1 1", "// new\n{\n}", Ret()]

    def change(statement, site):
        if site.function and statement is not site.function:
            choices = [statement, *codes]
            return rng.sample(choices, rng.choice([0, 0, 1, 1, 2, 3]))
        return None

    def comments(text):
        found = (each.text for each in ptxkit.tokenize(text) if each.kind == "comment")
        return sorted(each for each in found if "new" not in each)

    for _ in range(30):
        body = "".join(rng.choice(statements) + rng.choice(gaps).format(n) for n in range(5))
        text = kernel(body).replace("\n", newline)
        module = ptxkit.from_json(ptxkit.to_json(parse(text))) if built else parse(text)
        for _ in range(2):
            module = edit.rewrite(module, change)
            assert parse(str(module)).same_as(module)
            assert comments(str(module)) == comments(ptxkit.format(module)) == comments(text)


def test_every_edit_works_at_the_limits():
    body = ".reg .b32 %r<2000000000>;" + "{" * 128 + "L: mov.b32 %r1999999999, 1;" + "}" * 128
    module = parse(kernel(body))

    def change(statement, site):
        if isinstance(statement, Instruction):
            return [f"mov.b32 {site.register('b32')}, 0;", statement]
        return None

    assert "L: mov.b32 %tmp0, 0; mov" in str(edit.rewrite(module, change))
    assert "$L0: mov.b32 %r0, 1;" in str(edit.rename_canonically(module))
    assert "%x1999999999" in str(edit.rename(module, {"%r": "%x"}, within="k"))
    assert ".reg .b32 x;" in str(edit.rename(module, {"%r1999999999": "x"}, within="k"))
    assert "(.param .u8 p)" in str(edit.add_parameter(module, "k", ".param .u8 p"))
    assert str(edit.extract(edit.strip_debug(module), "k")) == str(module)
    assert edit.add(Module(), module.directives).same_as(module)
