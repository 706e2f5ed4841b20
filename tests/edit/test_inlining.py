import random
from functools import partial, reduce

import pytest

from ptxkit import check, edit, lint, parse
from ptxkit.analysis import SourceLines
from ptxkit.instructions import Call
from tests.edit.interpreter import output_of
from tests.edit.oracle import assert_valid, machine_code, needs_ptxas
from tests.samples import HEADER, sample
from tools import cuda

INCREMENT = """
.func (.param .b32 y) f(.param .b32 x)
{
	.reg .b32 r;
	ld.param.b32 r, [x];
	add.s32 r, r, 1;
	st.param.b32 [y], r;
	ret;
}
"""
CARRYING = ".func (.reg .b32 y) f(.reg .b32 x) { add.cc.u32 y, x, x; addc.u32 y, y, 0; }"
CALL = ".param .b32 p, q; st.param.b32 [p], 5; call (q), f, (p); ld.param.b32 r, [q];"


def program(functions, body, after=""):
    """The kernel stores `r` when it ends."""
    return parse(
        f"{HEADER}{functions}\n.entry k(.param .u64 out)\n{{\n"
        "\t.reg .b64 a;\n\t.reg .b32 r, s;\n\t.reg .pred c;\n\tld.param.u64 a, [out];\n"
        f"\t{body}\n\tst.global.b32 [a], r;\n}}\n{after}",
        file="test.ptx",
    )


def callees(module, within="k"):
    (function,) = (each for each in module.functions if each.name == within and each.body)
    return [str(each.func) for each in function.instructions() if isinstance(each, Call)]


def assert_compiles(module):
    assert parse(str(module)).same_as(module)
    assert [each for each in check(module) if each.severity == "error"] == []
    if cuda.program("ptxas"):  # with `-c`, it takes no function with several results
        flags = ["-c"] if ".extern" in str(module) else []
        made, messages = cuda.ptxas(str(module), "-arch=sm_90", "-lineinfo", *flags)
        assert made is not None, messages


def test_the_text_of_a_copy():
    call = "{\n\t.param .b32 p;\n\tst.param.b32 [p], s; // why\n\t@c call.uni (r), f, (p);\n\t}"
    before = program(INCREMENT, call)
    assert str(edit.inline(before, "f")) == str(before).replace(
        call,
        """{
	.reg .b32 %inl1v0;
	mov.b32 %inl1v0, s; // why
	{ // f, inlined
		.reg .b32 %inl1v1;
		@!c bra.uni $inl1skip;
		.reg .b32 inl1_r;
		mov.b32 inl1_r, %inl1v0;
		add.s32 inl1_r, inl1_r, 1;
		mov.b32 %inl1v1, inl1_r;
		mov.b32 r, %inl1v1;
	$inl1skip:
	}
	}""",
    )


# Each has the functions, the kernel's code, and the value that `r` must have.
CASES = {
    "variables": (INCREMENT, CALL, 6),
    "a register and a constant": (INCREMENT, "call (r), f, (5); call (r), f, (r);", 7),
    "a dropped result": (INCREMENT, "mov.b32 r, 3; call (_), f, (r);", 3),
    "guards": (
        INCREMENT,
        "mov.b32 r, 1; setp.ne.b32 c, r, 1; @c call (r), f, (10); @!c call (r), f, (r);",
        2,
    ),
    "a range of variables": (
        INCREMENT,
        ".param .b32 p<3>; st.param.b32 [p1], 5; call (p2), f, (p1); ld.param.b32 r, [p2];",
        6,
    ),
    "a parameter that is written": (
        ".func (.reg .b32 y) f(.reg .b32 x) { add.s32 x, x, 1; add.s32 y, x, x; }",
        "mov.b32 s, 2; call (r), f, (s); add.s32 r, r, s;",
        8,
    ),
    "the caller's carry": (
        CARRYING,
        "add.cc.u32 r, -1, 1; call (s), f, (1); addc.cc.u32 r, s, 10;"
        "call (s), f, (0x80000000); addc.u32 r, r, s;",
        14,
    ),
    "one variable as argument and result": (
        ".func (.param .b32 y) f(.param .b32 x) { .reg .b32 t; st.param.b32 [y], 9;"
        "ld.param.b32 t, [x]; add.s32 t, t, t; st.param.b32 [y], t; }",
        ".param .b32 p; st.param.b32 [p], 2; call (p), f, (p); ld.param.b32 r, [p];",
        4,
    ),
    "variables that other calls use too": (
        INCREMENT + INCREMENT.replace(" f(", " g(").replace("r, 1", "r, 10"),
        ".param .b32 p, q; st.param.b32 [p], 5; call (q), g, (p); call (p), f, (q);"
        "setp.ne.b32 c, 1, 1; @c call (p), g, (p); @!c call (q), g, (p); ld.param.b32 r, [q];",
        26,
    ),
    "several results": (
        ".func (.reg .b32 u, .reg .pred v) f(.reg .b32 x, .reg .pred z)"
        "{ @z add.s32 u, x, 2; setp.ne.b32 v, x, 0; }",
        "call (r, c), f, (4, 1); @c add.s32 r, r, 100;",
        106,
    ),
    "vectors": (
        ".func (.reg .v2 .b32 y) f(.reg .v2 .b32 x) { mov.v2.b32 y, {x.y, x.x}; }",
        ".reg .v2 .b32 v; .reg .b64 w; mov.v2.b32 v, {1, 2}; call (w), f, (v);"
        "call (v), f, (w); call (v), f, (v); mov.b32 r, v.x;",
        2,
    ),
    "a variable for a register": (
        ".func (.reg .b32 y) f(.reg .b32 x) { add.s32 y, x, 1; }",
        CALL,
        6,
    ),
    "a float constant": (INCREMENT, "call (r), f, (0f3F800000);", 0x3F800001),
    "a double's low bits": (INCREMENT, "call (r), f, (0.1);", 0x9999999B),
    "a double that is rounded": (
        ".func (.reg .b32 y) f(.reg .f32 x) { mov.b32 y, x; }",
        "call (r), f, (0.1);",
        0x3DCCCCCD,
    ),
    "a float register that is wider": (
        ".func (.reg .b32 y) f(.param .b32 x) { .reg .f32 t; ld.param.b8 t, [x+1]; mov.b32 y, t; }",
        ".reg .f64 d; mov.b64 d, 0x1234; .param .b32 p; st.param.b32 [p], d; call (r), f, (p);",
        0x12,
    ),
    "several returns": (
        ".func (.reg .b32 y) f(.reg .b32 x) { .reg .pred c; mov.b32 y, 1; setp.ne.b32 c, x, 0;"
        "@!c ret; { mov.b32 y, 20; setp.ne.b32 c, x, 1; @c bra on; ret.uni; }"
        "on: mov.b32 y, 300; }",
        "call (r), f, (0); call (s), f, (1); add.s32 r, r, s; call (s), f, (2); add.s32 r, r, s;",
        321,
    ),
    "a branch table, and the caller's labels": (
        ".func (.reg .b32 y) f(.reg .b32 x) { t: .branchtargets L0, L1; brx.idx x, t;"
        "L0: mov.b32 y, 1; ret; L1: mov.b32 y, 20; ret; }",
        "L0: call (r), f, (0); bra L1; L1: call (s), f, (1); add.s32 r, r, s;",
        21,
    ),
    "the address of a parameter": (
        ".func (.reg .b32 y) f(.param .b8 x[8]) { .reg .b64 p; .reg .b32 t; mov.u64 p, x;"
        "ld.param.b32 t, [p+4]; st.local.b32 [p], t; ld.param.b32 y, [x]; }",
        ".param .b8 p[8]; st.param.v2.b32 [p], {1, 20}; call (r), f, (p);",
        20,
    ),
    "a parameter that is written through its address": (
        ".func (.reg .b32 y) f(.param .b32 x) { .reg .b64 p; mov.u64 p, x; ld.local.b32 y, [p];"
        "st.local.b32 [p], 0; }",
        ".param .b32 p; st.param.b32 [p], 7; call (r), f, (p); call (r), f, (p);",
        7,
    ),
    "the address of a result": (
        ".func (.param .b32 y) f() { .reg .b64 p; mov.u64 p, y; st.local.b32 [p], 8; }",
        "call (r), f;",
        8,
    ),
    "an array of no size": (
        ".func (.reg .b32 y) f(.reg .b32 n, .param .align 4 .b8 x[]) { .reg .b64 p; .reg .pred c;"
        "mov.b32 y, 1; mov.u64 p, x; setp.ne.b32 c, n, 0; @c ld.param.b32 y, [p+4]; }",
        ".param .align 4 .b8 p[8]; st.param.b32 [p+4], 20; call (r), f, (2, p); call (s), f, (0);"
        "add.s32 r, r, s;",
        21,
    ),
    "elements": (
        ".func (.reg .b32 y) f(.param .b32 x[2]) { ld.param.b32 y, x[1]; }",
        ".param .b32 p[2]; st.param.b32 p[0], 1; st.param.b32 p[1], 2; call (r), f, (p);",
        2,
    ),
    "a packed structure": (
        ".func (.reg .b32 y) f(.param .b8 x[7]) { ld.param.s16 y, [x+3]; }",
        ".param .b8 p[7]; st.param.b32 [p+1], 0x44332211; call (r), f, (p);",
        0x4433,
    ),
    "128 bits": (
        ".func (.param .b128 y) f(.param .b128 x) { .reg .b128 t; ld.param.s32 t, [x+8];"
        "st.param.b128 [y], t; }",
        ".reg .b128 w; .reg .b64 h; mov.b64 h, -2; mov.b128 w, {a, h}; call (w), f, (w);"
        "mov.b128 {_, h}, w; cvt.u32.u64 r, h;",
        0xFFFFFFFF,
    ),
    "a shared variable is one object": (
        ".global .b32 n;\n.func (.reg .b32 y) f(.reg .b32 x) { .shared .b32 n;"
        "ld.shared.b32 y, [n]; st.shared.b32 [n], x; }"
        ".func (.reg .b32 y) g() { call (y), f, (30); }",
        "call (_), f, (4); call (s), g; call (r), f, (0); add.s32 r, r, s;",
        34,
    ),
    "names that the caller hides": (
        ".global .b32 s, t1, done;\n.func (.reg .b32 y) f(.reg .b32 r) { st.global.b32 [s], r;"
        "st.global.b32 [t1], r; st.global.b32 [done], r; ld.global.b32 y, [s]; }",
        ".reg .b32 t<2>; done: mov.b32 s, 3; call (t1), f, (s); add.s32 r, t1, s;",
        6,
    ),
    "names like the inliner's": (
        INCREMENT,
        ".reg .b32 inl1_r, %inl1v<9>; mov.b32 inl1_r, 2; call (%inl1v1), f, (inl1_r);"
        "add.s32 r, inl1_r, %inl1v1;",
        5,
    ),
    "a name that is the module's in one block only": (
        ".global .b32 t;\n.func (.reg .b32 y) f() { { .reg .b32 t; mov.b32 t, 2; mov.b32 y, t; }"
        "st.global.b32 [t], y; }",
        "call (r), f;",
        2,
    ),
}


@pytest.mark.parametrize(("functions", "body", "value"), CASES.values(), ids=CASES)
def test_values_survive(functions, body, value):
    module = program(functions, body)
    flat = edit.inline(module, "f", within="k")
    assert "f" not in callees(flat)
    assert output_of(flat) == output_of(module) == dict(enumerate(value.to_bytes(4, "little")))
    assert_compiles(flat)


def accesses(chance, verb, variable, size, is_packed):
    """Random loads or stores of any width, with `%hN`, `%wN` and `%dN` of 16, 32 and 64 bits."""
    lines = []
    for _ in range(chance.randint(1, 5)):
        width = chance.choice([each for each in (1, 2, 4, 8) if each <= size])
        length = chance.choice([each for each in (1, 1, 2, 4) if each * width <= min(size, 16)])
        offset = chance.randrange(0, size - width * length + 1, 1 if is_packed else width * length)
        stem = chance.choice(["%h", "%w", "%d"][max(width.bit_length() - 2, 0) :])
        values = ", ".join(f"{stem}{each}" for each in chance.sample(range(4), length))
        values = f"{{{values}}}" if length > 1 else values
        mnemonic = f"{verb}.param{f'.v{length}' * (length > 1)}.{chance.choice('bus')}{8 * width}"
        place = f"[{variable}+{offset}]"
        lines.append(
            f"{mnemonic} {place}, {values};" if verb == "st" else f"{mnemonic} {values}, {place};"
        )
    return "\n".join(lines)


def random_program(chance):
    registers = [(f"{s}{n}", w) for s, w in (("%d", 64), ("%w", 32), ("%h", 16)) for n in range(4)]

    def start():
        values = (f"mov.b{w} {name}, {chance.getrandbits(w)};" for name, w in registers)
        return "\n".join([".reg .b16 %h<4>; .reg .b32 %w<4>; .reg .b64 %d<4>;", *values])

    size = chance.choice([4, 8, 16, 32])
    x, y, p, q = (f".param .align 16 .b8 {name}[{size}]" for name in "xypq")
    address = chance.choice(["", "", "", ".reg .b64 at; mov.u64 at, x;"])
    some = partial(accesses, chance, size=size, is_packed=not address and chance.random() < 0.5)
    function = f".func ({y}) f({x}) {{ {start()} {address} {some('ld', 'x')} {some('st', 'y')} }}"
    call = f"{p}; {q}; {some('st', 'p')} call (q), f, (p);"
    stores = (f"st.global.b{w} [a+{8 * at}], {name};" for at, (name, w) in enumerate(registers, 1))
    return program(function, "\n".join([start(), call, some("ld", "q"), *stores]))


def test_loads_may_cut_across_stores():
    chance = random.Random(0)
    for _ in range(40):
        module = random_program(chance)
        flat = edit.inline(module, "f")
        assert output_of(flat) == output_of(module), str(module)
        assert check(flat) == []


@needs_ptxas
def test_ptxas_folds_the_pieces_to_the_right_value():
    module = program(
        ".func (.param .b32 y) f(.param .align 8 .b8 x[8]) { .reg .b32 t; .reg .b16 h;"
        "ld.param.s8 h, [x+3]; ld.param.u32 t, [x+4]; "
        "st.param.b32 [y], t; st.param.b16 [y+2], h; }",
        ".param .align 8 .b8 p[8]; st.param.b32 [p], 0x80000000; st.param.v2.b8 [p+4], {1, -2};"
        "call (r), f, (p);",
    )
    expected = program("", "mov.b32 r, 0xFF80FE01;")
    assert machine_code(edit.inline(module, "f"))[".text.k"] == machine_code(expected)[".text.k"]


@needs_ptxas
def test_ptxas_sees_that_a_copy_keeps_the_callers_carry():
    body = "ld.global.b32 r, [a]; add.cc.u32 r, r, 1; %s addc.u32 r, 10, 0;"
    flat = edit.inline(program(CARRYING, body % "call (s), f, (1);"), "f")
    assert machine_code(flat)[".text.k"] == machine_code(program("", body % ""))[".text.k"]


def test_a_carry_that_nothing_reads_is_not_saved():
    module = program(CARRYING, "add.cc.u32 r, 1, 1; addc.u32 r, r, 0; call (r), f, (r);")
    assert str(edit.inline(module, "f").kernels[0]).count("addc") == 2


def test_the_function_and_other_callers_stay_as_they_were():
    module = program(INCREMENT + ".func g() { call (_), f, (1); }", CALL)
    flat = edit.inline(module, module.functions[0], within=module.kernels[0])
    assert flat.functions[:2] == module.functions[:2]
    assert (callees(flat), callees(edit.inline(flat, "f"), "g")) == ([], [])
    assert edit.inline(flat, "f", within="k") is flat


@pytest.mark.parametrize("order", ["fg", "gf"])
def test_nested_calls_in_either_order(order):
    twice = f".func (.reg .b32 y) g() {{ .reg .b32 r; {CALL} call (y), f, (r); }}"
    module = program(INCREMENT + twice, "call (r), g; call (s), g; add.s32 r, r, s;")
    flat = reduce(edit.inline, order, module)
    assert (callees(flat), output_of(flat)[0]) == ([], 14)
    assert_compiles(flat)


def test_a_call_through_an_alias_is_direct_and_one_through_a_pointer_is_not():
    alias = ".func (.param .b32 y) g(.param .b32 x);\n.alias g, f;"
    pointer = ".reg .b64 t; mov.u64 t, f; only: .calltargets f; call (r), t, (r), only;"
    module = program(INCREMENT + alias, f"call (r), g, (1); {pointer}")
    assert callees(edit.inline(module, "f")) == callees(edit.inline(module, "g")) == ["t"]


def test_what_the_body_names_is_declared_before_an_earlier_caller():
    later = """
        .global .b32 unused, cell;
        .global .u64 pointer = generic(cell);
        .func g() { ret; }
        .func f() { .extern .func h(); .reg .b64 t; ld.global.u64 t, [pointer]; call g; call h; }
    """
    flat = edit.inline(program(".func f();", "call f;", later), "f")
    assert [each.name for each in flat.variables] == ["cell", "pointer", "unused"]
    assert callees(flat) == ["g", "h"]
    assert_compiles(flat)


def test_copies_share_local_variables_and_free_what_they_allocate():
    function = """.func f(.reg .b64 n) { .local .b32 t[16]; .reg .b64 p; .reg .pred c;
        st.local.b32 [t], 1; alloca.u64 p, n; setp.ne.b64 c, n, 0; @c ret; st.local.b8 [p], 1; }"""
    flat = edit.inline(program(function, "again: call f, (a); call f, (8); @c bra again;"), "f")
    opcodes = [
        e.opcode
        for e in flat.kernels[0].instructions()
        if "alloca" in e.opcode or "stack" in e.opcode
    ]
    assert opcodes == ["stacksave", "alloca", "stackrestore"] * 2
    assert str(flat.kernels[0]).count(".local .b32") == 1
    assert "$inl1return: stackrestore" in " ".join(str(flat).split())
    assert_compiles(flat)


def test_a_function_that_never_returns():
    assert_compiles(edit.inline(program(".func f() .noreturn { trap; }", "@c call f;"), "f"))


def test_a_kernels_parameter_is_still_read_through_its_address():
    function = ".func (.reg .b32 y) f(.reg .b64 p) { ld.param::entry.b32 y, [p]; }"
    flat = edit.inline(program(function, ".reg .b64 t; mov.u64 t, out; call (r), f, (t);"), "f")
    assert "ld.param::entry.b32 inl1_y, [inl1_p];" in str(flat)


def test_the_lints_find_nothing_in_the_moves():
    module = parse(sample("calls"))
    flat = edit.inline(module, "_Z5drift8Particlef")
    assert {each.code for each in lint(flat)} <= {each.code for each in lint(module)}


def lines_of(module, opcode):
    lines = SourceLines(module)
    (inst,) = (each for each in module.kernels[0].instructions() if each.opcode == opcode)
    return [(each.line, each.function) for each in lines[inst]]


def test_source_lines_say_where_code_was_inlined():
    functions = """.file 1 "a.cu"
        .func (.reg .b32 y) f() { .loc 1 10 1 xor.b32 y, 1, 2; }
        .func (.reg .b32 y) g() { .loc 1 20 1 call (y), f; shr.b32 y, y, 1; }"""
    module = program(functions, ".loc 1 30 1 call (r), g;")
    for order in ("fg", "gf"):
        flat = reduce(edit.inline, order, module)
        assert lines_of(flat, "xor") == [(10, "f"), (20, "g"), (30, None)]
        assert lines_of(flat, "shr") == [(20, "g"), (30, None)]
        assert lines_of(flat, "st") == [(30, None)]
        assert_compiles(flat)
    old = edit.inline(edit.set_header(module, version="6.5", target="sm_75"), "g")
    assert (lines_of(old, "shr"), lines_of(old, "st")) == ([(20, None)], [(30, None)])
    assert lines_of(edit.inline(program(functions, "call (r), g;"), "g"), "st") == [(0, None)]


def test_a_debug_build_keeps_its_dwarf():
    flat = edit.inline(parse(sample("debug")), "_Z5clampii")
    assert ".debug_info" in str(flat)
    assert not cuda.program("ptxas") or cuda.cubin(str(flat))


def test_line_ends_stay_as_they_are():
    text = str(program(INCREMENT, f"{CALL} @c call (r), f, (r);"))
    flat = edit.inline(parse(text.replace("\n", "\r\n")), "f")
    assert str(flat) == str(edit.inline(parse(text), "f")).replace("\n", "\r\n")
    assert_valid(flat)


BYTES = ".param .align 4 .b8 p[8]; call f, (p);"
OF_BYTES = ".func f(.param .align 4 .b8 x[8]) { .reg .b32 t; .reg .b64 w; %s }"


@pytest.mark.parametrize(
    ("functions", "body", "cause"),
    [
        (".func f() { call f; }", "", "it is recursive: it calls itself$"),
        (".func f(); .func g() { call f; } .func f() { call g; }", "", "itself through `g`"),
        (".extern .func f();", "call f;", "the module does not define it"),
        (".entry f() { ret; }", "", "it is a kernel"),
        (INCREMENT, "call (r), f, (1, 2);", "the call has 2 arguments, not 1"),
        (INCREMENT, "call (r), f, (a);", "`a` does not fit"),
        (".func f(.reg .f16 x) { ret; }", "call f, (1.0);", "`1.0` does not fit"),
        (".func f(.reg .pred x) {}", ".param .b8 p; call f, (p);", "`p` does not fit"),
        (INCREMENT, CALL.replace("5", "c"), "has no register that can hold"),
        (INCREMENT, "call (r), f, (1 / 0);", "division by zero"),
        (INCREMENT, "call (1), f, (r);", "`1` does not fit"),
        (INCREMENT, "call (r), f, (out);", "own parameter `out`"),
        (INCREMENT, f"{CALL} mov.u64 a, p;", "needs `p` to stay in `.param`"),
        (OF_BYTES % "st.param.b8 [x+1], t;", BYTES, "writes a parameter"),
        (OF_BYTES % "ld.param.b32 t, [x+-4];", BYTES, "before the parameter's start"),
        (OF_BYTES % "ld.param.b8 t, x[t];", BYTES, "has a register for an index"),
        (OF_BYTES % "cvta.param.u64 w, x;", BYTES, "needs `x` to stay in `.param`"),
        (".func f() { L: .global .u64 t[1] = {L}; }", "call f;", "value of `t` names its `L`"),
        (".func f() {{{ ret; }}}", "{" * 125 + "call f;" + "}" * 125, "more than 128 deep"),
    ],
)
def test_refusals_name_the_place_and_the_cause(functions, body, cause):
    with pytest.raises(ValueError, match=rf"^test.ptx:\d+:\d+: `f` cannot be inlined: .*{cause}"):
        edit.inline(program(functions, body), "f")


def test_blocks_may_nest_as_deep_as_the_parser_reads():
    flat = edit.inline(program(".func f() {{ exit; }}", "{" * 125 + "call f;" + "}" * 125), "f")
    assert parse(str(flat)).same_as(flat)
