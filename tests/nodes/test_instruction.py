import subprocess
import sys

import pytest

import ptxkit
from ptxkit import Address, Guard, Immediate, Name, Vector, parse_instruction
from ptxkit.enums import L1Eviction, Shape, Space
from ptxkit.instructions import Add, CpAsyncBulk, Ld, Setp, St, Stmatrix
from tests.samples import kernel


def test_fields_and_operands():
    inst = parse_instruction("@!p st.f32.shared::cta.L1::evict_last [a+4], b;")
    assert (type(inst), inst.opcode) == (St, "st")
    assert inst.modifiers == (".f32", ".shared::cta", ".L1::evict_last")
    assert (inst.space, inst.subspace, inst.vec, inst.mmio) == (Space.SHARED, "cta", None, False)
    assert inst.l1_eviction is L1Eviction.L1_EVICT_LAST
    assert (inst.a, inst.b, inst.cache_policy) == (Address(Name("a"), 4), Name("b"), None)
    assert inst.guard == Guard(Name("p"), negated=True)
    assert inst.form.startswith("st{.weak}")
    assert Shape.S32X32B == "32x32b"
    assert issubclass(CpAsyncBulk, ptxkit.Instruction)


def test_each_use_of_a_shared_operand_knows_its_place():
    (inst,) = ptxkit.parse(kernel("@%r1 add.s32 %r1, %r11, %r1;")).instructions()
    columns = [each.span.column for each in (inst.guard.predicate, inst.d, inst.a, inst.b)]
    assert columns == [2, 14, 19, 25]


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        ("ld.u32.global  a, [b];", {"type": "f32"}, "ld.f32.global a, [b];"),
        ("ld.shared::cta.u32 a, [b];", {"space": Space.GLOBAL}, "ld.global.u32 a, [b];"),
        ("ld.global.u32 a, [b];", {"space": None, "sem": "volatile"}, "ld.volatile.u32 a, [b];"),
        ("add.f32 a, b, c;", {"ftz": True, "b": Immediate(1.0)}, "add.ftz.f32 a, b, 1.0;"),
        ("setp.lt.s32 p, a, b;", {"q": Name("q")}, "setp.lt.s32 p|q, a, b;"),
        ("@p ret;", {"guard": None}, "ret;"),
        ("neg.s32 a, b;", {"operands": [Name("c"), Name("d")]}, "neg.s32 c, d;"),
        ("bar.sync 0;", {"a": Immediate(1)}, "bar.sync 1;"),
    ],
)
def test_replace(text, changes, expected):
    inst = parse_instruction(text)
    changed = inst.replace(**changes)
    assert (str(changed), changed.span, str(inst)) == (expected, inst.span, text)


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"type": "u32"}, ValueError),
        ({"a": None}, ValueError),
        ({"a": Address(Name("x"))}, ValueError),
        ({"modifiers": [".u32"]}, ValueError),
        ({"a": "%r1"}, TypeError),
        ({"space": "global"}, TypeError),
        ({"opcode": "neg"}, TypeError),
    ],
)
def test_a_change_that_fits_no_form_raises_at_once(changes, error):
    with pytest.raises(error):
        parse_instruction("abs.s32 a, b;").replace(**changes)


def test_building():
    a, b = Name("a"), Name("b")
    assert str(Add(type="s32", cc=True, d=a, a=a, b=b)) == "add.cc.s32 a, a, b;"
    assert str(Setp(compare="eq", type="b32", p=a, a=b, b=b, guard=Guard(a))).startswith("@a setp")
    built = Stmatrix(shape="m8n8", num="x1", type="b16", p=Address(a), r=ptxkit.Vector([b]))
    assert (str(built), built.span) == ("stmatrix.sync.aligned.m8n8.x1.b16 [a], {b};", None)


PROGRAM = """
import ptxkit
from ptxkit.enums import Space
from ptxkit.instructions import St

for inst in ptxkit.parse("").instructions():
    match inst:
        case St(space=Space.GLOBAL, vec=None):
            reveal_type(inst.type)
            reveal_type(inst.replace(type="f32", guard=None))
            inst.replace(tipe="f32")
            inst.rounding
ptxkit.Name("a").replace(name=1)
"""


def test_mypy_narrows_a_match_and_checks_replace(tmp_path):
    command = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", tmp_path, "-c", PROGRAM]
    report = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
    assert 'enums.Type"' in report
    assert '.St"' in report
    errors = [line.split(":")[1] for line in report.splitlines() if ": error:" in line]
    assert errors == ["11", "12", "13"]


def test_replace_gives_no_operand_another_role():
    copy = ptxkit.parse_instruction("cp.async.cg.shared.global.L2::cache_hint [a], [b], 16, c;")
    with pytest.raises(ValueError, match="cache_policy=c"):
        copy.replace(cache_hint=False)
    plain = copy.replace(cache_hint=False, cache_policy=None)
    assert str(plain) == "cp.async.cg.shared.global [a], [b], 16;"


def test_replace_lists_the_values_that_a_field_has():
    with pytest.raises(ValueError, match="type is `s16`, `s32`"):
        ptxkit.parse_instruction("abs.s32 a, b;").replace(type="u32")


def test_comments_inside_a_changed_statement_move_in_front_of_it():
    module = ptxkit.parse(".func f() {\n  neg.s32 a, // to\n  /* from */ b;\n}")
    (function,), (neg,) = module.functions, module.instructions()
    changed = function.replace(body=[neg.replace(type="s64")])
    assert str(changed) == ".func f() {\n  // to\n  /* from */ neg.s64 a, b;\n}"


def test_a_call_like_an_earlier_one_still_gets_its_own_form():
    a, b = Name("a"), Name("b")
    for _ in range(2):
        made = [
            Add(type="s32", d=a, a=b, b=1),
            Add(type="f32", d=a, a=b, b=-0.0),
            Add(type="u32", d=b, a=a, b=2),
            Ld(vec="v2", type="u32", d=Vector([a, b]), a=Address(b, 4)),
            Ld(vec="v4", type="u32", d=Vector([a, b, a, b]), a=Address(b)),
            Setp(compare="lt", type="s32", p=a, q=b, a=1, b=2),
        ]
        assert [str(each) for each in made] == [
            "add.s32 a, b, 1;",
            "add.f32 a, b, -0.0;",
            "add.u32 b, a, 2;",
            "ld.v2.u32 {a, b}, [b+4];",
            "ld.v4.u32 {a, b, a, b}, [b];",
            "setp.lt.s32 a|b, 1, 2;",
        ]
        assert all(each.same_as(parse_instruction(str(each))) for each in made)
        with pytest.raises(ValueError, match="no form of `add`"):
            Add(type="b32", d=a, a=b, b=1)
        with pytest.raises(ValueError, match="64 bits"):
            Add(type="s32", d=a, a=b, b=1 << 64)
