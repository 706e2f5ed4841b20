"""Diagnostics name their function and statement, on parsed, edited and built trees alike."""

import pickle
import random

import pytest

import ptxkit
from ptxkit import BadStatement, Block, Immediate, Instruction, Name, check, edit
from ptxkit.instructions import Add
from tests.rules.examples import whole
from tests.samples import ROOT

WRONG = "add.s32 %r1, %f1, 1;"
FRAGMENTS = [WRONG, "mov.b32 nowhere, 0;", ".reg .b32 %r1;", "bra gone;", "{ ret; }", "again:"]
DAMAGE = ["", ";", " .x", "}", "{", ",", "\n"]


def with_body(module, change):
    def changed(each):
        return each.replace(body=change(list(each.body))) if each is module.kernels[0] else each

    return module.replace(directives=map(changed, module.directives))


def test_a_diagnostic_has_its_function_statement_and_source_line():
    body = f".loc 1 7 3\n.loc 2 90 1, function_name f, inlined_at 1 7 3\n{WRONG}"
    debug = '.file 1 "k.cu"\n.file 2 "lib.h"\n.section .debug_str { f: .b8 0 }\n.global .pred p;'
    module = ptxkit.parse(whole(body) + debug)
    inner, outer = check(module)
    assert (inner.function, inner.node) == ("example", next(module.instructions()))
    assert (str(inner.source_line), str(inner.related[0].node)) == ("k.cu:7:3", ".reg .f32 %f<16>;")
    assert (outer.function, outer.node, outer.source_line) == (None, module.directives[-1], None)


@pytest.mark.parametrize("loc", ["1 0 0", "2 6 1"])
def test_line_0_or_a_line_of_no_file_is_no_source_line(loc):
    *_, problem = check(ptxkit.parse(whole(f".loc {loc}\n{WRONG}") + '.file 1 "k.cu"'))
    assert problem.source_line is None and "k.cu" not in problem.render()


def test_two_inserted_faults_are_two_errors():
    module = ptxkit.parse(whole("ret;\nret;"))
    found = check(
        edit.rewrite(module, lambda s, _: [WRONG, s] if isinstance(s, Instruction) else s)
    )
    assert [(each.code, each.function) for each in found] == [("operand-type", "example")] * 2
    assert str(found[0]).startswith(f"in `example`, at `{WRONG}`: error")


def test_a_bad_statement_that_was_replaced_is_forgotten():
    module = ptxkit.parse(whole("add.s32 ,;\nmov.b32 %r1 %r2;"), tolerant=True, file="k.ptx")
    mended = with_body(module, lambda body: [*body[:-2], ptxkit.parse_instruction("ret"), body[-1]])
    assert check(mended) == check(module)[1:]
    assert ptxkit.requires(with_body(module, lambda body: body[:-2])).errors == ()


def test_a_fault_in_a_built_node_says_where_it_is():
    built = Add(type="s32", d=Name("%r1"), a=Name("%f1"), b=Immediate(1))
    (problem,) = check(with_body(ptxkit.parse(whole("ret;")), lambda body: [*body, built]))
    assert (problem.node, problem.function) == (built, "example")
    assert problem.span is None and str(problem).startswith(f"in `example`, at `{WRONG}`: error")
    assert f"| {WRONG}" in problem.render() and "`example`" in problem.render()
    assert problem.related[0].span.line == 10 and "on line 10" in problem.related[0].label


def test_an_operand_from_elsewhere_does_not_draw_the_fault_to_its_old_place():
    module = ptxkit.parse(whole("neg.f32 %f2, %f1;\nadd.s32 %r1, %r2, 1;"), file="k.ptx")
    neg, add = module.instructions()
    for operand in (neg.a, ptxkit.parse_operand("%f1")):
        for wrong in (add.replace(a=operand), Add(type="s32", d=add.d, a=operand, b=add.b)):
            (problem,) = check(with_body(module, lambda body, new=wrong: [*body[:-1], new]))
            assert (problem.span, problem.node) == (wrong.span, wrong)


def test_untouched_statements_keep_their_places_and_fixes():
    text = whole("ret;\nst.globl.b32 [%rd1], %r1;\n" + WRONG)
    module = ptxkit.parse(text, tolerant=True, file="k.ptx")
    before = check(module)
    grown = with_body(module, lambda body: [ptxkit.parse_instruction("trap"), *body])
    for other in (grown, pickle.loads(pickle.dumps(module))):
        assert [(each, each.fixes) for each in check(other)] == [(d, d.fixes) for d in before]


def test_a_stored_tree_keeps_its_places():
    body = f"{WRONG}\nst.globl.b32 [%rd1], %r1;\nmov.b32 %r1 %r2;"
    module = ptxkit.parse(whole(body), tolerant=True)
    assert check(ptxkit.from_json(ptxkit.to_json(module))) == check(module)


def edited_at_random(module, draw):
    def change(body):
        at = draw.randrange(len(body))
        match draw.randrange(6):
            case 0:
                del body[at]
            case 1:
                body.insert(at, draw.choice(body))
            case 2:
                body.insert(at, BadStatement(draw.choice(["?;", "ret;", "mov.b32 %r1,"])))
            case 3:
                body[at:] = [Block(body[at:])]
            case 4:
                body = [each for each in body if not isinstance(each, BadStatement)]
            case _:
                fragment = ptxkit.parse(f".entry f() {{\n{draw.choice(FRAGMENTS)}\n}}")
                body[at:at] = [*fragment.kernels[0].body] * 2
        return body or [Block()]

    return with_body(module, change) if module.kernels and module.kernels[0].body else module


@pytest.mark.parametrize("seed", range(60))
def test_a_tree_gets_the_codes_that_its_text_gets(seed):
    draw, text = random.Random(seed), (ROOT / "samples" / "saxpy.ptx").read_text()
    at = draw.randrange(text.index("{") + 1, len(text))
    module = ptxkit.parse(text[:at] + draw.choice(DAMAGE) + text[at:], tolerant=True)
    for _ in range(4):
        module = edited_at_random(module, draw)
        found, of_text = check(module), check(ptxkit.parse(str(module), tolerant=True))
        assert [each.code for each in found] == [each.code for each in of_text]
        own = set(ptxkit.walk(module))
        for ours, theirs in zip(found, of_text, strict=True):
            assert ours.node is None or ours.node in own
            assert ours.function == theirs.function and ours.render()
            if isinstance(theirs.node, Instruction):
                assert str(ours.node) in str(theirs.node)  # bad text before it may have joined it
