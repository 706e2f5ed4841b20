import pytest

from ptxkit import Module, check, edit, parse, to_json, walk
from ptxkit.analysis import SourceLines, SymbolTable
from tests.edit.oracle import machine_code, needs_ptxas
from tests.samples import HEADER, sample
from tools import cuda

SHOW = ".extern .func (.param .%s32 r) vprintf(.param .%s64 text, .param .%s64 values)%s;"
HELPER = ".func helper() { ret; }"


def modules(*texts):
    """They are called a.ptx, b.ptx and so on, and their own code starts on line 4."""
    whole = (each if ".version" in each else HEADER + each for each in texts)
    return [parse(text, file=f"{name}.ptx") for name, text in zip("abc", whole, strict=False)]


def link(*texts):
    """ptxas must take the result as a whole program, and have nothing to say."""
    linked = edit.link(*modules(*texts))
    text = str(linked)
    assert parse(text).same_as(linked)
    assert check(linked) == []
    if cuda.program("ptxas"):
        made, messages = cuda.ptxas(text, "-lineinfo", f"-arch=sm_{cuda.arch_of(text)}")
        assert (made is not None, messages) == (True, "")
    return linked


def code(module):
    return " ".join(str(module).removeprefix(HEADER).split())


def header(version, target, rest=""):
    return f".version {version}\n.target {target}\n.address_size 64\n{rest}"


def test_untouched_text_stays():
    first, second = (
        sample("saxpy").replace("sm_80", "sm_90"),
        ".entry  k ( )  // odd\n{ ret ; }\n// end",
    )
    linked = link(first, f"// start\n{HEADER}{second}")
    assert str(linked) == f"{first.rstrip()}\n\n// start\n{second}\n"
    assert str(edit.link(parse(sample("debug")))) == sample("debug")


def test_a_function_is_declared_before_its_first_use():
    user = ".extern .func f(.param .u32 x); .entry k() { call f, (1); }"
    library = ".visible .func f(.param .b32 n) { ret; }"
    assert code(link(library, user)) == f"{library} .entry k() {{ call f, (1); }}"
    assert code(link(user, library)).startswith(".visible .func f( .param .b32 n ); .entry k()")


def test_a_variable_moves_up_with_what_it_names():
    user = ".extern .global .align 16 .b8 table[]; .entry k() { .reg .b64 a; mov.u64 a, table; }"
    library = (
        f"{HELPER} .global .u32 x, y; .visible .global .u64 table[2] = {{helper, generic(y)}};"
    )
    linked = link(user, library)
    assert [(each.name, each.align) for each in linked.variables] == [
        ("y", None),
        ("table", 16),
        ("x", None),
    ]


def test_variables_that_name_each_other():
    a = ".extern .global .u64 b; .global .u64 own = b; .visible .global .u64 a = own;"
    linked = edit.link(*modules(a, ".extern .global .u64 a; .visible .global .u64 b = a;"))
    assert check(linked) == []
    assert [each.name for each in linked.variables if each.initializer] == ["own", "a", "b"]


@pytest.mark.parametrize(
    ("linkages", "winner"),
    [("weak weak weak", 0), ("weak visible weak", 1), ("weak weak visible", 2)],
)
def test_weak_definitions_give_way(linkages, winner):
    linked = link(
        *(
            f".{linkage} .global .u32 v = {n}; .{linkage} .func f() {{ st.global.u32 [v], {n}; }}"
            f".entry k{n}() {{ call f; }}"
            for n, linkage in enumerate(linkages.split())
        )
    )
    (variable,), (function,) = (
        linked.variables,
        [f for f in linked.functions if f.name == "f" and f.body],
    )
    assert variable.initializer.value == next(function.instructions()).b.value == winner


def test_common_variables_take_the_largest_size_and_alignment():
    sizes = (".align 32 .b8 c[4]", ".u32 c[3] = {1}", ".u64 c")
    assert code(link(*(f".common .global {each};" for each in sizes))) == (
        ".common .global .align 32 .u32 c[3] = {1};"
    )
    assert code(link(".common .global .u32 c;", ".visible .global .u64 c;")).startswith(".visible")


def test_dynamic_shared_memory_and_system_calls_are_declared_once():
    kernel = ".entry k%s() { .reg .%s32 r; ld.shared.b32 r, [dynamic]; call (r), vprintf, (0, 0); }"
    linked = link(
        f".extern .shared .align 4 .b8 dynamic[]; {SHOW % (*'uuu', '')} {kernel % (1, 'u')}",
        f".extern .shared .align 16 .f32 dynamic[]; {SHOW % (*'bbb', '')} {kernel % (2, 'f')}",
    )
    assert (code(linked).count(".extern"), linked.variables[0].align) == (2, 16)


def test_a_function_may_return_unless_all_say_that_it_does_not():
    linked = edit.link(*modules(".extern .func stop() .noreturn;", ".extern .func stop();"))
    assert code(linked) == ".extern .func stop();"


def test_private_names_are_renamed_wherever_they_stand():
    own = """.global .u32 n, many<2>; .func helper() { st.global.u32 [many1], 1; }
        .func other(); .alias other, helper; .global .u64 table[2] = {helper, generic(n)};
        .entry k%d() { .reg .b64 a; .reg .b32 n$2; t: .calltargets helper; call a, t; call other;
            st.global.u32 [n], n$2; }"""
    linked = link(own % 1, own % 2)
    symbols = SymbolTable(linked)
    first, second = ({each.name for each in symbols.used_by(k)} for k in linked.kernels)
    assert (first - second, second - first) == (
        {"helper", "other", "n"},
        {"helper$2", "other$2", "n$2_"},
    )
    assert "table$2[2] = {helper$2, generic(n$2_)}" in code(linked)


def test_a_private_name_gives_way_to_a_shared_one_and_does_not_resolve_it():
    linked = edit.link(
        *modules(f"{HELPER} .global .u32 k;", ".extern .func helper(); .entry k() {}")
    )
    assert code(linked) == (
        ".func helper$1() { ret; } .global .u32 k$1; .extern .func helper(); .entry k() {}"
    )


def test_a_label_is_not_taken_for_another_modules_name():
    linked = link(".visible .global .u32 done;", ".entry k() { bra done; done: ret; }")
    assert "bra done$2; done$2: ret;" in code(linked)


@pytest.mark.parametrize(("first", "second"), [("", ""), (".visible", ".extern")])
def test_nor_is_it_where_its_own_module_declares_that_name_later(first, second):
    kernel = ".entry k() { bra done; done: ret; }"
    linked = link(f"{first} .global .u32 done;", f"{kernel} {second} .global .u32 done;")
    assert "bra done$2; done$2: ret;" in code(linked)


def test_an_alias_is_a_definition():
    library = f"{HELPER} .visible .func f(); .alias f, helper;"
    assert ".extern" not in code(link(".extern .func f(); .entry k() { call f; }", library))
    assert ".alias" not in code(link(library.replace("visible", "weak"), ".visible .func f() {}"))


def test_a_prototype_in_a_body_is_resolved():
    link(".visible .func f() { ret; }", ".entry k() { .extern .func f(); call f; }")


def test_a_module_may_be_given_twice():
    module = parse(HEADER + HELPER)
    nodes = [*walk(edit.link(module, module))]
    assert len({*map(id, nodes)}) == len(nodes)


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        (".visible .func f() {}", ".visible .func f() {}", "`f` is defined twice"),
        (".entry k() {}", ".entry k() {}", "`k` is defined twice"),
        (".visible .global .u32 v;", ".visible .const .u32 v;", "`v` is defined twice"),
        (".visible .func f() {}", ".extern .func f(.reg .b32 x);", "1 parameter here, and 0"),
        (
            ".extern .func f(.reg .u32 x);",
            ".extern .func f(.reg .f32 x);",
            "`.f32` here, and `.u32`",
        ),
        (".weak .func f(.reg .b32 x) {}", ".weak .func f(.param .b32 x) {}", "in `.param` here"),
        (".visible .func f() {}", ".extern .global .u32 f;", "variable here, and a function"),
        (".visible .const .u32 v;", ".extern .global .u32 v;", "and a `.const` variable there"),
        (".visible .global .u32 v;", ".extern .global .u64 v;", "8 bytes here, and 4 there"),
        (".visible .global .u32 v;", ".common .global .u64 v;", "8 bytes here, and 4 there"),
        (".common .global .u32 v = 1;", ".common .global .u32 v = 2;", "initial values twice"),
        (".common .global .u64 v;", ".common .global .u32 v = 2;", "only its largest"),
        (
            ".visible .global .b8 v[8];",
            ".extern .global .u32 v[]; .entry k() { st.global.u32 v[1], 0; }",
            "is indexed as `.u32",
        ),
        (
            '.metadata_section { .metadata 1 {"a", .b32 4} }',
            '.metadata_section { .metadata 1 {"b", .b32 4} }',
            "one `.metadata_section`",
        ),
    ],
)
def test_a_conflict_names_both_places(first, second, problem):
    with pytest.raises(ValueError, match=rf"^b.ptx:4:\d+: .*{problem}.* at a.ptx:4:\d+$"):
        edit.link(*modules(first, second))


def test_modules_without_a_file_are_told_apart_by_number():
    parsed = parse(HEADER + ".entry k() {}")
    with pytest.raises(ValueError, match=r"^module 2: .* at module 1, line 4$"):
        edit.link(parsed, edit.add(Module(), ".entry k() {}"))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (("8.0", "sm_75"), ("7.0", "sm_80"), ("8.0", "sm_80")),
        (("8.0", "sm_90a"), ("8.5", "sm_80"), ("8.5", "sm_90a")),
        (("8.8", "sm_100f"), ("8.8", "sm_103"), ("8.8", "sm_103f")),
        (("8.8", "sm_100f"), ("8.6", "sm_100a"), ("8.8", "sm_100a")),
        (("8.7", "sm_101a"), ("9.0", "sm_110"), ("9.0", "sm_110a")),
        (
            ("7.0", "sm_80"),
            ("7.0", "sm_75, texmode_independent"),
            ("7.0", "sm_80, texmode_independent"),
        ),
    ],
)
def test_the_header_serves_all(first, second, expected):
    for one, other in ((first, second), (second, first)):
        assert (
            code(edit.link(*modules(header(*one), header(*other)))).split()
            == header(*expected).split()
        )


def test_a_module_without_a_header_takes_the_others():
    assert code(edit.link(parse(HELPER), parse(HEADER))) == HELPER


SHUFFLE = ".entry k() { .reg .b32 r; shfl.down.b32 r, r, 1, 31; }"
TEXTURE = (
    ".global .texref t; .entry k() { .reg .b32 r<4>; tex.1d.v4.u32.s32 {r0,r1,r2,r3}, [t, {r0}]; }"
)


def test_an_older_version_is_taken_if_the_newer_has_dropped_a_feature():
    assert (
        edit.link(*modules(header("6.0", "sm_70", SHUFFLE), header("6.5", "sm_60"))).version
        == "6.0"
    )


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        (header("8.6", "sm_100"), header("8.0", "sm_90a"), "no GPU runs code for both"),
        (header("8.8", "sm_100f"), header("8.8", "sm_120"), "no GPU runs code for both"),
        (HEADER, HEADER.replace("64", "32"), "addresses have one size"),
        (header("7.0", "sm_80"), header("6.0", "sm_60", SHUFFLE), "`shfl.down.b32` is not allowed"),
        (
            header("7.0", "sm_80, texmode_independent"),
            header("7.0", "sm_80, texmode_unified"),
            "one texture mode",
        ),
        (header("7.0", "sm_75, texmode_independent"), header("7.0", "sm_80", TEXTURE), "sampler"),
        (header("2.3", "sm_13"), header("2.3", "sm_12, map_f64_to_f32"), "in single precision"),
        (
            header("2.3", "sm_20"),
            header("2.3", "sm_13", ".entry k() { .reg .f32 x; add.f32 x, x, x; }"),
            "no longer flush subnormals",
        ),
    ],
)
def test_headers_that_cannot_meet(first, second, problem):
    with pytest.raises(ValueError, match=rf"^b.ptx:\d+:\d+: .*{problem}.* a.ptx:\d:\d+$"):
        edit.link(*modules(first, second))


def test_sound_modules_that_are_wrong_together():
    table = ".const .b8 t%d[40000]; .entry k%d() { .reg .b32 r; ld.const.u32 r, [t%d]; }"
    with pytest.raises(ValueError, match=r"\.ptx:4:\d+: once linked, .*const"):
        edit.link(*modules(table % (1, 1, 1), table % (2, 2, 2)))


def test_a_modules_own_errors_do_not_stop_the_link():
    wrong = ".func helper() { .reg .b16 h; add.s32 h, h, 1; }"
    assert len(check(edit.link(*modules(wrong, wrong)))) == 2


def test_wrong_arguments():
    with pytest.raises(ValueError, match="needs a module"):
        edit.link()
    with pytest.raises(TypeError, match="takes a Module, not str"):
        edit.link(HEADER)
    with pytest.raises(ValueError, match="module 1, line 4: this is not PTX"):
        edit.link(parse(HEADER + "what;", tolerant=True))


def source_lines(*linked):
    pairs = ((SourceLines(each), each) for each in linked)
    return [lines[inst] for lines, each in pairs for inst in each.instructions()]


def test_every_instruction_keeps_its_source_lines():
    by_offset = """.file 1 "other.cu" .file 2 "samples/cuda/debug.cu"
        .entry k() { .loc 2 1 1 .loc 1 2 2, function_name .debug_str+2, inlined_at 2 1 1 trap; }
        .section .debug_str { $L__info_string0: .b8 97, 0, 98, 0 }"""
    for texts in ([sample("debug"), sample("reduce"), by_offset], [by_offset, sample("reduce")]):
        linked = link(*texts)
        assert source_lines(linked) == source_lines(*modules(*texts))
        assert (code(linked).count(".section"), code(linked).count("debug.cu")) == (1, 1)
        assert ", debug" not in code(linked)
    assert "\t.loc\t3 28 5\n" in str(linked)


def test_a_line_of_an_unknown_file_does_not_take_another_modules():
    pair = modules(
        ".entry k() { .loc 1 5 1 ret; }", '.file 1 "b.cu" .entry l() { .loc 1 6 1 ret; }'
    )
    assert source_lines(edit.link(*pair)) == source_lines(*pair)


def test_dwarf_stays_if_the_others_have_no_code():
    linked = edit.link(*modules(".visible .global .u32 v;", sample("debug")))
    assert ".debug_info" in code(linked) and "sm_90, debug" in code(linked)


def test_a_pragma_of_one_module_does_not_reach_the_others():
    loop = "() { .reg .pred c; again: membar.gl; @c bra again; }"
    linked = link(f'.pragma "nounroll"; .func f{loop} .entry k{loop}', f".entry other{loop}")
    assert ["nounroll" in str(each) for each in linked.functions] == [True, True, False]
    assert code(linked).count("nounroll") == 2


def test_marks_of_encoding_go():
    text = f"\ufeff{HEADER}{HELPER}\n".replace("\n", "\r\n") + "\0"
    assert "\n" not in str(link(text, text)).replace("\r\n", "")


@needs_ptxas
def test_unrelated_kernels_keep_their_machine_code():
    pair = [parse(sample("saxpy")), parse(sample("calls"))]
    assert machine_code(edit.link(*pair)) == machine_code(pair[0]) | machine_code(pair[1])


@pytest.mark.parametrize("name", ["debug", "syntax", "reduce"])
def test_lines_end_as_those_of_the_first_module(name):
    first, second = f"{HEADER}{HELPER}\n", sample(name)
    expected = str(edit.link(*modules(first, second)))
    assert str(edit.link(*modules(first, second.replace("\n", "\r\n")))) == expected
    windows = edit.link(*modules(first.replace("\n", "\r\n"), second))
    assert str(windows) == expected.replace("\n", "\r\n")


def test_the_modules_given_do_not_change():
    given = modules(sample("debug"), sample("reduce"), f"{HELPER} .global .u32 x;")
    before = [(str(each), to_json(each)) for each in given]
    edit.link(*given)
    assert [(str(each), to_json(each)) for each in given] == before
