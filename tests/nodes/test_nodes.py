import ast
import inspect
import pickle

import pytest

import ptxkit
from ptxkit import Address, Binary, Block, Declaration, Function, Immediate, Module, Name, Variable
from ptxkit.serialization.decoding import KINDS
from tests.samples import kernel, sample


def test_operands_compare_by_value_and_statements_by_identity():
    first, twin, other = ptxkit.parse(
        kernel("neg.s32 a, 16; neg.s32 a, 0x10; neg.s32 b, a;")
    ).instructions()
    assert first != twin
    assert len({first, twin}) == 2
    assert first.same_as(twin)
    assert not first.same_as(other)
    assert first.d == other.a
    assert first.d.span != other.a.span
    assert {first.a, twin.a} == {Immediate(16)}


def test_floats_differ_from_integers_and_by_sign():
    texts = ["0", "0.0", "-0.0", "0f7FC00000", "0f7FC00001"]
    assert len({ptxkit.parse_operand(text) for text in texts * 2}) == len(texts)


def test_nodes_are_immutable_and_have_short_reprs():
    for node in ptxkit.walk(ptxkit.parse(sample("syntax"))):
        assert len(repr(node)) < 100
        for name in (*node._fields, "span", "anything"):
            with pytest.raises(AttributeError):
                setattr(node, name, None)


def test_pickling_keeps_classes_and_places():
    module = ptxkit.parse(sample("matmul"))
    copy = pickle.loads(pickle.dumps(module))
    described = [[(type(n), str(n.span)) for n in ptxkit.walk(each)] for each in (module, copy)]
    assert described[0] == described[1]


def test_replace_keeps_the_span_and_drops_a_stale_spelling():
    address = ptxkit.parse_operand("[a+0x10]")
    assert str(address.replace(base=Name("b"))) == "[b+0x10]"
    assert str(address.replace(offset=-4)) == "[a+-4]"
    assert address.replace(offset=4).span == address.span
    assert Address(Name("a")).span is None
    assert str(ptxkit.parse_operand("0f3F800000").replace(value=2.5)) == "0f40200000"
    (variable,) = ptxkit.parse(".align 4 .global .b8 a;").variables
    assert str(variable.replace(align=8)) == ".global .align 8 .b8 a"


def test_an_equal_number_of_another_kind_is_a_change():
    assert str(Immediate(1).replace(value=1.0)) == "1.0"
    assert str(Immediate(0.0).replace(value=-0.0)) == "-0.0"


def test_a_name_is_special_as_it_is_when_parsed():
    lane = ptxkit.parse_operand("%laneid")
    assert Name("%laneid") == Name("a").replace(name="%laneid") == lane
    assert lane.replace(name="a") == Name("a")
    module = ptxkit.parse(".global .u32 a = %laneid;")
    assert ptxkit.from_json(ptxkit.to_json(module)).same_as(module)


def test_new_statements_go_between_the_old_braces():
    (function,) = ptxkit.parse(".func f() { // first\n  exit;\n  ret;\n  // last\n}").functions
    changed = function.replace(body=(each for each in function.body if each.opcode == "ret"))
    assert str(changed) == ".func f() { // first\n  ret;\n  // last\n}"


def test_a_prototype_gains_a_body():
    (prototype,) = ptxkit.parse(".func f();").functions
    defined = prototype.replace(body=Block([ptxkit.parse_instruction("ret;")]))
    assert str(defined) == ".func f()\n{\n    ret;\n}"
    assert str(defined.replace(body=None)) == ".func f();"


def test_a_built_module_prints_in_the_house_layout():
    body = [Declaration([Variable("%r", "reg", "b32", count=2)]), ptxkit.parse_instruction("ret")]
    module = Module([ptxkit.Version("8.0"), Function("k", is_kernel=True, body=Block(body))])
    assert str(module) == ".version 8.0\n\n.entry k()\n{\n    .reg .b32 %r<2>;\n\n    ret;\n}\n"


def test_a_built_expression_keeps_its_meaning():
    one = Immediate(1)
    assert str(Binary(one, "-", Binary(one, "-", one))) == "1 - (1 - 1)"


@pytest.mark.parametrize(
    ("build", "error"),
    [
        (lambda: Name("a b"), ValueError),
        (lambda: Name(), TypeError),
        (lambda: Name("a").replace(nome="b"), TypeError),
        (lambda: Immediate(1, "2"), ValueError),
        (lambda: Immediate(2**64), ValueError),
        (lambda: Variable("a", "nowhere", "b32"), ValueError),
        (lambda: Block(["ret;"]), TypeError),
        (lambda: Module([ptxkit.parse_instruction("ret")]), ValueError),
        (lambda: Address("a b"), TypeError),
        (lambda: Address(Name("a"), 1.5), TypeError),
        (lambda: Address(Name("a"), 4, written_offset=Immediate(8)), ValueError),
        (lambda: ptxkit.Guard("%p1"), TypeError),
        (lambda: ptxkit.Vector([]), ValueError),
        (lambda: ptxkit.Vector([Address(Name("a"))]), ValueError),
        (lambda: ptxkit.Target("sm_80"), TypeError),
        (lambda: ptxkit.Selector(Name("v"), ".x"), ValueError),
        (lambda: ptxkit.Selector(Name("%tid"), "x"), ValueError),
        (lambda: ptxkit.File(1, "a.cu", size=4), ValueError),
        (lambda: ptxkit.Loc(1, -1, 0), ValueError),
        (lambda: ptxkit.UnknownInstruction("warp", ["far"]), ValueError),
        (lambda: Binary(Name("a"), "+", Immediate(1)), ValueError),
        (lambda: Variable("a", "reg", "b32", align=True), TypeError),
        (lambda: Variable("a", "reg", "b32", count=2, dims=[2]), ValueError),
        (lambda: Variable("a", "global", "b32", initializer=1), TypeError),
        (lambda: Function("f", body="ret;"), TypeError),
        (lambda: Function("f", params=[Variable("a", "reg", "b32")]), TypeError),
        (lambda: ptxkit.parse_instruction("neg.f32 a, b").replace(ftz="no"), TypeError),
        (lambda: ptxkit.parse_instruction("neg.f32 a, b").replace(a=ptxkit.String("")), TypeError),
        (lambda: ptxkit.Pragma(['a"b']), ValueError),
        (
            lambda: Declaration([Variable("a", "reg", "b32"), Variable("b", "reg", "b64")]),
            ValueError,
        ),
    ],
)
def test_what_would_not_be_ptx_is_refused(build, error):
    with pytest.raises(error):
        build()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 8 / 2", 3),
        ("-7 / 2", -3),
        ("-1 >> 60", -1),
        ("-1U >> 60", 15),
        ("-1 < 0U", 0),
        ("~0", 2**64 - 1),
        ("(.s64)~0", -1),
        ("-1 % 10", 5),
        ("1 > 2 ? 3 : 0 ? 4 : 5", 5),
        ("(0f3F800000) / 4.0", 0.25),
    ],
)
def test_evaluate(text, value):
    assert ptxkit.evaluate(ptxkit.parse_operand(text)) == value


@pytest.mark.parametrize("text", ["1 / 0", "1.5 + 2", "1.5 << 2.0", "!1.0", "(.u32)4", "a"])
def test_evaluate_refuses(text):
    with pytest.raises(ValueError, match=r"\w"):
        ptxkit.evaluate(ptxkit.parse_operand(text))


@pytest.mark.parametrize("cls", [c for c in KINDS.values() if vars(c).get("__match_args__")])
def test_the_signature_of_replace_has_every_field(cls):
    definitions = ast.walk(ast.parse(inspect.getsource(cls)))
    (stub,) = (each for each in definitions if getattr(each, "name", "") == "replace")
    assert tuple(argument.arg for argument in stub.args.kwonlyargs) == cls._fields


@pytest.mark.parametrize("function", [ptxkit.format, ptxkit.to_json, ptxkit.check, ptxkit.requires])
def test_what_takes_a_module_refuses_a_function(function):
    with pytest.raises(TypeError, match="takes a Module, not Function"):
        function(Function("f"))


def test_a_floats_width_is_part_of_its_structure_and_not_of_its_value():
    single, double, decimal = map(ptxkit.parse_operand, ["0f3F800000", "0d3FF0000000000000", "1.0"])
    assert single == double == decimal
    assert not single.same_as(double) and not single.same_as(decimal)
    assert double.same_as(decimal) and single.same_as(ptxkit.parse_operand("0F3f800000"))


@pytest.mark.parametrize(
    ("old", "value", "new"),
    [
        ("0f3F800000", -0.0, "0f80000000"),
        ("0f3F800000", float("inf"), "0f7F800000"),
        ("0f3F800000", 0.1, "0.1"),
        ("0f3F800000", 1e300, "1e+300"),
        ("0f3F800000", 2, "2"),
        ("0d3FF0000000000000", 2.0, "2.0"),
    ],
)
def test_a_new_value_keeps_the_width_if_that_holds_it(old, value, new):
    assert str(ptxkit.parse_operand(old).replace(value=value)) == new


@pytest.mark.parametrize("text", ["1U - 2 > 0", "(1U) - 2 > 0", "(1 ? -1 : 1U) > 0"])
def test_an_unsigned_literal_makes_another_expression(text):
    unsigned, signed = ptxkit.parse_operand(text), ptxkit.parse_operand(text.replace("U", ""))
    assert ptxkit.evaluate(unsigned) != ptxkit.evaluate(signed)
    assert unsigned != signed and not unsigned.same_as(signed)
