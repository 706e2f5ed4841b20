import pytest

from ptxkit import Address, edit, parse
from ptxkit.builder import BuildError, ModuleBuilder
from tests.builder.helpers import code_of, new_kernel
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas


def test_a_call_passes_its_parameters_as_compilers_do():
    module, k = new_kernel()
    module.add(".extern .func (.param .b32 r) f(.param .b64 a, .param .b32 b);")
    with k.guard(k.register("pred", "p")):
        (result,) = k.call("f", k.register("u64", "a"), 1.5)
    assert code_of(module) == (
        "@!%p bra $L0; { .param .b64 $passed0; .param .b32 $passed1; .param .b32 $passed2; "
        "st.param.b64 [$passed0], %a; st.param.f32 [$passed1], 1.5; "
        f"call ($passed2), f, ($passed0, $passed1); ld.param.b32 {result}, [$passed2]; }} $L0: ret;"
    )


@needs_ptxas
def test_values_arrive_where_they_were_sent():
    """Once the call is inlined, the machine code is that of the kernel without it."""

    def built(with_call):
        module, k = new_kernel()
        out, a, b = k.pointer(), k.parameter("u32"), k.parameter("f64")
        if with_call:
            f = module.function("swap", returns=("f64", "u32"))
            pair = f.parameter("b8", length=16, align=8)
            first = f.compute("ld.param.u32", Address(pair))
            f.return_(f.compute("ld.param.f64", Address(pair, 8)), first)
            b, a = k.call(f, [a, b])
        k.emit("st.global.u32", Address(out), a)
        k.emit("st.global.f64", Address(out, 8), b)
        return module.build()

    plain, called = built(False), built(True)
    assert_valid(called)
    flat = edit.remove_unused(edit.inline(called, "swap"))
    assert machine_code(flat) == machine_code(plain)


def test_a_float_keeps_its_value_in_a_register_of_plain_bits():
    module, k = new_kernel()
    module.add(".func f(.reg .b32 a, .reg .f32 b) {}")
    k.call("f", 0.5, 1.5)
    assert code_of(module) == "mov.f32 %b32_0, 0.5; call f, (%b32_0, 1.5); ret;"


def test_a_byte_in_a_wider_register_is_still_a_byte_in_a_structure():
    module, k = new_kernel()
    source, sink = module.function("source", returns=("u8", "u32")), module.function("sink")
    source.return_(1, 2)
    sink.parameter("b8", length=8, align=4)
    first, last = k.call(source)
    k.call(sink, [first, k.parameter("s8"), k.compute("ld.global.b8", Address(k.pointer())), last])
    stores = [each for each in module.build().kernels[0].instructions() if each.opcode == "st"]
    assert [(e.type, e.a.offset) for e in stores] == [("u8", 0), ("s8", 1), ("b8", 2), ("u32", 4)]
    assert_valid(module.build())


def test_functions_may_call_each_other():
    module = ModuleBuilder(version="8.0", target="sm_80")
    ping, pong = module.function("ping"), module.function("pong", linkage="visible")
    a, b = ping.parameter("b8"), pong.parameter("f16")
    ping.call(pong, ping.register("f16"))
    ping.call(ping, a)
    pong.call("ping", 1)
    module.variable("global", "u64", 1, initial=[pong.name])
    assert b and [(each.name, bool(each.body)) for each in module.build().functions] == [
        ("pong", False),
        ("ping", True),
        ("pong", True),
    ]
    assert_valid(module.build())
    with pytest.raises(ValueError, match="ask for its parameters first"):
        ping.parameter("u32")


def test_a_function_of_another_module_is_declared():
    text = ".visible .func (.param .align 4 .b8 r[8]) f(.reg .b32 a) .local_maxnreg 32 { ret; }"
    module, k = new_kernel()
    for _ in range(2):
        results = k.call(parse(text).functions[0], 1)
    assert [each.name for each in results] == ["%b32_2", "%b32_3"]
    assert "call ($passed0), f, (1); ld.param.b32 %b32_0, [$passed0]; ld." in code_of(module)
    assert module.build().functions[0].linkage == "extern"


def test_a_call_through_a_pointer_is_text():
    module, k = new_kernel()
    k.emit("signature: .callprototype _ (.param .b32 _);")
    k.emit(f"call {k.parameter('u64')}, (1), signature")
    assert_valid(module.build())
    with pytest.raises(BuildError, match="call-count"):
        k.emit("call %u64_0, (1, 2), signature")


@pytest.mark.parametrize(
    ("callee", "arguments", "message"),
    [
        ("f", [], "`f` takes 1 argument, and the call has 0"),
        ("f", [1, 2], "`f` takes 1 argument, and the call has 2"),
        ("f", ["%wide"], "argument 1 of `f` is `.u32`, and `%wide` is `.u64`"),
        ("f", [0.5], "cannot take a float"),
        ("g", [["%wide", "%wide"]], "cannot hold these values, which take 16 bytes"),
        ("g", [[1]], "must be a register"),
        ("g", ["%wide"], "argument 1 of `g`"),
        ("k", [], "kernel"),
        ("h", [], "no function `h`"),
    ],
)
def test_a_call_that_does_not_fit_is_refused(callee, arguments, message):
    module, k = new_kernel()
    module.add(".extern .func f(.param .u32 a); .extern .func g(.param .align 8 .b8 a[8]);")
    k.register("u64", "wide")
    with pytest.raises(ValueError, match=message):
        k.call(callee, *arguments)
    assert code_of(module) == "ret;"


def test_a_result_that_does_not_fit_is_refused():
    f = new_kernel()[0].function("f", returns="u32")
    with pytest.raises(ValueError, match="returns 1 value, not 0"):
        f.return_()
    with pytest.raises(ValueError, match=r"returns `\.u32`, not `\.u64`"):
        f.return_(f.register("u64"))
    with pytest.raises(BuildError, match="operand-type"):
        f.return_(f.register("f32"))
