"""Reads the whole instruction table, and reports each slip with its file and line.

The library reads an entry only when it meets the instruction, and then only as far as it must.
What would slow that, such as making sure that each name in a condition exists, is done here.
"""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ptxkit.isa.arithmetic import FUNCTIONS as ARITHMETIC
from ptxkit.isa.expressions import FUNCTIONS, Expression
from ptxkit.isa.meaning.phrases import MEMORIES, read_access, read_effects
from ptxkit.isa.model import Clause, Form, Let, NotationError, Opcode, Origin, Table
from ptxkit.isa.notation import Blame, read_opcode, read_values
from ptxkit.isa.table import Index
from ptxkit.isa.targets import ARCHS, VERSIONS, Needs
from ptxkit.nodes import Instruction
from ptxkit.rules.instructions.named import named_rules

NAMED_KINDS = {
    *("label", "branchtargets", "calltargets", "callprototype", "function", "kernel"),
    *("texref", "samplerref", "surfref", "metadata"),
}
PACKINGS = {"b16x2"}  # types of operands that no modifier spells
HEADER_NAMES = {"ptx", "sm", "target"}
RESERVED = {*dir(Instruction), *keyword.kwlist, *FUNCTIONS, *HEADER_NAMES} - {"count"}


def slips(index: Index) -> list[str]:
    return list(dict.fromkeys(map(str, _Proofreader(index).slips())))


class _Proofreader:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.errors: list[NotationError] = []
        # A group serves several instructions, and a name in it need only mean something to one.
        self.mentioned: dict[tuple[Origin, str], bool] = defaultdict(bool)

    def slips(self) -> list[NotationError]:
        opcodes = []
        for heading in self.index.headings.values():
            try:
                opcode = read_opcode(heading, self.index.vocabulary)
                for form in opcode.forms:
                    _read_fully(form)
                opcodes.append(opcode)
            except NotationError as error:
                self.errors.append(error)
        if self.errors:  # what could not be read may have declared what the rest mentions
            return self.errors

        slots = [slot for opcode in opcodes for form in opcode.forms for slot in form.slots]
        values = {value for slot in slots for value in slot.choices.values()}
        self.spellings = {text for slot in slots for text in slot.choices}
        self.values = values.union(*(each.split("::", 1) for each in values), MEMORIES)
        self.types = {*read_values(self.index.enums["Type"]), *PACKINGS, "any", "name"}
        self.types.update(*(s.choices.values() for s in slots if s.field.enum == "Type"))
        for opcode in opcodes:
            self.check_opcode(opcode)
            for form in opcode.forms:
                self.check_form(opcode, form)
        for (origin, name), is_meant in self.mentioned.items():
            if not is_meant:
                self.report(origin, f"`{name}` is no field, operand or variable here")
        return self.errors

    def report(self, origin: Origin, message: str) -> None:
        self.errors.append(origin.error(message))

    def expect(self, origin: Origin, what: str, names: Iterable[object], known: Iterable[object]):
        for name in sorted(set(names).difference(known), key=str):
            self.report(origin, f"`{name}` is not {what}")

    def check_opcode(self, opcode: Opcode) -> None:
        origin = self.index.headings[opcode.name].origin
        if not any("category" in facts for facts in read_effects(", ".join(opcode.effects))):
            self.report(origin, "the heading names no category")
        self.expect(origin, "a modifier that could be `joined`", opcode.joined, self.spellings)
        fields, operands = set(opcode.attributes()), set(opcode.operands)
        for name in (fields & operands) | ((fields | operands) & RESERVED):
            self.report(origin, f"`{name}` cannot be an attribute of the class: the name is taken")

    def check_form(self, opcode: Opcode, form: Form) -> None:
        variables = {name for each in form.definitions for name in each.defines}
        names = [leaf.name for leaf in form.leaves()] + [slot.field.name for slot in form.slots]
        twice = {name for name in names if names.count(name) > 1}
        for name in twice | variables & {*opcode.fields, *opcode.operands, *FUNCTIONS}:
            self.report(form.origin, f"`{name}` has two meanings in this form")
        self.check_operands(opcode, form, {*self.index.fields, *variables})

        known = {*self.index.fields, *opcode.operands, *variables, "opcode", *HEADER_NAMES}
        for origin, expression in _expressions(form):
            for name in expression.names:
                self.mentioned[origin, name] |= name in known
            self.expect(origin, "a modifier", expression.modifiers, self.values | self.types)
        for table in (each for each in form.definitions if isinstance(each, Table)):
            self.expect(table.origin, "a field or a variable", table.inputs, known)
            for row in table.rows:
                cells = (cell for key in row.keys for cell in key or () if isinstance(cell, str))
                self.expect(row.origin, "a modifier", cells, self.values)
                self.check_needs(row.origin, row.needs)
        for clause in (*form.clauses, *form.effects):
            self.expect(clause.origin, "a modifier", clause.modifiers, self.spellings)
            self.check_needs(clause.origin, clause.needs)
            if clause.action == "rule":
                self.expect(clause.origin, "a named rule", [clause.argument], named_rules())
        for clause in form.effects:
            self.check_effect(clause, {*opcode.operands, *variables}, clause is form.effects[0])

    def check_operands(self, opcode: Opcode, form: Form, names: set[str]) -> None:
        for spec in form.leaves():
            what, known = (
                ("a space", MEMORIES) if spec.kind == "address" else ("a type", self.types)
            )
            self.expect(form.origin, what, spec.types, {*known, *names, "any"})
            if spec.length and not spec.length.isdigit():
                self.expect(form.origin, "a length", [spec.length], names)
            options = spec.options
            self.expect(form.origin, "a kind of name", options.get("names", ()), NAMED_KINDS)
            self.expect(form.origin, "a space", options.get("symbol", ()), {*names, *MEMORIES})
            self.expect(form.origin, "a type", options.get("base", ()), self.types)
            for option in ("imm", "range", "sink", "special", "reg", "plain", "strict"):
                words = re.findall(r"\b[a-z]\w*", " ".join(options.get(option, ())))
                self.expect(form.origin, "a variable", words, {"by", *names, *opcode.operands})

    def check_needs(self, origin: Origin, needs: Needs | None) -> None:
        if needs:
            self.expect(origin, "a version in isa/targets.py", [needs.version], [None, *VERSIONS])
            self.expect(origin, "a target in isa/targets.py", needs.archs, ARCHS)

    def check_effect(self, clause: Clause, names: set[str], is_heading: bool) -> None:
        if clause.action == "access":
            subjects, facts = read_access(clause.argument)
            said, words = [facts], [each for each in subjects if each not in ("*", *MEMORIES)]
        else:
            said, words = list(read_effects(clause.argument)), []
        for field, value in (item for facts in said for item in facts.items()):
            if field.endswith("_operand") or field in ("size", "align", "lanes"):
                words += [] if value.isdigit() else [value]
            elif field == "computes":
                self.expect(clause.origin, "a function in isa/arithmetic.py", [value], ARITHMETIC)
            elif field == "control" and not is_heading:
                self.report(clause.origin, f"only a heading can say `{value}`")
        for word in words:
            self.mentioned[clause.origin, word] |= word in names


def _read_fully(form: Form) -> None:
    for origin, expression in _expressions(form):
        with Blame(origin):
            _ = expression.names
    for clause in form.effects:
        with Blame(clause.origin):
            (read_access if clause.action == "access" else read_effects)(clause.argument)


def _expressions(form: Form) -> Iterator[tuple[Origin, Expression]]:
    specs = [each for spec in form.operands for each in (spec, *spec.parts)]
    yield from ((form.origin, spec.condition) for spec in specs if spec.condition)
    yield from ((each.origin, each.value) for each in form.definitions if isinstance(each, Let))
    clauses = (*form.clauses, *form.effects)
    yield from ((each.origin, each.condition) for each in clauses if each.condition)
