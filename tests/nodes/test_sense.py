"""What a constructor accepts is PTX: it prints as text that is parsed to an equal tree."""

import json
import random
from enum import EnumType
from types import NoneType, UnionType
from typing import get_args, get_origin

import pytest

import ptxkit
from ptxkit import (
    AddressSize,
    Block,
    Data,
    Function,
    FunctionDirective,
    Immediate,
    Label,
    Module,
    Name,
    Node,
    Section,
    Target,
    Variable,
    Version,
    edit,
    parse,
    walk,
)
from ptxkit.instructions import Ret
from ptxkit.nodes.access import field_types, fields_of
from tests.samples import ROOT

EVERY_NODE = (ROOT / "tests" / "serialization" / "every_node.ptx").read_text()


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: AddressSize(48), "`.address_size 48` is not PTX: expected 32 or 64"),
        (lambda: AddressSize(64).replace(bits=0), "32 or 64"),
        (lambda: Target(["sm_80", "debgu"]), "did you mean `debug`"),
        (lambda: Section(".debug_info", [Ret()]), "`ret;` cannot stand in such a section"),
        (lambda: ptxkit.SourceSection([Label("a")]), "cannot stand in such a section"),
        (lambda: Function("f", body=[Block([Data("b8", [Immediate(1)])])]), "inside a function"),
        (lambda: Function("f", body=[Function("g", body=[])]), "inside a function"),
        (lambda: Block([Version("8.0")]), "cannot stand in a block"),
        (lambda: Module([ptxkit.Loc(1, 2, 3)]), "top level"),
        (lambda: Module([Block()]), "top level"),
        (lambda: Variable("a", "global", "bf16"), "declare a `.b` type"),
        (lambda: Variable("a", "global", "b32", bank=1), "is not PTX"),
        (lambda: Variable("a", "global", "b32", align=12), "power of two"),
        (lambda: FunctionDirective("maxntid", [1, 2, 3, 4]), "is not PTX"),
        (lambda: FunctionDirective("maxtid", [1]), "did you mean `.maxntid`"),
        (lambda: Data("b8", [Immediate(0.5)]), "is not PTX"),
        (lambda: ptxkit.Vector([ptxkit.String("a")]), "cannot stand in Vector.elements"),
        (lambda: ptxkit.Pair(Name("a"), Immediate(1)), "cannot stand in Pair.second"),
        (lambda: ptxkit.Address(ptxkit.parse_operand("%tid.x")), "cannot stand in Address.base"),
    ],
)
def test_nonsense_is_refused(build, message):
    with pytest.raises(ValueError, match=message):
        build()


def test_wrong_text_is_kept_and_its_nodes_can_still_be_edited():
    text = ".address_size 48\n.global .align 12 .b8 a[4];\n.entry (.param k) { ret; }\n"
    module = parse(text, tolerant=True)
    assert str(module) == text
    assert str(edit.rename(module, {"a": "b"})) == text.replace("a[", "b[")
    (odd,) = module.variables
    assert str(odd.replace(type="u8")) == ".global .align 12 .u8 a[4]"
    assert odd.replace(align=4).align == 4
    with pytest.raises(ValueError, match="not 6"):
        odd.replace(align=6)


def test_a_stored_tree_of_nonsense_opens_whole():
    stored = json.loads(ptxkit.to_json(parse(".address_size 64 .func f() { ret; } .section .a {}")))
    size, function, section = stored["module"]["directives"]
    size["bits"], section["body"] = 48, function["body"]
    module = ptxkit.from_json(json.dumps(stored))
    assert (
        " ".join(str(module).split()) == ".address_size 48 .func f() { ret; } .section .a { ret; }"
    )
    section = module.directives[-1]
    longer = section.replace(name=".b", body=[*section.body, Label("end")])
    assert " ".join(str(longer).split()) == ".section .b { ret; end: }"
    with pytest.raises(ValueError, match="`exit;` cannot stand"):
        section.replace(body=[*section.body, ptxkit.parse_instruction("exit")])
    with pytest.raises(ValueError, match="32 or 64"):
        AddressSize(48)


def some_value(annotation, nodes, pick):
    if type(annotation) is UnionType:
        return some_value(pick(get_args(annotation)), nodes, pick)
    if get_origin(annotation) is tuple:
        return [some_value(get_args(annotation)[0], nodes, pick) for _ in range(pick([0, 1, 2, 4]))]
    if isinstance(annotation, EnumType):
        return pick(list(annotation))
    if issubclass(annotation, Node):
        return pick(nodes[pick([cls for cls in nodes if issubclass(cls, annotation)])])
    words = ["a", ".a", "@a", "a b", "", "x", "b8", "pragma", "sm_80", "_", "-", "%tid"]
    values = {NoneType: [None], bool: [False, True], int: [0, 1, 3, 64], float: [0.5], str: words}
    return pick(values[annotation])


def with_replaced(owner, old, new):
    """It raises where a constructor on the way up refuses the new node."""
    if owner is old:
        return new
    for name, value in fields_of(owner):
        items = value if type(value) is tuple else (value,)
        for at, item in enumerate(items):
            if isinstance(item, Node) and any(
                type(e) is type(old) and e.span == old.span for e in walk(item)
            ):
                is_it = type(item) is type(old) and item.span == old.span
                made = new if is_it else with_replaced(item, old, new)
                return owner.replace(
                    **{
                        name: (*items[:at], made, *items[at + 1 :])
                        if type(value) is tuple
                        else made
                    }
                )
    raise LookupError


def mutations(rounds, seed=1):
    module, nodes, pick = parse(EVERY_NODE, tolerant=True), {}, random.Random(seed).choice
    sound = [e for e in module.directives if not parse(f"{e}\n", tolerant=True).diagnostics]
    owners = {}
    for statement in sound:
        for each in walk(statement):
            nodes.setdefault(type(each), []).append(each)
            owners[id(each)] = statement
    for _ in range(rounds):
        old = pick(nodes[pick(list(nodes))])
        fields = [
            f for f in field_types(type(old)).items() if not f[0].startswith(("written_", "closed"))
        ]
        if not fields:
            continue
        name, annotation = pick(fields)
        try:
            new = old.replace(**{name: some_value(annotation, nodes, pick)})
            owner = owners[id(old)]
            yield Module([with_replaced(owner, old, new)]), old, name, new
        except (ValueError, TypeError, LookupError):
            pass


def test_whatever_replace_accepts_is_ptx():
    accepted = [*mutations(600)]
    assert len(accepted) > 100
    for module, _, _, new in accepted:
        assert parse(str(module), tolerant=True).diagnostics == [], repr(new)
