import math
import random

import pytest

from ptxkit import Address, Guard, Name, Negated, check, parse, parse_instruction
from ptxkit.builder import BuildError, ModuleBuilder
from ptxkit.instructions import Add, Ld
from tests.builder.helpers import code_of, new_kernel
from tests.edit.oracle import assert_valid


def test_a_small_module_whole():
    module = ModuleBuilder(version="8.0", target="sm_80")
    table = module.variable("const", "f32", 2, name="table", initial=[0.5, 2.0])
    k = module.kernel("scale", block=128)
    value = k.compute("ld.const.f32", Address(table, 4))
    k.emit("// the only store")
    k.emit("st.global.f32", Address(k.pointer("out")), value)
    assert (
        str(module.build())
        == """\
.version 8.0
.target sm_80
.address_size 64

.const .f32 table[2] = {0.5, 2.0};

.visible .entry scale(
    .param .u64 $out
)
.reqntid 128
{
    .reg .f32 %f32_<1>;
    .reg .u64 %out;

    ld.param.u64 %out, [$out];
    cvta.to.global.u64 %out, %out;
    ld.const.f32 %f32_0, [table+4];
    // the only store
    st.global.f32 [%out], %f32_0;
    ret;
}
"""
    )


def test_each_way_to_write_an_instruction_gives_the_same():
    module, k = new_kernel()
    a = k.register("s32", "a")
    for _ in range(2):  # the second time, each is known
        k.emit(Add(type="s32", d=a, a=a, b=-1))
        k.emit("add.s32", a, "%a", -1)
        k.emit(f"add.s32 {a}, {a}, -1;")
        k.emit(f"add.s32 {a}, {a}, -1")
        k.emit(f"\n  add.s32 \t{a},{a} , -1 ;\n  add.s32 {a}, {a}, -1;\n")
        k.emit(parse_instruction("add.s32 %a,%a,-1"))
    assert code_of(module) == "add.s32 %a, %a, -1; " * 14 + "ret;"
    inst = module.build().kernels[0].body[-2]
    assert (type(inst), inst.d, inst.b.value, inst.span, inst.b.span) == (Add, a, -1, None, None)


def test_lists_are_vectors_and_floats_keep_their_value():
    module, k = new_kernel()
    x, y, p = k.register("f32", "x"), k.register("f32", "y"), k.register("u64", "p")
    k.emit("ld.v2.f32", [x, y], Address(p))
    k.emit("st.v2.f32", f"[{p}+8]", (y, 1e-05))
    k.emit("mov.f32", x, -math.inf)
    assert code_of(module) == (
        "ld.v2.f32 {%x, %y}, [%p]; st.v2.f32 [%p+8], {%y, 1e-05}; "
        "mov.f32 %x, 0dFFF0000000000000; ret;"
    )


@pytest.mark.parametrize(
    ("mnemonic", "sources", "expected"),
    [
        ("mul.wide.s32", (2, 3), "s64"),
        ("setp.lt.f32", (2.0, 3.0), "pred"),
        ("popc.b64", (7,), "u32"),
        ("cvt.rn.bf16x2.f32", (1.0, 2.0), "b32"),
        ("ld.u8", ("[%p]",), "u16"),
        ("activemask.b32", (), "b32"),
    ],
)
def test_a_result_has_the_type_that_the_table_gives(mnemonic, sources, expected):
    module, k = new_kernel()
    k.register("u64", "p")
    assert k.compute(mnemonic, *sources) == Name(f"%{expected}_0")
    assert_valid(module.build())


@pytest.mark.parametrize(
    ("mnemonic", "sources", "message"),
    [
        ("st.u32", (1,), "address"),
        ("nanosleep.u32", (), "gives no result"),
        ("ld.v2.u32", ("[8]",), "gives a vector"),
        ("ad.s32", (1, 2), "did you mean `add`"),
    ],
)
def test_what_has_no_single_result_is_not_computed(mnemonic, sources, message):
    with pytest.raises(ValueError, match=message):
        new_kernel()[1].compute(mnemonic, *sources)


def test_an_error_is_checks_own_and_points_into_the_instruction():
    module, k = new_kernel()
    short, p = k.register("u16"), k.register("u64")
    k.emit(Ld(space="global", type="f32", d=k.register("f32"), a=Address(p)))
    before = str(module.build())
    with pytest.raises(BuildError) as raised:
        k.emit(Ld(space="global", type="f32", d=short, a=Address(p)))
    assert (
        str(raised.value)
        == """\
error[operand-type]: operand `d` of `ld.global.f32` must be `.f32`, but `%u16_0` is `.u16`
 --> <built>:1:15
  |
1 | ld.global.f32 %u16_0, [%u64_0];
  |               ^^^^^^
  = use a `.b32` or `.f32` register, or a wider one"""
    )
    assert str(module.build()) == before


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [
        ("mov.u32 %u32_0, 1", "mov.u32 %u32_1, 1", "undeclared-name"),
        ("mov.u32 %u32_0, 1", "mov.u32 %u32_0, 1.5", "operand-type"),
        ("mov.u32 %u32_0, 10", "mov.u32 %u32_0, 08", "bad-number"),
        ("mov.u32 %u32_0, %tid.x", "mov.u32 %u32_0, %clusterid.x", "needs-target"),
        ("bar.sync 15", "bar.sync 16", "operand-range"),
        ("add.u32 %u32_0, 1, 2", "add.u32 %u32_0, 1 2", "syntax"),
        ("add.u32 %u32_0, 1, 2", "add.u32 %u32_0, 1,, 2", "syntax"),
        ("ld.shared.u32 %u32_0, [$tile]", "ld.shared.u32 %u32_0, [$stack]", "address-space"),
        ("ret", "ret; fence.acq_rel.cluster;", "needs-target"),
        ("{ .reg .b32 t; mov.b32 t, 1; }", "mov.b32 t, 1", "undeclared-name"),
        (".reg .b32 t;", ".reg .b32 t;", "duplicate-name"),
    ],
)
def test_a_like_instruction_that_passed_hides_no_fault(right, wrong, code):
    module, k = new_kernel()
    k.register("u32")
    k.variable("shared", "u32", 4, name="tile")
    k.variable("local", "u32", 4, name="stack")
    k.emit(right)
    before = str(module.build())
    with pytest.raises(BuildError) as raised:
        k.emit(wrong)
    assert raised.value.diagnostics[0].code == code
    assert str(module.build()) == before


def test_source_lines_may_come_before_what_they_name():
    module, k = new_kernel()
    k.emit(".loc 1 10 3")
    k.emit(".loc 1 4 1, function_name $name, inlined_at 1 10 3")
    module.add('.file 1 "a.py"\n.section .debug_str { $name: .b8 102, 0 }')
    assert code_of(module).endswith("inlined_at 1 10 3 ret;")


def test_a_verdict_holds_only_for_its_target():
    new_kernel("sm_80")[1].emit("cp.async.wait_all")
    with pytest.raises(BuildError, match="sm_80"):
        new_kernel("sm_75")[1].emit("cp.async.wait_all")


def test_the_builder_takes_just_what_check_takes():
    declared = ".reg .u32 %u32_<2>; .reg .f32 %f32_<2>; .reg .u64 %u64_<1>; .reg .pred %pred_<1>;"
    operands = ["%u32_0", "%u32_1", "%u32_2", "%f32_1", "%u64_0", "!%pred_0", "7", "2.5", "%tid.x"]
    addresses = ["[%u64_0+4]", "[%u64_0+-4]", "[%f32_0]", "[%u64_1]", "%u64_0"]
    _, k = new_kernel()
    for type in ("u32", "u32", "f32", "f32", "u64", "pred"):
        k.register(type)
    pick, verdicts = random.Random(1).choice, set()
    for _ in range(80):
        type, (a, b) = pick(["u32", "b32", "f32"]), (pick(operands[:4]), pick(operands))
        text = pick([f"mov.{type} {a}, {b};", f"st.{type} {pick(addresses)}, {b};"])
        whole = f".version 8.0\n.target sm_80\n.address_size 64\n.entry k() {{ {declared} {text} }}"
        expected = [e.message for e in check(parse(whole, tolerant=True)) if e.severity == "error"]
        try:
            k.emit(text)
            found = []
        except BuildError as error:
            found = [each.message for each in error.diagnostics]
        assert found == expected, text
        verdicts.add(not found)
    assert verdicts == {True, False}


def test_guards_nest_and_join_an_instructions_own():
    module, k = new_kernel()
    p, q, a = k.register("pred", "p"), k.register("pred", "q"), k.register("u32", "a")
    with k.guard(Negated(p)):
        k.emit("mov.u32", a, 1)
        with k.guard(q):
            k.emit("mov.u32", a, 2)
        k.emit(Add(type="u32", d=a, a=a, b=3, guard=Guard(q, negated=True)))
        k.emit("{ .reg .b32 t; mov.b32 t, 4; }")
    k.emit("mov.u32", a, 5)
    assert_valid(module.build())
    assert " ".join(str(module.build()).split()).endswith(
        "@!%p mov.u32 %a, 1; and.pred %pred_0, !%p, %q; @%pred_0 mov.u32 %a, 2; "
        "and.pred %pred_1, !%p, !%q; @%pred_1 add.u32 %a, %a, 3; "
        "@%p bra $L0; { .reg .b32 t; mov.b32 t, 4; } $L0: mov.u32 %a, 5; ret; }"
    )
    with pytest.raises(BuildError, match="guard-type"), k.guard(a):
        pass


def test_names_never_collide():
    module, k = new_kernel()
    k.emit(".reg .f32 %f32_<4>, %x;")
    hints = ["x", "x", "tid", "unit price", "f32_1", "u32_0"]
    names = [k.register("f32", each) for each in hints] + [k.register("f32"), k.register("u32")]
    names += [k.label("x"), k.variable("local", "u32", name="x"), k.parameter("u32", "x")]
    assert len(set(names)) == len(names) and all(type(each) is Name for each in names)
    assert_valid(module.build())
    with pytest.raises(ValueError, match="builder's own names"):
        k.emit(f".reg .u32 {names[7].name[:-1]}9;")
    with pytest.raises(ValueError, match="has a `%x` of its own"):
        module.variable("global", "u32", name="%x")


@pytest.mark.parametrize(
    ("request_", "error", "message"),
    [
        (lambda m, k: k.register("bf16"), ValueError, "declare a `.b` type"),
        (lambda m, k: k.register("float"), ValueError, "cannot be 'float'"),
        (lambda m, k: k.variable("shared", "pred"), ValueError, "a predicate is a register"),
        (lambda m, k: k.parameter("b8", length=40000), BuildError, "parameters-too-large"),
        (lambda m, k: m.function("f", returns="u16"), BuildError, "cannot return a `.u16`"),
        (lambda m, k: k.emit(None), TypeError, "not None"),
        (lambda m, k: k.emit("nanosleep.u32", True), TypeError, "not True"),
        (lambda m, k: m.kernel("k"), ValueError, "already declares `k`"),
        (lambda m, k: m.kernel("j", block=0), ValueError, "at least 1"),
        (lambda m, k: m.variable("global", "u32", name="k"), BuildError, "duplicate-name"),
        (lambda m, k: m.variable("shared", "u32", initial=1), BuildError, "initial"),
        (lambda m, k: m.add(".version 8.1"), BuildError, "misplaced-directive"),
        (lambda m, k: ModuleBuilder(version="7.0", target="sm_90"), BuildError, "needs PTX 7.8"),
        (lambda m, k: ModuleBuilder(version="8.0", target="sm_81"), BuildError, "not a target"),
    ],
)
def test_a_bad_request_fails_at_once(request_, error, message):
    module, k = new_kernel()
    with pytest.raises(error, match=message):
        request_(module, k)
    assert code_of(module) == "ret;"


@pytest.mark.parametrize(
    ("make", "use"),
    [
        (lambda f: f.register("u32"), "mov.u32 {}, 1;"),
        (lambda f: f.parameter("u32", "count"), "mov.u32 {}, 1;"),
        (lambda f: f.variable("shared", "u32"), "st.shared.u32 [{}], 1;"),
        (lambda f: f.label(), "bra {};"),
    ],
)
def test_a_value_of_another_function_is_refused(make, use):
    module = ModuleBuilder(version="8.0", target="sm_80")
    values = {f: make(f) for f in map(module.kernel, "abc")}
    for user, value in values.items():
        user.emit(use.format(value))
        for foreign in {*map(str, values.values())} - {str(value)}:
            with pytest.raises(BuildError, match="not declared"):
                user.emit(use.format(foreign))
    assert len({*map(str, values.values())}) == 3
