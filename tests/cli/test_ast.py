from ptxkit import from_json
from tests.samples import kernel

TEXT = kernel("@p ld.global.f32 a, [b+4];")


def test_tree(ptxkit):
    assert ptxkit("ast", "-", "--function", "k", stdin=TEXT).out == (
        "Function name=k is_kernel @4:1\n"
        "  Ld space=global type=f32 @6:1\n"
        "    guard: Guard @6:1\n"
        "      predicate: Name name=p @6:2\n"
        "    d: Name name=a @6:18\n"
        "    a: Address offset=4 @6:21\n"
        "      base: Name name=b @6:22\n"
    )
    assert ptxkit("ast", "-", "--depth", 1, stdin=TEXT).out.endswith("is_kernel (1 more) @4:1\n")
    assert (
        "Ld @p ld.global.f32 a, [b+4]; @6:1"
        in ptxkit("print-ast", "-", "--compact", stdin=TEXT).out
    )


def test_json(ptxkit, tmp_path):
    path = tmp_path / "tree.json"
    words = ("output-ast", "samples/calls.ptx", "--format", "json", "--output", path)
    assert ptxkit(*words) == (0, "", "")
    assert len(from_json(path.read_text()).kernels) == 2


def test_no_such_function_lists_the_candidates(ptxkit):
    status, _, err = ptxkit("ast", "samples/saxpy.ptx", "--function", "nope")
    assert (status, err.splitlines()[1:]) == (2, ["  saxpy"])
