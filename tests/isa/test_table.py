"""What must hold of every entry in the instruction table."""

import keyword
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import ptxkit
from ptxkit import instructions
from ptxkit.isa import table
from ptxkit.isa.expressions import FUNCTIONS
from ptxkit.isa.model import Let, Table, class_name
from ptxkit.isa.sizes import bits
from ptxkit.isa.targets import ARCHS, VERSIONS
from ptxkit.nodes.instruction import Instruction
from ptxkit.rules.named import named_rules
from tools import generate
from tools.differential.cases import Header
from tools.differential.drawing import case_of, draw, fill, is_legal

OPCODES = table.opcodes()
FIELDS = table.index().fields
SPEC = "\n".join(path.read_text() for path in Path(table.__file__).parent.glob("spec/*.isa"))
SPACES = {"generic", "global", "shared", "local", "const", "param", "tensor", "texture", "surface"}
NAMED_KINDS = {
    *("label", "branchtargets", "calltargets", "callprototype", "function", "kernel"),
    *("texref", "samplerref", "surfref", "metadata"),
}


def forms():
    return [(opcode, form) for opcode in OPCODES for form in opcode.forms]


def tables(form):
    return [each for each in form.definitions if isinstance(each, Table)]


def variables(form):
    lets = {each.name for each in form.definitions if isinstance(each, Let)}
    return lets.union(*(each.outputs for each in tables(form)))


def expressions(form):
    specs = [each for spec in form.operands for each in (spec, *spec.parts)]
    lets = [each.value for each in form.definitions if isinstance(each, Let)]
    return [*lets, *(each.condition for each in (*form.rules, *specs) if each.condition)]


def rules():
    return [(opcode, rule) for opcode, form in forms() for rule in form.rules]


def test_every_form_parses_back_to_its_fields_and_operands():
    random = Random(0)
    header = Header(VERSIONS[-1], next(iter(ARCHS)))
    for opcode, form in forms():
        for _ in range(3):
            match = fill(random, opcode, form, by_rows=True)
            if not match.is_listed:
                continue
            case = case_of(random, match, header)
            inst = ptxkit.parse_instruction(str(case))
            assert type(inst) is getattr(instructions, class_name(opcode.name)), str(case)
            fields = vars(match.fields)
            assert {name: getattr(inst, name) for name in fields} == fields, str(case)
            assert len(inst.operands) == len(case.operands), str(case)


def test_every_instruction_has_a_statement_that_the_rules_allow():
    random = Random(0)
    for opcode in OPCODES:
        case, match = draw(random, opcode, legal=True)
        assert is_legal(match, case.header), str(case)


def test_expressions_and_tables_mention_only_known_names():
    unknown = set()
    for opcode, form in forms():
        names = {name for each in expressions(form) for name in each.names}
        names.update(*(each.inputs for each in tables(form)))
        known = {*FIELDS, *opcode.operands, *variables(form), "opcode", "ptx", "sm", "target"}
        unknown |= {(opcode.name, name) for name in names - known}
    assert not unknown


def test_operands_have_known_types_lengths_and_options():
    for opcode, form in forms():
        names = {*FIELDS, *variables(form)}
        for spec in form.leaves():
            where = f"{spec.name} of {opcode.name}"
            for type in set(spec.types) - names - {"any", "name"}:
                assert (
                    type.partition("::")[0] in SPACES if spec.kind == "address" else bits(type)
                ), where
            assert not spec.length or spec.length.isdigit() or spec.length in names, where
            assert set(spec.options.get("names", ())) <= NAMED_KINDS, where
            assert set(spec.options.get("symbol", ())) <= names | SPACES, where
            for option in ("imm", "range", "sink", "special", "reg"):
                words = re.findall(r"\b[a-z]\w*", " ".join(spec.options.get(option, ())))
                assert set(words) <= {"by", *names, *opcode.operands}, where


def test_every_modifier_in_a_rule_is_one_that_some_slot_has():
    slots = [slot for _, form in forms() for slot in form.slots]
    values = {value for slot in slots for value in slot.choices.values()}
    known = values.union(*(value.split("::", 1) for value in values), SPACES)
    typos = set()
    for opcode, form in forms():
        used = {each for expression in expressions(form) for each in expression.modifiers}
        used.update(each[1:] for rule in form.rules for each in rule.modifiers)
        keys = (key for each in tables(form) for row in each.rows for key in row.keys if key)
        used.update(cell for key in keys for cell in key if isinstance(cell, str))
        typos |= {(opcode.name, each) for each in used - known - set(table.index().headings)}
    assert not typos


def test_joined_modifiers_exist():
    spelled = set().union(*(opcode.modifiers() for opcode in OPCODES))
    assert set().union(*(opcode.joined for opcode in OPCODES)) <= spelled


@pytest.mark.parametrize("entry", ["field|flag", "instruction", "define", "group"])
def test_nothing_is_declared_twice(entry):
    names = Counter(re.findall(rf"^(?:{entry}) +([\w.]+)", SPEC, re.MULTILINE))
    assert [name for name, times in names.items() if times > 1] == []


def test_names_do_not_collide():
    reserved = {*dir(Instruction), *keyword.kwlist, *FUNCTIONS, "ptx", "sm", "target"}
    for opcode in OPCODES:
        fields, operands = set(opcode.attributes()), set(opcode.operands)
        assert not fields & operands, opcode.name
        assert not (fields | (operands - {"count"})) & reserved, opcode.name
    for opcode, form in forms():
        assert not variables(form) & {*opcode.fields, *opcode.operands, *FUNCTIONS}, opcode.name
        names = [leaf.name for leaf in form.leaves()] + [slot.field.name for slot in form.slots]
        assert len(names) == len(set(names)), form.text


def test_requirements_name_real_versions_and_targets():
    rows = [row for _, form in forms() for each in tables(form) for row in each.rows]
    needs = {each.needs for each in (*rows, *(rule for _, rule in rules())) if each.needs}
    assert {each.version for each in needs if each.version} <= set(VERSIONS)
    assert {arch for each in needs for arch in each.archs} <= set(ARCHS)


def test_named_rules_are_those_that_the_table_uses():
    assert {rule.argument for _, rule in rules() if rule.action == "rule"} == set(named_rules())


def test_generated_files_are_fresh():
    stale = [
        path.name for path, text in generate.python_files().items() if path.read_text() != text
    ]
    assert not stale, "run python -m tools.generate"
