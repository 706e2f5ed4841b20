"""Reading C++: literals, macros, conditions and what surrounds a statement."""

import pytest

from ptxkit.inline import check_source
from tests.inline.helpers import counts, found, in_kernel, marked

BAD = 'asm volatile("addd.u32 %0, %0, 1;" : "+r"(a));'
WGMMA = 'asm volatile("wgmma.fence.sync.aligned;");'
CAUGHT = [("unknown-instruction", "addd")]


def guarded(condition, body=WGMMA, before=""):
    return in_kernel(f"#if {condition}\n{body}\n#endif", before)


@pytest.mark.parametrize(
    "text",
    [
        r'"mov.u32 %0, 0;\n\t" /* ; */ "addd.u32 %0, %0, 1;"',
        'R"x(\n  mov.u32 %0, 0; // )"\n  addd.u32 %0, %0, 1;\n)x"',
        '"mov.u32 %0, \\\n0;" \\\n"addd.u32 %0, %0, 1;"',
    ],
)
def test_the_caret_is_inside_the_literal(text):
    assert found(in_kernel(f'asm({text} : "=r"(a));')) == CAUGHT


@pytest.mark.parametrize(
    "body",
    [f"// {BAD}", f"// \\\n{BAD}", f"/* {BAD} */", f'auto s = R"({BAD})";', 'int g() asm("add");'],
)
def test_what_is_no_statement(body):
    assert counts(in_kernel(body)) == (0, [])


def test_quotes_in_numbers_and_characters_hide_nothing():
    assert found(in_kernel(f"a = 1'000 + '\"'; {BAD} b = 2'000;")) == CAUGHT


@pytest.mark.parametrize(
    ("macros", "use"),
    [
        ('#define OP "addd"', 'asm(OP ".u32 %0, %0, 1;" : "+r"(a));'),
        ('#define DO(op) asm(#op ".u32 %0, %0, 1;" : "+r"(a))', "DO(addd);"),
        ("#define ASM asm volatile", 'ASM("addd.u32 %0, %0, 1;" : "+r"(a));'),
        (
            "#define ASM(...) asm(__VA_ARGS__)",
            'ASM("addd.u32 %0, %1, 1;" : "=r"(a) : "r"(b), "r"(b));',
        ),
        ('#define OP_1 "addd"\n#define DO(n) asm(OP_##n ".u32 %0, %0, 1;" : "+r"(a))', "DO(1);"),
        (
            '#define EACH(f) f(add) f(addd)\n#define DO(op) asm(#op ".u32 %0, %0, 1;" : "+r"(a));',
            "EACH(DO)",
        ),
        (
            "#define S_(x) #x\n#define S(x) S_(x)\n#define OP addd",
            'asm(S(OP) ".u32 %0, %0, 1;" : "+r"(a));',
        ),
        ('#define OP "add"\n#undef OP\n#define OP "addd"', 'asm(OP ".u32 %0, %0, 1;" : "+r"(a));'),
        ('#define NEVER_USED(a) asm("addd.u32 %0, %0, 1;" : "+r"(a))', ""),
    ],
)
def test_macros_are_expanded(macros, use):
    assert found(in_kernel(use, macros)) == CAUGHT


def test_a_fault_in_a_macro_is_reported_once_with_a_use():
    text = in_kernel("DO(a); DO(b);", f"#define DO(a) {BAD}")
    (fault,), checked, _ = check_source(text)
    assert (checked, fault.span.line, fault.function) == (2, 1, "kernel")
    assert [marked(text, each.span) for each in fault.related] == ["DO(a)"]


@pytest.mark.parametrize(
    ("before", "body", "reason"),
    [
        ("", 'asm("ld." SCOPE ".u32 %0, [%1];" : "=r"(a) : "l"(p));', "`SCOPE` is not defined"),
        ("", 'asm("ld.u32 %0, [%1];" : "=r"(a) : POINTER(p));', "`POINTER` is not defined"),
        (
            "#define S_(x) #x\n#define S(x) S_(x)",
            'asm("bar.sync " S(ID) ";");',
            "`ID` may be a macro",
        ),
        ("", 'asm("add%1.f32 %0, %0, %0;" : "+f"(f) : "C"(mode));', 'is a "C" operand'),
        ("", 'asm("ld.v%2.u32 {%0, %0}, [%1];" : "=r"(a) : "l"(p), "n"(N));', "a constant"),
        ("__shared__ int tile;", 'asm("mov.u32 %0, tile;" : "=r"(a));', "`tile` may be a variable"),
        ("#define DROP(x)", 'asm("trap;"', "not closed"),
        ("#define A(x) x x x x x x x x", 'asm(A(A(A(A(A(A(A("a"))))))));', "more than 200,000"),
        pytest.param(
            "#define F(x) x",
            f'{"F(" * 9000}asm("trap;");{")" * 9000}',
            "more than 200,000",
            id="nested calls",
        ),
        pytest.param(
            "".join(f"#define M{n} M{n + 1}\n" for n in range(200)),
            "asm(M0);",
            "more than 128 deep",
            id="a chain of macros",
        ),
        pytest.param("#if A\n" * 257, 'asm("trap;");', "256 conditions", id="nested ifs"),
        pytest.param("#if A\n" + "#elif B\n" * 256, 'asm("trap;");', "256 conditions", id="elifs"),
    ],
)
def test_what_cannot_be_known_is_skipped(before, body, reason):
    checked, (given,) = counts(in_kernel(body, before))
    assert checked == 0 and reason in given


def test_an_unknown_constant_hides_no_other_error():
    copy = 'asm volatile("cp.async.cg.shared.global [%0], [%1], %2;" :: "r"(a), "l"(p), "n"({}));'
    assert counts(in_kernel(copy.format("N")), target="sm_80") == (1, [])
    assert found(in_kernel(copy.format("N")), target="sm_75")[0][0] == "needs-target"
    assert found(in_kernel(copy.format("N"), "#define N (2 * 4)")) == [("operand-range", "%2")]


@pytest.mark.parametrize(
    ("condition", "refused"),
    [
        ("__CUDA_ARCH__ >= 900", ["sm_90", "sm_100a"]),
        ("defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900", ["sm_90"]),
        ("defined __CUDA_ARCH_FEAT_SM90_ALL", []),
        ("__CUDA_ARCH_SPECIFIC__ == 900", []),
        ("__CUDA_ARCH_FAMILY_SPECIFIC__ >= 900", ["sm_100a"]),
        ("defined(FROM_ELSEWHERE)", []),
        ("FROM_ELSEWHERE || __CUDA_ARCH__ < 900", ["sm_80"]),
        ("HOPPER", ["sm_90"]),
    ],
)
def test_a_guard_decides_for_which_targets_a_statement_is_judged(condition, refused):
    text = guarded(condition, before="#if __CUDA_ARCH__ / 10 == 90\n#define HOPPER 1\n#endif")
    targets = ["sm_80", "sm_90", "sm_90a", "sm_100a"]
    assert [each for each in targets if found(text, target=each)] == refused
    assert found(text) == []


def test_without_a_target_a_statement_must_be_right_for_one_that_its_guard_allows():
    (fault,) = check_source(guarded("__CUDA_ARCH__ < 900")).diagnostics
    assert fault.code == "needs-target"
    assert "its `#if` is true only for sm_20 to sm_89" in fault.message
    assert found(guarded("UNKNOWN", BAD), target="sm_80") == CAUGHT


@pytest.mark.parametrize("condition", ["0", "!defined(__CUDA_ARCH__)", "defined(__HIPCC__)"])
def test_code_that_no_gpu_gets_is_skipped(condition):
    assert counts(guarded(condition, BAD))[0] == 0


@pytest.mark.parametrize(
    "body",
    [
        f"if constexpr (N > 8) {{ {WGMMA} }}",
        f"if constexpr (N < 8) {{ a++; }} else {WGMMA}",
        f"NV_IF_TARGET(NV_PROVIDES_SM_90, (a++; {WGMMA}))",
    ],
)
def test_the_compiler_may_leave_a_statement_out(body):
    assert counts(in_kernel(body), target="sm_80") == (1, [])


def test_in_a_template_any_if_may_do_so():
    function = f"__device__ void f() {{ if (N > 8) {WGMMA} }}"
    assert counts(f"template <int N> {function}", target="sm_80") == (1, [])
    assert found(function, target="sm_80")[0][0] == "needs-target"


def test_an_if_inside_a_statement_or_around_a_macro_gives_it_several_forms():
    choice = '\n#if {}\n{} "add"\n#else\n{} "addd"\n#endif\n'
    rest = '".u32 %0, %0, 1;" : "+r"(a));'
    by_target = in_kernel("asm(" + choice.format("__CUDA_ARCH__ >= 800", "", "") + rest)
    assert (found(by_target, target="sm_80"), found(by_target, target="sm_75")) == ([], CAUGHT)
    assert found(by_target) == CAUGHT
    unknown = in_kernel("asm(OP " + rest, choice.format("FAST", "#define OP", "#define OP"))
    assert counts(unknown) == (1, [])


def test_an_include_guard_is_taken_to_be_open():
    text = f"#ifndef K_H\n#define K_H\n{in_kernel(WGMMA)}#endif\n"
    assert found(text, target="sm_80")[0][0] == "needs-target"


@pytest.mark.parametrize(
    "statement",
    [
        'asm volatile("rdtsc" : "=a"(lo), "=d"(hi));',
        'asm("addl %1, %0;" : "+r"(a) : "r"(b) : "cc");',
        'asm("vadd.f32 q0, q0, q1;" ::: "q0");',
        'asm("vadd.s32 %0, %0, %0" : "+w"(v));',
        'asm volatile("fence.i");',
        'asm("ld.d %0, %1, 0" : "=r"(a) : "r"(p));',
        'asm("v_add_f32 %0, %1, %1" : "=v"(a) : "v"(b));',
    ],
)
def test_other_assembly_is_skipped(statement):
    for head in ("void f()", "__host__ __device__ void f()", "#if ROCM\n__device__ void f()"):
        assert counts(f"{head} {{ {statement} }}") == (0, ["it is not PTX"])


def test_amds_assembly_is_skipped_with_no_guard():
    assert counts(in_kernel('asm volatile("s_waitcnt vmcnt(0)");')) == (0, ["it is not PTX"])


def test_ptx_is_known_by_its_text_where_a_macro_marks_the_function():
    assert found(f"MY_DEVICE void f() {{ {BAD} }}") == CAUGHT


def test_a_whole_module_in_a_string():
    module = '".version 8.0\\n.target sm_80\\n" ".entry k() {{\\n {} \\n}}"'
    assert found(f"auto ptx = {module.format('addd.u32 a, a, 1;')};") == CAUGHT
    assert counts(f"auto ptx = {module.format('ret;')};") == (1, [])
    assert counts(f"sprintf(ptx, {module.format('%s;')}, op);")[0] == 0
    assert counts('auto header = ".version 8.0\\n.target sm_80\\n";') == (0, [])


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("latin-1"),
        lambda text: text.replace(" ", "\t").encode(),
    ],
)
def test_a_file_as_people_save_it(save):
    macro = '#define DO(op) \\\n  asm(#op ".u32 %0, \\\n %0, 1;" \\\n : "+r"(a)) // größer'
    text = in_kernel('DO(add); DO(addd); asm(R"(trap;\n trap 1;)"); asm(X);', macro)

    def places(data):
        diagnostics, checked, skipped = check_source(data)
        return [*map(str, diagnostics)], checked, [(str(span), why) for span, why in skipped]

    assert places(save(text)) == places(text) and len(places(text)[0]) == 2


def test_macro_calls_that_are_not_closed_hide_no_other_statement():
    text = in_kernel('DO("exit;";\n' * 3 + 'DO("trap;");', "#define DO(text) asm(text)")
    _, checked, skipped = check_source(text)
    assert (checked, [why for _, why in skipped]) == (1, ["its `(` is not closed"] * 3)


def test_one_word_is_a_statement_unless_it_follows_a_declarator():
    text = in_kernel('asm("membar.gl");', '__device__ int f() asm("g");')
    diagnostics, checked, skipped = check_source(text)
    assert ([each.code for each in diagnostics], checked, skipped) == (["missing-semicolon"], 1, [])
