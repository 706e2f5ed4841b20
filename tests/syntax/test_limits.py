import copy
import pickle

import pytest

import ptxkit
from tests.samples import HEADER, kernel
from tools.fuzz.invariants import check_text


def in_blocks(depth, inside="ret;"):
    return kernel("{" * depth + inside + "}" * depth)


def constant(text):
    return f"{HEADER}.global .u64 a = {text};"


NESTINGS = {
    "blocks": in_blocks,
    "parentheses": lambda n: constant("(" * n + "1" + ")" * n),
    "prefixes": lambda n: constant("~" * n + "1"),
    "sum": lambda n: constant("1" + "+1" * n),
    "conditionals": lambda n: constant("1?2:" * n + "3"),
    "initialiser": lambda n: f"{HEADER}.global .u8 a{'[1]' * n} = {'{' * n}1{'}' * n};",
}


@pytest.mark.parametrize("make", NESTINGS.values(), ids=NESTINGS)
def test_everything_works_at_the_limit(make):
    assert not ptxkit.check(ptxkit.parse(make(128)))
    check_text(make(128))


def test_both_limits_at_once():
    check_text(in_blocks(128, ".reg .b32 a; mov.b32 a, " + "(" * 128 + "1" + ")" * 128 + ";"))


@pytest.mark.parametrize("depth", [129, 20_000])
@pytest.mark.parametrize("make", NESTINGS.values(), ids=NESTINGS)
def test_past_the_limit_is_one_error_that_names_it(make, depth):
    module = ptxkit.parse(make(depth), tolerant=True)
    (diagnostic,) = module.diagnostics
    assert (diagnostic.code, "128" in diagnostic.message) == ("too-deep", True)
    assert str(module) == make(depth)


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        (kernel(".reg .b32 %r<2000000000>; mov.b32 %r1999999999, 0;"), []),
        (constant("1<<99999999999"), []),
        (constant("9" * 10_000), ["bad-number"]),
        (constant("0." + "1" * 10_000 + "x"), ["bad-number"]),
        (HEADER + "/* " * 50_000, ["bad-character"]),
        (HEADER + '.pragma "' + "x" * 100_000, ["bad-character"]),
    ],
    ids=["registers", "shift", "integer", "float", "comment", "string"],
)
def test_huge_things(text, codes):
    module = ptxkit.parse(text, tolerant=True)
    assert [each.code for each in ptxkit.check(module)] == codes
    assert pickle.loads(pickle.dumps(module)).same_as(module)


def test_module_size(monkeypatch, tmp_path):
    (path := tmp_path / "big.ptx").write_text(" " * (2**20 + 1))
    assert ptxkit.parse_file(path).directives == ()
    monkeypatch.setenv("PTXKIT_MAX_MODULE_MIB", "1")
    with pytest.raises(ptxkit.InputError, match=r"limit of 1 MiB.*PTXKIT_MAX_MODULE_MIB"):
        ptxkit.parse_file(path)


@pytest.mark.parametrize("make", NESTINGS.values(), ids=NESTINGS)
def test_a_deep_copy_at_the_limit(make):
    module = ptxkit.parse(make(128))
    twin, twins_last = copy.deepcopy([module, module.directives[-1]])
    assert str(twin) == make(128) and twin.same_as(module)
    assert twins_last is twin.directives[-1]
    identities = [each for each in ptxkit.walk(twin) if not isinstance(each, ptxkit.Operand)]
    assert set(identities).isdisjoint(ptxkit.walk(module))
