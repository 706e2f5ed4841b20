import pytest

from ptxkit import Negated
from ptxkit.builder import BuildError
from tests.builder.helpers import code_of, new_kernel


def test_if_and_else():
    module, k = new_kernel()
    p, q = k.register("pred", "p"), k.register("pred", "q")
    with k.if_(p):
        k.emit("pmevent 1")
        with k.if_(Negated(q)):
            k.emit("pmevent 2")
    with k.else_():
        k.emit("pmevent 3")
    assert code_of(module) == (
        "@!%p bra $L0; pmevent 1; @%q bra $L1; pmevent 2; $L1: bra $L2; $L0: pmevent 3; $L2: ret;"
    )


def test_no_branch_follows_a_return():
    module, _ = new_kernel()
    f = module.function("f", returns="f32")
    with f.if_(f.register("pred", "p")):
        f.return_(1.0)
    with pytest.raises(ValueError, match="`f` has a result, and can end without a return_"):
        module.build()
    with f.else_():
        f.return_(2.0)
    assert code_of(module, "f") == (
        "@!%p bra $L0; st.param.f32 [func_retval0], 1.0; ret; "
        "$L0: st.param.f32 [func_retval0], 2.0; ret;"
    )


def test_break_and_continue_go_to_the_innermost_loop():
    module, k = new_kernel()
    p = k.register("pred", "p")
    with k.loop():
        with k.for_(8, 0, -2):
            k.continue_(p)
            with k.guard(Negated(p)):
                k.break_()
        k.continue_(p)
        k.break_()
    assert code_of(module) == (
        "$L0: mov.s32 %s32_0, 8; $L2: setp.le.s32 %pred_0, %s32_0, 0; @%pred_0 bra $L4; "
        "@%p bra $L3; @!%p bra $L4; $L3: add.s32 %s32_0, %s32_0, -2; bra $L2; "
        "$L4: @%p bra $L0; bra $L1; $L1: ret;"
    )


@pytest.mark.parametrize(("bound", "counter"), [("u64", "u64"), ("b32", "s32"), ("s16", "s16")])
def test_a_counter_has_the_type_of_its_bounds(bound, counter):
    module, k = new_kernel()
    with k.for_(0, k.parameter(bound)):
        pass
    assert f"setp.ge.{counter}" in code_of(module)


@pytest.mark.parametrize(
    ("bounds", "value"),
    [
        (("%n", -1, -1), -1),
        (("%n", 0, -2), -1),
        ((-2, "%n"), -2),
        ((0, 2**31), 2**31),
        ((0, 2**31 - 1, 2), 2**31),
    ],
)
def test_a_counter_that_would_wrap_round_is_refused(bounds, value):
    module, k = new_kernel()
    k.register("u32", "n")
    with pytest.raises(ValueError, match=f"counter cannot reach {value}:"), k.for_(*bounds):
        pass
    assert code_of(module) == "ret;"


@pytest.mark.parametrize("bounds", [("%n", 0, -1), (8, 0, -2), (1, 2**32 - 1, 2), (8, 0, "1 - 2")])
def test_a_counter_may_end_at_the_edge_of_its_type(bounds):
    module, k = new_kernel()
    k.register("u32", "n")
    with k.for_(*bounds, type="u32"):
        pass
    assert f"setp.{'ge' if bounds[1] else 'le'}.u32" in code_of(module)


def test_a_label_is_named_before_it_is_placed():
    module, k = new_kernel()
    first, second, _ = k.label("done"), k.label("done"), k.label()
    k.emit(f"cases: .branchtargets {first}, {second};")
    k.emit("brx.idx", k.register("u32"), "cases")
    k.place(first)
    with pytest.raises(ValueError, match=r"names the label `\$done_0`, and never places it"):
        module.build()
    k.emit(f"{second}: exit;")
    assert code_of(module).endswith("brx.idx %u32_0, cases; $done: $done_0: exit;")
    with pytest.raises(ValueError, match="already placed"):
        k.place(second)
    with pytest.raises(BuildError, match="duplicate-name"):
        k.emit(f"{first}:")


def test_misplaced_control_flow_is_refused():
    module, k = new_kernel()
    p = k.register("pred")
    with pytest.raises(ValueError, match="must stand in a loop"):
        k.break_()
    with k.if_(p):
        pass
    k.emit("pmevent 1")
    with pytest.raises(ValueError, match="right after an if_"), k.else_():
        pass
    with pytest.raises(ValueError, match="cannot stand in a guard"), k.guard(p), k.loop():
        pass
    with pytest.raises(ValueError, match="cannot be 0"), k.for_(0, 1, 0):
        pass
    with pytest.raises(BuildError), k.if_(p), k.for_(0, 4):
        k.emit("abs.u32 a, b")
    assert code_of(module).endswith("ret;")
