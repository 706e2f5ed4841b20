"""Which operand of which forms a word of a half-typed instruction is."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ptxkit.ide.mnemonics import split
from ptxkit.ide.phrases import CLOSING, Phrase, Word
from ptxkit.ide.valid_forms import Dialect, finished_forms, is_valid
from ptxkit.isa.matching import FormMatch, fitting_forms
from ptxkit.isa.model import OperandSpec
from ptxkit.reference.support import plain_match

_OPENINGS = {"address": "[", "compound": "[", "list": "(", "bundle": "{"}


class Expectation(NamedTuple):
    """What one form wants at the word."""

    match: FormMatch
    is_whole: bool  # if not, the mnemonic lacks modifiers, and the match has made them up
    spec: OperandSpec | None  # None where the form has no more operands
    bracket: str  # the innermost that is open

    @property
    def types(self) -> tuple[str, ...]:
        """Or the state spaces of an address."""
        assert self.spec
        types = self.match.types(self.spec)
        return types if self.is_whole or types == ("name",) else ("any",)


def written_operands(phrase: Phrase, end: int | None = None) -> list[list[Word]]:
    """The words of each operand, up to the phrase's word number `end`."""
    return separated(phrase.words[phrase.mnemonic_at.stop : end])


def separated(words: list[Word]) -> list[list[Word]]:
    """Split at the commas that no bracket holds."""
    groups: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        depth += (word.text in CLOSING) - (word.text in CLOSING.values() and depth > 0)
        if word.text == "," and not depth:
            groups.append([])
        elif word.text != ";":
            groups[-1].append(word)
    return groups


def standing(match: FormMatch) -> tuple[OperandSpec, ...]:
    """The operands that go with its modifiers. Only those left to the writer are `optional`."""

    def kept(specs: tuple[OperandSpec, ...]) -> tuple[OperandSpec, ...]:
        return tuple(
            spec._replace(optional=spec.optional and not spec.condition, parts=kept(spec.parts))
            for spec in specs
            if any(leaf.name in match.places for leaf in spec.leaves())
        )

    return kept(match.form.operands)


def expectations(phrase: Phrase, dialect: Dialect) -> list[Expectation]:
    """For each form that the mnemonic and the operands so far fit; failing that, for each form."""
    if not phrase.mnemonic_at or phrase.at < phrase.mnemonic_at.stop:
        return []
    matches, is_whole = forms_of(phrase.mnemonic, dialect)
    *before, own = written_operands(phrase, phrase.at)
    bracket = _open_bracket(own)
    found = [
        Expectation(match, is_whole, leaf, bracket)
        for match in matches
        for leaf in _leaves(match if is_whole else None, standing(match), before, own)
    ]
    return found or [Expectation(match, is_whole, None, bracket) for match in matches]


@lru_cache(maxsize=256)
def forms_of(mnemonic: str, dialect: Dialect) -> tuple[list[FormMatch], bool]:
    """With all their optional operands; and whether the mnemonic is a whole one."""
    opcode, modifiers = split(mnemonic)
    if opcode is None:
        return [], False
    plain = [plain_match(opcode, *each) for each in fitting_forms(opcode, modifiers)]
    listed = [each for each in plain if each.is_listed]
    chosen = listed or list(finished_forms(opcode, modifiers, dialect))
    pairs = [(e, plain_match(opcode, e.form, dict(e.written), full=True)) for e in chosen]
    valid = [pair for pair in pairs if any(is_valid(each, dialect) for each in pair)]
    return [full if full.is_listed else bare for bare, full in valid or pairs], bool(listed)


def _leaves(
    match: FormMatch | None,
    specs: tuple[OperandSpec, ...],
    before: list[list[Word]],
    own: list[Word],
) -> Iterator[OperandSpec]:
    if not specs:
        return
    spec = specs[0]
    if before and _may_be(match, spec, before[0]):
        yield from _leaves(match, specs[1:], before[1:], own)
    elif not before and (not own or _may_be(match, spec, own)):
        if spec.kind == "pair":
            yield from spec.parts[any(each.text == "|" for each in own) :][:1]
        elif spec.parts and own:
            *elements, last = separated(own[1:])
            yield from _leaves(match, spec.parts, elements, last)
        else:
            yield spec.leaves()[0]
    if spec.optional:
        yield from _leaves(match, specs[1:], before, own)


def _may_be(match: FormMatch | None, spec: OperandSpec, words: list[Word]) -> bool:
    """By punctuation alone. The operand may be unfinished."""
    opening = words[0].text if words and words[0].text in CLOSING else ""
    if any(each.text == "|" for each in words) and opening != "(" and spec.kind != "pair":
        return False
    if spec.kind in _OPENINGS:
        is_element = spec.kind == "address" and any(each.text == "[" for each in words)
        return opening == _OPENINGS[spec.kind] or is_element
    leaf = spec.leaves()[0]
    if opening != "{":
        return opening != "[" and not (opening == "(" and "names" in leaf.options)
    if not match:
        return leaf.length is not None
    elements = sum(each.text == "," for each in words) + 1
    length = match.length(leaf) or int(leaf.length is not None)
    is_closed = any(each.text == "}" for each in words)
    return "padded" in leaf.options or (elements == length if is_closed else elements <= length)


def neighbours(phrase: Phrase) -> list[str]:
    """The other names in the braces that hold the word."""
    sides = reversed(phrase.words[: phrase.at]), phrase.words[phrase.at + 1 :]
    inside = (takewhile(lambda each: each.text not in ("{", "}"), side) for side in sides)
    return [each.text for side in inside for each in side if each.kind == "name"]


def _open_bracket(words: list[Word]) -> str:
    brackets = [""]
    for word in words:
        if word.text in CLOSING:
            brackets.append(word.text)
        elif word.text == CLOSING.get(brackets[-1]):
            brackets.pop()
    return brackets[-1]
