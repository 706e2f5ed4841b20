"""The text covers the table, and names nothing that the table has lost."""

import re

import pytest

from ptxkit.core_enums import Space, Type
from ptxkit.isa import table
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS
from ptxkit.reference import Topic, names_of, summary_of
from ptxkit.reference.modifier_words import field_words, fits, instruction_prose, modifier_words
from ptxkit.reference.prose import prose_of
from ptxkit.syntax.recovery import BODY_WORDS, MODULE_WORDS
from tests.samples import ROOT

SLOTS = [(op, slot) for op in table.opcodes() for form in op.forms for slot in form.slots]
TYPES = {f".{each}" for each in Type}
SPACES = {f".{each}" for each in Space} | {
    text for _, slot in SLOTS if slot.field.enum == "Space" for text in slot.choices
}
TOLD_ELSEWHERE = {".byte", ".quad", ".v2", ".v4"}  # under `@@DWARF`, and as modifiers


def directives_that_the_parser_reads():
    files = [path for path in (ROOT / "src/ptxkit/syntax").glob("*.py") if path.stem != "habits"]
    spelled = {word for path in files for word in re.findall(r'"(\.[a-z]\w+)"', path.read_text())}
    return (spelled | MODULE_WORDS | BODY_WORDS) - SPACES - TYPES - TOLD_ELSEWHERE


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (Topic.INSTRUCTION, set(table.index().headings)),
        (Topic.REGISTER, set(SPECIAL_REGISTERS)),
        (Topic.DIRECTIVE, directives_that_the_parser_reads() | {".metadata_index"}),
        (Topic.SPACE, SPACES),
        (Topic.TYPE, TYPES),
        (
            Topic.TARGET,
            {f"sm_{part}" for each in ARCHS for part in (each.number, f"*{each.suffix}")},
        ),
        (Topic.MODIFIER, {slot.field.name for _, slot in SLOTS}),
    ],
)
def test_there_is_text_for_each_name_and_no_other(kind, names):
    assert set(prose_of(kind)) == names


@pytest.mark.parametrize(
    "kind", [Topic.INSTRUCTION, Topic.REGISTER, Topic.DIRECTIVE, Topic.SPACE, Topic.TYPE]
)
def test_each_has_words_an_example_and_a_section_or_says_that_it_has_none(kind):
    def is_whole(name, prose):
        is_placed = bool(re.fullmatch(r"[a-z0-9-]+", prose.manual)) != prose.undocumented
        return summary_of(kind, name) and prose.text and prose.example and is_placed

    assert [name for name in names_of(kind) if not is_whole(name, prose_of(kind)[name])] == []


def test_there_are_words_for_each_operand_and_no_other():
    differing = {
        op.name: set(op.operands) ^ set(instruction_prose(op).operands) for op in table.opcodes()
    }
    assert {name: each for name, each in differing.items() if each} == {}


def test_there_are_words_for_each_modifier_of_each_instruction():
    silent = {
        (op.name, text)
        for op, slot in SLOTS
        for text in slot.choices
        if not (field_words(op, slot.field) and modifier_words(op, slot.field, text))
    }
    assert silent == set()


def test_no_words_are_for_a_modifier_that_is_gone():
    def gone(keys, known):
        return [key for key in keys if not any(fits(key, each) for each in known)]

    found = {}
    for op in table.opcodes():
        prose = instruction_prose(op)
        linked = table.split_modifiers("".join(prose.manual_with))
        found[op.name] = gone([*prose.modifiers, *linked], {*op.modifiers(), *op.fields})
    for name, prose in prose_of(Topic.MODIFIER).items():
        known = {text for _, slot in SLOTS if slot.field.name == name for text in slot.choices}
        found[f".{name}"] = gone([*prose.modifiers, *prose.undocumented_values], known)
    assert {name: each for name, each in found.items() if each} == {}
