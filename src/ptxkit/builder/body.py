"""The statements of a function that is being built, and the checks that new ones must pass."""

from __future__ import annotations

import re
from functools import lru_cache

from ptxkit.builder.checking import BuildError, errors_in, verify
from ptxkit.builder.inner_names import InnerNames
from ptxkit.builder.outer_names import OuterNames
from ptxkit.builder.shapes import UNKNOWN, constants_among
from ptxkit.diagnostics import ParseError
from ptxkit.edit.declared import declared_by
from ptxkit.isa.model import Control
from ptxkit.nodes import Function, Instruction, Label, Loc, Parameter, Statement, Variable
from ptxkit.nodes.access import match_of, spell_out
from ptxkit.nodes.printing import INDENT
from ptxkit.nodes.trivia import in_house_layout, transplanted
from ptxkit.nodes.words import Words
from ptxkit.syntax.parser import parse_body, parse_instruction
from ptxkit.syntax.written import SoundForm, sound_form_of, split_at_commas, with_name, written

_MOST_FORMS = 1 << 14
_ENDINGS = (Control.JUMPS, Control.RETURNS, Control.EXITS)
# Some headings are wrong only in a function that a kernel needs.
_BODY_AND_USER = "{} .entry $user() { .reg .b64 a; mov.b64 a, $built; }"
_even_commas = re.compile(r" ?, ?").sub


@lru_cache(maxsize=64)
def _sound_forms(place: str) -> dict[tuple[str, ...], SoundForm]:
    """The instructions that have passed in such a place, by mnemonic and operands' shapes."""
    return {}


class Body:
    """`guard` is the text before each new instruction, such as `@%pred_1 `, or empty."""

    def __init__(self, heading: Function, outer: OuterNames, names: InnerNames) -> None:
        self.statements: list[Statement] = []
        self._comments: dict[int, list[str]] = {}  # by the position of the statement after them
        self._outer, self._names = outer, names
        self._heading = heading.replace(name="$built")  # so that verdicts are shared
        self._place = outer.header + spell_out(self._heading)
        self.set_guard("")

    def set_guard(self, guard: str) -> None:
        self.guard = guard
        self.sound = _sound_forms(self._place + guard[:1])

    def instruction(self, mnemonic: str, listed: str) -> Instruction:
        """Checks and makes one, under the guard. `listed` is the text of its operands."""
        listed = _even_commas(", ", " ".join(listed.split()))
        text = f"{self.guard}{mnemonic} {listed}".rstrip() + ";"
        pieces = listed.split(", ") if listed else []
        shapes = tuple(map(self._names.shapes.__getitem__, pieces))
        key, constants = (mnemonic, *shapes), constants_among(pieces, shapes)
        if form := self.sound.get(key) or self.sound.get((*key, UNKNOWN, *constants)):
            return written(form, text)
        self.verify(text)
        parsed = parse_instruction(text)
        if not (form := sound_form_of(parsed)):
            return parsed
        if len(self.sound) > _MOST_FORMS:
            self.sound.clear()
        if UNKNOWN in "".join(shapes):
            return written(form, text)
        if form.match.limits_constants and constants:
            self.sound[*key, UNKNOWN, *constants] = form
        else:  # a vector is one piece where it is given as an operand, and several in a text
            whole = (self._names.shapes[each.strip()] for each in split_at_commas(listed))
            self.sound[key] = self.sound[mnemonic, *whole] = form
        return written(form, text)

    def add_text(self, text: str) -> None:
        """Any statements and comments. The guard does not apply to them."""
        try:
            statements, last_comments = parse_body(text)
        except ParseError as problem:
            raise BuildError(problem.diagnostics) from None
        declared = [each for statement in statements for each in declared_by(statement)]
        labels = self._names.labels
        placed = {e.name for e in declared if isinstance(e, Label) and labels.get(e.name) is False}
        if not all(isinstance(each, Loc) and not each.function_name for each in statements):
            self.verify(text, but_for=placed)
        declared = [each for each in declared if each.name not in placed]
        for each in declared:
            self._names.refuse_taken(each)
        for each in declared:
            self._names.declare(each)
        labels |= dict.fromkeys(placed, True)
        for word in Words(text).words:
            self._names.shapes[word]  # notes the use of a label or function
        self.statements += (
            in_house_layout(transplanted(statement, "\n", INDENT)) for statement in statements
        )
        self._comments.setdefault(len(self.statements), []).extend(last_comments)

    def verify_variable(self, variable: Variable) -> None:
        verify(f"{self._place}\n{{\n", f"{variable};", "}")

    def verify_parameters(self, parameters: list[Parameter]) -> None:
        def heading(listed: list[Parameter]) -> str:
            return spell_out(self._heading.replace(params=listed))

        nameless = [with_name(each, f"${at}") for at, each in enumerate(parameters)]
        if errors_in(self._outer.header, heading(nameless), _BODY_AND_USER):
            verify(self._outer.header, heading(parameters), _BODY_AND_USER)

    def can_go_on(self) -> bool:
        """Whether control may get to where the next statement will stand."""
        for last in reversed(self.statements):
            if isinstance(last, Instruction) and (match := match_of(last)):
                return match.opcode.control not in _ENDINGS or last.guard is not None
            if not isinstance(last, Loc):
                break
        return True

    def with_comments(self, *ending: Statement) -> tuple[list[Statement], tuple[str, ...]]:
        """The statements and then `ending`; and the comments that stand after them all."""
        statements = [*self.statements, *ending]
        for at, comments in self._comments.items():
            if comments and at < len(statements):
                statements[at] = in_house_layout(statements[at], comments)
        return statements, tuple(self._comments.get(len(statements), ()))

    def verify(self, text: str, but_for: set[str] | None = None) -> None:
        words = [each for each in Words(text).words if each not in (but_for or ())]
        parameters, declarations = self._names.context_for(words)
        verify(self._opening(words, parameters) + declarations, text, "}")

    def _opening(self, words: list[str], parameters: list[Parameter]) -> str:
        heading = self._heading.replace(params=parameters) if parameters else self._heading
        return f"{self._outer.context_for(words)}{spell_out(heading)}\n{{\n"
