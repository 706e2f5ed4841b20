import pytest

from ptxkit import edit, parse
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas
from tests.samples import HEADER

CALLS = f"""{HEADER}
.global .u64 total;
.func (.param .b32 r) f(.param .b32 x);
.func (.param .b32 r) twin(.param .b32 x);
.entry k(.param .u64 log) {{
    .reg .b32 a;
    .reg .b64 p;
    {{
    .param .b32 in;
    .param .b32 out;
    st.param.b32 [in], 1;
    call.uni (out), f, (in);
    ld.param.b32 a, [out];
    }}
    call (a), twin, (a);
    st.global.b32 [total], a;
}}
.func (.param .b32 r) f(.param .b32 x) {{ st.param.b32 [r], 7; }}
.alias twin, f;
"""


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        (5, "call.uni (out), f, (in, 5);"),
        ("p", "call.uni (out), f, (in, p);"),
        ("log", "ld.param.u64 %tmp0, [log];\n    call.uni (out), f, (in, %tmp0);"),
        ("total", "mov.u64 %tmp0, total;\n    call.uni (out), f, (in, %tmp0);"),
        ("%clock64", "mov.u64 %tmp1, %clock64;\n    call (a), twin, (a, %tmp1);"),
    ],
)
def test_prototypes_aliases_and_calls_follow(argument, expected):
    module = edit.add_parameter(parse(CALLS), "f", ".param .u64 more", argument=argument)
    assert expected in str(module)
    assert str(module).count("(.param .b32 x, .param .u64 more)") == 3
    assert_valid(module)


@needs_ptxas
def test_the_argument_is_what_the_function_gets():
    def program(parameters, value, arguments):
        body = f".reg .b32 v; {value}; st.global.b32 [g], v;"
        call = f".visible .entry k(.param .b32 n) {{ .reg .b32 v; {arguments}; }}"
        return parse(f"{HEADER}.global .b32 g; .func f({parameters}) {{ {body} }} {call}")

    load = "ld.param.b32 v, [x]"
    by_hand = program(".param .b32 x", load, "ld.param.b32 v, [n]; call f, (v)")
    edited = edit.add_parameter(program("", load, "call f"), "f", ".param .b32 x", argument="n")
    assert machine_code(edited) == machine_code(by_hand)


def passing(own, formal, argument):
    module = parse(f"{HEADER}.func f() {{}}\n.entry k({own}) {{ call f; }}", file="test.ptx")
    return edit.add_parameter(module, "f", formal, argument=argument)


@pytest.mark.parametrize(
    ("own", "formal", "argument", "expected"),
    [
        ("", ".param .b32 x", 0.5, "mov.f32 %tmp0, 0.5; call f, (%tmp0);"),
        ("", ".reg .f32 x", 0.5, "call f, (0.5);"),
        (".param .f16 n", ".param .f16 x", "n", "ld.param.b16 %tmp0, [n];"),
        (".param .f32 n", ".param .b32 x", "n", "ld.param.b32 %tmp0, [n];"),
    ],
)
def test_a_float_keeps_its_value(own, formal, argument, expected):
    module = passing(own, formal, argument)
    assert expected in str(module)
    assert_valid(module)


@pytest.mark.parametrize("own", [".u32 n", ".f64 n", ".b64 n[2]"])
def test_a_parameter_is_not_loaded_as_another_type(own):
    with pytest.raises(ValueError, match=r"^test.ptx:5:\d+: .* does not fit `.param .u64 x`"):
        passing(f".param {own}", ".param .u64 x", "n")


def test_a_fault_in_new_code_is_placed_by_its_function():
    with pytest.raises(ValueError, match=r"^in `k`: the parameter cannot be added: .*`mov.u32`"):
        passing("", ".param .u32 x", 0.5)


def test_a_callback_chooses_the_argument_at_each_call():
    def start_time(call, site):
        start = site.register("u32")
        site.prepend(f"mov.u32 {start}, %clock;")
        return start if site.function.name == "k" else "since"

    text = f"{HEADER}.func (.reg .b32 f) g {{ call (f), g; }}\n.entry k() {{ call (_), g; }}"
    module = edit.add_parameter(parse(text), "g", ".reg .u32 since", argument=start_time)
    assert "(.reg .b32 f) g(.reg .u32 since) {" in str(module)
    assert "call (f), g, (since);" in str(module) and "call (_), g, (%tmp0);" in str(module)
    assert_valid(module)


def test_a_prototype_in_a_body_follows():
    module = parse(".entry k() { .extern .func f(); call f; }\n.extern .func f();")
    assert str(edit.add_parameter(module, "f", ".param .b32 x", argument=1)) == (
        ".entry k() { .extern .func f(.param .b32 x); call f, (1); }\n"
        ".extern .func f(.param .b32 x);"
    )


@pytest.mark.parametrize(
    ("more", "function", "argument", "message"),
    [
        ("", "f", None, "its calls need an `argument`"),
        ("", "k", 1, "its launch gives the argument"),
        ("", "f", "a", "argument 2 of `f` is `.u64`, and `a` is `.b32`"),
        ("", "f", "missing", "`missing` is not declared"),
        (".global .u64 table[] = {f};", "f", 1, "the address of `f` is taken"),
        (".func g() { .reg .b64 p; mov.u64 p, twin; }", "f", 1, "the address of `f` is taken"),
    ],
)
def test_what_would_break_a_call_is_refused(more, function, argument, message):
    with pytest.raises(ValueError, match=message):
        edit.add_parameter(parse(CALLS + more), function, ".param .u64 more", argument=argument)
