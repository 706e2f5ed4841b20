import pytest

from ptxkit import File, Label, MetadataSection, Section, edit, parse, walk
from tests.edit.oracle import assert_valid
from tests.samples import HEADER, each_sample, sample


def names(module):
    return [each.name for each in (*module.variables, *module.functions)]


@each_sample
def test_every_kernel_stands_alone(text):
    module = parse(text)
    for kernel in module.kernels:
        alone = edit.extract(module, kernel)
        assert alone.kernels == (kernel,)
        assert_valid(alone)


def test_only_what_is_needed_comes_along():
    module = parse(sample("syntax"))
    assert names(edit.extract(module, "bare")) == ["bare"]
    assert names(edit.extract(module, "bare", "also_nothing")) == [
        "nothing",
        "also_nothing",
        "bare",
    ]
    assert " ".join(names(edit.extract(module, "control"))) == (
        "counter steps increment increment decrement swap nothing control"
    )


def test_needs_are_followed_through_initialisers_but_not_through_local_names():
    module = parse(
        f"{HEADER}.func f() {{ ret; }}\n.global .u64 table = f, hidden, t<2>;\n"
        ".global .u64 outer = table;\n"
        ".entry k() { .reg .b64 hidden; mov.u64 hidden, outer; mov.u64 hidden, t1; }"
    )
    assert names(edit.extract(module, "k")) == ["table", "t", "outer", "f", "k"]


def test_source_lines_keep_their_files_and_strings():
    module = parse(sample("syntax"))
    debug = (File, Section)
    assert not any(isinstance(each, debug) for each in edit.extract(module, "bare").directives)
    *files, strings = (
        d for d in edit.extract(module, "operands").directives if isinstance(d, debug)
    )
    assert [each.index for each in files] == [1, 2]
    assert [each.name for each in walk(strings) if isinstance(each, Label)] == ["$L__name"]


def test_dwarf_stays_only_with_all_that_it_describes():
    module = parse(sample("debug"))
    assert edit.extract(module, *module.kernels) is module
    part = edit.extract(module, "_Z5clampii")
    assert "debug_info" not in str(part)
    assert_valid(part)


def test_metadata_stays():
    text = ".metadata_section { .metadata_domain 1 }\n.entry a() {}\n.entry b() {}"
    assert isinstance(edit.extract(parse(text), "b").directives[0], MetadataSection)


def test_an_unknown_function_is_refused():
    with pytest.raises(ValueError, match="no function `missing`"):
        edit.extract(parse(sample("saxpy")), "missing")


def test_a_prototype_outlives_the_body_that_held_it():
    text = HEADER + ".entry k() { .func f(); }\n.entry g() { call f; }\n.func f() {}"
    module = edit.extract(parse(text), "g")
    assert [each.name for each in module.functions] == ["f", "g", "f"]
    assert_valid(module)


@pytest.mark.parametrize("other", ["", ".entry j() { ret; }\n"])
def test_what_ptxas_cannot_read_is_left_out(other):
    text = HEADER + ".entry k() { ret; }\n"
    alone = edit.extract(parse(f"\ufeff{text}{other}\0"), "k")
    assert str(alone) == text
    assert_valid(alone)
