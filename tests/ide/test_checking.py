"""After any edits, the checker says what a fresh `check` says, and judges only what it must."""

from random import Random

import pytest

import ptxkit
from ptxkit.ide.checking import Checker
from ptxkit.ide.document import Document
from ptxkit.ide.stretches import still_to_judge
from ptxkit.nodes import Instruction
from ptxkit.rules.context import Context
from tests.ide.module import MODULE
from tests.ide.test_document import in_full
from tests.samples import HEADER
from tools.fuzz.typing_edits import series


def assert_checked_afresh(checker, document):
    found = checker.check(document)
    fresh = ptxkit.check(ptxkit.parse(document.text, tolerant=True))
    assert [*map(in_full, found)] == [*map(in_full, fresh)]
    return found


def after(*texts):
    """The codes for the last text, and the functions that were judged again for it."""
    checker, document = Checker(), Document(texts[0])
    for text in texts:
        document = document.edited(text)
        found = assert_checked_afresh(checker, document)
    rejudged = [part.function.name for part in checker.rejudged if part.function]
    return [each.code for each in found], rejudged


@pytest.mark.parametrize("seed", range(100, 106))
def test_any_series_of_edits_gives_the_diagnostics_of_a_fresh_check(seed):
    checker, document = Checker(), Document(MODULE)
    random = Random(seed)
    for text in series(MODULE, random, 30):
        document = document.edited(text)
        if random.random() < 0.8:  # a quick typist's versions are not all checked
            assert_checked_afresh(checker, document)


def test_a_declaration_that_was_cut_and_pasted_between_two_checks():
    line = ".const .f32 scale = 0f3F800000;\n"
    checker, document, cut = Checker(), Document(MODULE), MODULE.replace(line, "")
    checker.check(document)
    found = assert_checked_afresh(checker, document.edited(cut).edited(cut + line))
    assert [each.code for each in found] == ["undeclared-name"]


@pytest.mark.parametrize(
    ("old", "new", "codes", "rejudged"),
    [
        ("add.s32 %r2, %r1, %r1;", "add.s32 %r2,", ["syntax"], ["twice"]),
        ("add.s32", "add.s64", ["operand-type"], ["twice"]),
        ("own[10000]", "own[40000]", ["too-much-shared"], ["fill"]),
        (".func fill()", ".func fill(.reg .b32 n)", ["call-count"], ["fill", "first"]),
        (".const .f32 scale", ".const .f32 scales", ["undeclared-name"], ["second"]),
        ("$L__name:", "$L__other:", ["depends-on-options"], []),
        (".loc 1 10 1\n", "\n", ["undefined-index"] * 2, ["first"]),
        (".entry third", ".entry second", ["duplicate-name"], ["second", "second"]),
    ],
)
def test_an_edit_reaches_other_functions_only_through_what_they_can_see(old, new, codes, rejudged):
    assert after(MODULE, MODULE.replace(old, new)) == (codes, rejudged)


def test_what_a_comment_hid_while_it_was_typed_is_not_judged_again():
    typed = (MODULE.replace("add.s32", f"{each} add.s32") for each in ("/*", "/* a", "/* a */"))
    assert after(MODULE, *typed) == ([], ["twice"])


@pytest.mark.parametrize(
    ("old", "new", "left"),
    [
        ("%r2, 9;", "%r2, 8;", ["call", "setp", "bra", "st", "ret"]),
        ("st.param.b32 [x], %r1;\n        call.uni (r), twice, (x);", "", ["ld"]),
        ("again:", "more:", None),
        ("%rd<4>", "%rd<1>", None),
    ],
)
def test_only_the_edited_stretch_of_a_function_is_judged_again(old, new, left):
    def stretches(text):
        context = Context(Document(text).analyses)
        return context.narrowed(context.module.kernels[0]).stretches

    edited = stretches(MODULE.replace(old, new))
    found = still_to_judge(edited, stretches(MODULE))
    opcodes = [e.opcode for run in found for e in run.statements if isinstance(e, Instruction)]
    assert opcodes == left if left else found is edited


def test_a_function_is_judged_up_to_a_hundred_errors():
    many = "".join(f"bra L{n};\n" for n in range(150))
    text = f"{HEADER}.entry a()\n{{\n{many}}}\n.entry b()\n{{\nbra gone;\n}}\n"
    codes = [each.code for each in Checker().check(Document(text))]
    assert codes == [*["undeclared-name"] * 100, "not-examined", "undeclared-name"]


def test_equal_lines_in_functions_that_were_parsed_apart_are_one_mistake():
    text = MODULE.replace("1 20 1,", "1 3 1,").replace(".loc 1 10 1\n", "")
    assert after(text, text.replace("%tid.x", "%tid.y"))[0] == ["undefined-index"]


def test_a_new_target_is_held_against_every_function():
    assert after(MODULE, MODULE.replace("sm_90a", "sm_90"))[0][-1] == "needs-target"


def test_a_feature_is_reported_at_its_first_use_as_that_moves():
    use = '.entry {}()\n{{\n.pragma "frequency 1";\n}}\n'
    both = HEADER.replace("9.0", "8.0") + use.format("a") + use.format("b")
    assert after(both, both.replace('.pragma "frequency 1";', "", 1)) == (["needs-version"], ["a"])


def test_a_warning_that_a_module_gets_once_moves_to_the_next_function():
    load = ".entry {}()\n{{\n.reg .b32 %r;\nld.global.u32 %r, [%r];\n}}\n"
    both = ".version 8.0\n.target sm_80\n" + load.format("a") + load.format("b")
    assert after(both, both.replace("global", "shared", 1))[0] == ["depends-on-options"]


def test_hints_come_back_when_an_earlier_function_has_fewer_undeclared_names():
    many = "".join(f"bra L{n};\n" for n in range(100))
    text = f"{HEADER}.entry a()\n{{\n{many}}}\n.entry b()\n{{\nagain: bra agin;\n}}\n"
    assert after(text, text.replace(many, "")) == (["undeclared-name"], ["a", "b"])


def test_a_call_through_a_table_sees_the_new_heading_of_a_function_in_it():
    text = HEADER + (
        ".func callee()\n{\n}\n.global .u64 targets[1] = {callee};\n"
        ".entry k()\n{\n.reg .b64 %rd;\ncall %rd, targets;\n}\n"
    )
    assert after(text, text.replace("callee()", "callee(.reg .b32 a)"))[0] == ["call-count"]
