import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

import ptxkit
from ptxkit.serialization.decoding import KINDS
from ptxkit.serialization.encoding import json_pieces
from tests.samples import ROOT, kernel, sample
from tools.fuzz.invariants import check_json, members
from tools.schema import schema

HERE = Path(__file__).parent
SCHEMA = (ROOT / "docs" / "tree.schema.json").read_text()
EVERY_NODE = (HERE / "every_node.ptx").read_text()


def stored(text):
    return json.loads(ptxkit.to_json(ptxkit.parse(text, tolerant=True)))


def test_the_schema_is_fresh_and_true():
    assert schema() == SCHEMA
    Draft202012Validator.check_schema(json.loads(SCHEMA))
    validator = Draft202012Validator(json.loads(SCHEMA))
    validator.validate(stored(EVERY_NODE))
    validator.validate(stored(sample("saxpy")))
    damaged = stored(kernel("neg.s32 a, b;"))
    damaged["module"]["directives"][3]["body"]["statements"][0]["operands"][0]["name"] = 1
    assert not validator.is_valid(damaged)


def test_a_stored_tree_of_format_1_opens_whole():
    """format_1.json is never regenerated: it stands for the trees that users have stored."""
    text = (HERE / "format_1.json").read_text()
    module = ptxkit.from_json(text)
    assert json.loads(ptxkit.to_json(module)) == json.loads(text)
    assert str(module) == ptxkit.format(ptxkit.parse(EVERY_NODE, tolerant=True))
    assert {type(node) for node in ptxkit.walk(module)} >= set(KINDS.values()) - {
        ptxkit.Instruction
    }


def test_an_instruction():
    body = stored(kernel("// why\nld.global.f32 a, [b+0x10]; // how"))["module"]["directives"][3][
        "body"
    ]
    (inst,) = body["statements"]
    assert (inst["class"], inst["fields"]) == ("Ld", {"space": "global", "type": "f32"})
    assert inst["roles"] == {"d": [0], "a": [1]}
    assert inst["operands"][1]["offset"] == 16
    assert inst["comments"] == {"before": ["// why"], "after": ["// how"]}
    assert (inst["span"]["line"], inst["span"]["column"]) == (7, 1)


def test_an_edited_value_wins_over_its_old_spelling():
    document = stored(".global .align 0x10 .b8 a[0x20];")
    document["module"]["directives"][0]["variables"][0]["align"] = 8
    assert str(ptxkit.from_json(json.dumps(document))) == ".global .align 8 .b8 a[0x20];\n"


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-9], "not a JSON tree"),
        (lambda text: "[" * 100_000, "not a JSON tree"),
        (lambda text: "[]", "expected an object"),
        (lambda text: text.replace('"format":1', '"format":2'), "reads format 1, not 2"),
        (
            lambda text: text.replace('"k"', "7"),
            r"\$\.module\.directives\[3\]\.name: expected a str",
        ),
        (lambda text: text.replace('"k"', '"k; x"'), "is not a PTX name"),
        (lambda text: text.replace('"// c"', '"exit;"'), "expected comments"),
    ],
)
def test_damage_is_named(damage, message):
    with pytest.raises(ptxkit.InputError, match=message):
        ptxkit.from_json(damage(ptxkit.to_json(ptxkit.parse(kernel("ret; // c")))))


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.randoms(use_true_random=True))
def test_any_member_may_be_wrong(random):
    document = json.loads((HERE / "format_1.json").read_text())
    places = list(members(document))
    (parent, key), (other, other_key) = random.sample(places, 2)
    wrong = [None, [], {}, "", -1, 1.5, True, json.loads(json.dumps(other[other_key]))]
    parent[key] = random.choice(wrong)
    check_json(json.dumps(document))


@pytest.mark.parametrize("indent", [None, 0, 3])
def test_the_stream_is_laid_out_as_json_would(indent):
    table = f".global .b8 t[0x200] = {{{'1, ' * 511}2}}; // é\n"
    module = ptxkit.parse(EVERY_NODE + table + ".global .f64 far = 1e999; oops", tolerant=True)
    elsewhere = ptxkit.parse('.file 9 "a"', file="other.ptx").directives
    module = module.replace(directives=(*module.directives, *elsewhere, ptxkit.Pragma(["x"])))
    text, separators = ptxkit.to_json(module, indent=indent), (",", ":" if indent is None else ": ")
    assert text == json.dumps(json.loads(text), indent=indent, separators=separators)


def test_the_stream_never_holds_a_whole_function_or_table():
    table = f".global .b8 t[] = {{{'1, ' * 2000}2}};"
    sizes = [*map(len, json_pieces(ptxkit.parse(kernel("ret;" * 2000) + table)))]
    assert max(sizes) < sum(sizes) / 40


def test_an_unknown_instruction_whose_opcode_goes_on_after_colons():
    module = ptxkit.parse(kernel("tcgen05.wait::st.syn.aligned;"), tolerant=True)
    assert ptxkit.from_json(ptxkit.to_json(module)).same_as(module)
