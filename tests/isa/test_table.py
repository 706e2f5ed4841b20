"""What must hold of every entry in the instruction table."""

from random import Random

import ptxkit
from ptxkit import instructions
from ptxkit.isa import table
from ptxkit.isa.model import class_name
from ptxkit.isa.targets import ARCHS, VERSIONS
from ptxkit.rules.instructions.named import named_rules
from tools import generate
from tools.differential.cases import Header
from tools.differential.drawing import case_of, draw, fill, is_legal

OPCODES = table.opcodes()


def forms():
    return [(opcode, form) for opcode in OPCODES for form in opcode.forms]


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


def test_named_rules_are_those_that_the_table_uses():
    assert {
        clause.argument for _, form in forms() for clause in form.clauses if clause.action == "rule"
    } == set(named_rules())


def test_generated_files_are_fresh():
    stale = [
        path.name for path, text in generate.python_files().items() if path.read_text() != text
    ]
    assert not stale, "run make generate"
