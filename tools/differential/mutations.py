"""Small changes to a statement. Only ptxas says whether one is a mistake."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from random import Random
from typing import TypeVar

from ptxkit.isa import table
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.targets import ARCHS, VERSIONS
from ptxkit.isa.types import REGISTER_TYPES, bits
from tools.differential.cases import VARIABLES, VECTOR_REGISTERS, Case, Header
from tools.differential.operands import FLOATS, INTEGERS, register, selector

T = TypeVar("T")

_REGISTER = r"%([a-z0-9]+)_\d"
_NUMBER = r"(?<![\w.+-])-?\d[\w.]*"
_EDGES = (-1, 0, 1, 2, 3, 5, 7, 15, 16, 17, 24, 31, 32, 33, 63, 64, 255, 256, 257, 2**16, 2**32)
# ptxas lets nearly every instruction have these to no effect, and reads `::x` as part of a name.
_IGNORED_BY_PTXAS = re.compile(
    r"::.*|\.(\w*finite|\w*number|\w*normal|acc::\w+|b\dx16\w*|rank|\w+_(dim|stride|address|layout|mode)"
    r"|elemtype|swizzle_atomicity)(?<!satfinite)"
)


class Mutator:
    """Each public method is a mutation, which returns None where it does not apply."""

    def __init__(self, random: Random, case: Case, match: FormMatch) -> None:
        self._random = random
        self._case = case
        self._match = match

    def drop_modifier(self) -> Case | None:
        return self._edit_modifier(lambda old: [])

    def duplicate_modifier(self) -> Case | None:
        return self._edit_modifier(lambda old: [old, old])

    def replace_modifier(self) -> Case | None:
        fields = {text: name for name, text in self._match.written.items()}
        enum_of = {text: self._match.opcode.fields[name].enum for text, name in fields.items()}
        return self._edit_modifier(lambda old: [self._pick(_modifiers_by_enum()[enum_of[old]])])

    def add_modifier(self) -> Case | None:
        return self._insert(self._match.opcode.modifiers() - set(self._case.modifiers))

    def foreign_modifier(self) -> Case | None:
        return self._insert(self._pick(_modifiers_by_enum().values()))

    def reorder_modifiers(self) -> Case | None:
        modifiers = list(self._case.modifiers)
        if len(modifiers) < 2:
            return None
        moved = modifiers.pop(self._random.randrange(len(modifiers)))
        modifiers.insert(self._random.randrange(len(modifiers) + 1), moved)
        return self._case._replace(modifiers=tuple(modifiers))

    def detach_modifier(self) -> Case | None:
        return self._edit_modifier(lambda old: [old.replace(".", " .")])

    def drop_operand(self) -> Case | None:
        return self._edit_operand(lambda old: [])

    def add_operand(self) -> Case:
        extra = self._pick(["%b32_1", "%b64_1", "%pred_1", "0"])
        return self._case._replace(operands=(*self._case.operands, extra))

    def operand_shape(self) -> Case | None:
        shapes = ["[{}]", "{{{}}}", "{{{0}, {0}}}", "{}|%pred_1", "!{}", "-{}"]

        def reshaped(old: str) -> list[str]:
            if old[0] in "[{(":
                return [re.split(r"[,+|\]})]", old[1:])[0]]
            sums = ["{}+4"] * ("%pred" not in old)  # ptxas never finishes some of a predicate
            return [self._pick(shapes + sums).format(old)]

        return self._edit_operand(reshaped)

    def operand_kind(self) -> Case | None:
        kinds = ["_", "%tid.x", "%clock64", "in_global", "a_label", "%v4b32.y", self._undeclared()]
        return self._edit(_REGISTER, lambda found: self._pick(kinds))

    def register_type(self) -> Case | None:
        return self._retype(lambda old, new: bits(old) == bits(new))

    def register_width(self) -> Case | None:
        return self._retype(lambda old, new: bits(old) != bits(new))

    def vector_type(self) -> Case | None:
        new = register(self._random, self._pick(REGISTER_TYPES))
        return self._edit(r"\{.*?\}", lambda found: re.sub(_REGISTER, new, found[0]))

    def vector_length(self) -> Case | None:
        def resized(found: re.Match[str]) -> str:
            elements = found[1].split(", ")
            length = self._pick([len(elements) - 1, len(elements) + 1, len(elements) * 2])
            return "{" + ", ".join((elements * 2)[:length]) + "}"

        return self._edit(r"\{(.*?)\}", resized)

    def vector_register(self) -> Case | None:
        return self._edit(r"\{.*?\}", lambda found: self._pick(VECTOR_REGISTERS))

    def selector(self) -> Case | None:
        if not any({"select", "selected"} & set(s.options) for s in self._match.form.leaves()):
            return None
        new = self._pick(["", "." + selector(self._random), "." + selector(self._random)])
        return self._edit(r"(%\w+)(\.\w+)?", lambda found: found[1] + new)

    def constant_for_register(self) -> Case | None:
        return self._edit(_REGISTER, lambda found: self._pick(INTEGERS + FLOATS))

    def register_for_constant(self) -> Case | None:
        return self._edit(_NUMBER, lambda found: self._pick(["%b32_1", "%b64_1", "%f32_1"]))

    def constant_value(self) -> Case | None:
        return self._edit(_NUMBER, lambda found: str(self._pick(_EDGES + FLOATS)))

    def address_space(self) -> Case | None:
        bases = [*VARIABLES.values(), "64"]
        return self._edit(r"(?<=\[)[%\w]+|in_\w+", lambda found: self._pick(bases))

    def guard(self) -> Case:
        guards = ["@%pred_1", "@!%pred_1", "@%b32_1", "@" + self._undeclared()]
        return self._case._replace(guard=self._pick(guards))

    def version(self) -> Case:
        """A version on either side of one that the table names, or any version."""
        header, match = self._case.header, self._match
        clauses = match.applicable_clauses(*header) if match.is_listed else ()
        needs = [clause.needs for clause, _ in clauses if clause.needs]
        edge = max((VERSIONS.index(each.version) for each in needs if each.version), default=0)
        version = VERSIONS[self._pick([edge, max(edge - 1, 0), self._pick(range(len(VERSIONS)))])]
        archs = [arch for arch, first in ARCHS.items() if first <= version]
        fitting = [arch for arch in archs if all(each.allows_arch(arch) for each in needs)]
        return self._case._replace(header=Header(version, (fitting or archs)[-1]))

    def target(self) -> Case:
        return self._case._replace(header=Header(VERSIONS[-1], self._pick(ARCHS)))

    def _pick(self, choices: Iterable[T]) -> T:
        return self._random.choice(list(choices))

    def _undeclared(self) -> str:
        return f"undeclared{self._random.randrange(10**6)}"  # `check` reports a name only once

    def _insert(self, choices: Iterable[str]) -> Case | None:
        choices = sorted(each for each in choices if not _IGNORED_BY_PTXAS.fullmatch(each))
        if not choices:
            return None
        modifiers = list(self._case.modifiers)
        modifiers.insert(self._random.randrange(len(modifiers) + 1), self._pick(choices))
        return self._case._replace(modifiers=tuple(modifiers))

    def _edit_modifier(self, change: Callable[[str], list[str]]) -> Case | None:
        old = self._case.modifiers
        return self._case._replace(modifiers=self._spliced(old, change)) if old else None

    def _edit_operand(self, change: Callable[[str], list[str]]) -> Case | None:
        old = self._case.operands
        return self._case._replace(operands=self._spliced(old, change)) if old else None

    def _spliced(self, old: tuple[str, ...], change: Callable[[str], list[str]]) -> tuple[str, ...]:
        at = self._random.randrange(len(old))
        return (*old[:at], *change(old[at]), *old[at + 1 :])

    def _retype(self, related: Callable[[str, str], bool]) -> Case | None:
        def retyped(found: re.Match[str]) -> str:
            types = [each for each in REGISTER_TYPES if related(found[1], each)]
            return register(self._random, self._pick(types))

        return self._edit(_REGISTER, retyped)

    def _edit(self, pattern: str, change: Callable[[re.Match[str]], str]) -> Case | None:
        """Changes one occurrence of a pattern. A long vector is no likelier than a scalar."""
        operands = list(self._case.operands)
        having = [at for at, each in enumerate(operands) if re.search(pattern, each)]
        if not having:
            return None
        at = self._pick(having)
        found = self._pick(re.finditer(pattern, operands[at]))
        operands[at] = found.string[: found.start()] + change(found) + found.string[found.end() :]
        return self._case._replace(operands=tuple(operands))


MUTATIONS = [name for name in vars(Mutator) if not name.startswith("_")]


def mutate(random: Random, case: Case, match: FormMatch, names: list[str]) -> Case | None:
    """The case after the first of some mutations, in random order, that changes it."""
    for name in random.sample(names, len(names)):
        mutated: Case | None = getattr(Mutator(random, case, match), name)()
        if mutated and mutated != case:
            return mutated._replace(mutation=name)
    return None


@cache
def _modifiers_by_enum() -> dict[str | None, list[str]]:
    found: dict[str | None, set[str]] = {}
    for opcode in table.opcodes():
        for slot in (slot for form in opcode.forms for slot in form.slots):
            found.setdefault(slot.field.enum, set()).update(slot.choices)
    return {enum: sorted(modifiers) for enum, modifiers in found.items()}
