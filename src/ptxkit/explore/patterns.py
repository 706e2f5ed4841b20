"""Patterns for instructions, such as `ld.global`, `.f64` and `*mma*`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from fnmatch import fnmatchcase

from ptxkit.diagnostics import did_you_mean, quoted
from ptxkit.isa import table
from ptxkit.isa.matching import FormMatch
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import match_of

_COMMA = re.compile(r",(?![^\[]*\]) *")  # not one in a glob's brackets


class Patterns:
    """Matches what one of `wanted` does and none of `excluded`. Each may be a list with commas."""

    def __init__(self, wanted: str | Iterable[str], excluded: str | Iterable[str] = ()) -> None:
        self._wanted, self._excluded = _listed(wanted), _listed(excluded)
        self._verdicts: dict[FormMatch, bool] = {}

    def matches(self, instruction: Instruction) -> bool:
        match = match_of(instruction)
        if match is None:
            return self._fits(instruction.opcode + "".join(instruction.modifiers), {})
        if match not in self._verdicts:
            fields = match.opcode.fields
            enums = {text[1:]: fields[name].enum for name, text in match.written.items()}
            self._verdicts[match] = self._fits(match.mnemonic, enums)
        return self._verdicts[match]

    def doubts(self) -> list[str]:
        return [doubt for each in (*self._wanted, *self._excluded) if (doubt := each.doubt())]

    def _fits(self, mnemonic: str, enums: dict[str, str | None]) -> bool:
        is_wanted = any(each.fits(mnemonic, enums) for each in self._wanted)
        return is_wanted and not any(each.fits(mnemonic, enums) for each in self._excluded)


def _listed(texts: str | Iterable[str]) -> list[Pattern]:
    lists = [texts] if isinstance(texts, str) else texts
    return [Pattern(each) for text in lists for each in _COMMA.split(text)]


class Pattern:
    """An opcode's first word, which may be left out, and modifiers that must all be present."""

    def __init__(self, text: str) -> None:
        head, *self._words = text.split(".")
        if not text or not all(self._words) or len(text.split()) != 1:
            raise ValueError(f"{quoted(text)} is not a pattern such as `ld.global` or `.f64`")
        self._text, self._head = text, head or "*"
        self._words.sort(key=_is_glob)  # so that a glob does not take what a plain word needs

    def doubt(self) -> str | None:
        """A warning, with a suggestion, if no known instruction can match; else None."""
        head, wanted, known = _loosened(self._head), [*map(_loosened, self._words)], set[str]()
        names = table.index().headings
        for name in (each for each in names if _covers(head, each.partition(".")[0])):
            words = _words_of(name)
            if not _missing(wanted, words):
                return None
            known |= words
        wrong, choices = (_missing(wanted, known), known) if known else ([head], set(names))
        parts = self._text.split(".")
        near = get_close_matches(wrong[0], choices, cutoff=0.5) if wrong else []
        mended = (".".join(new if each == wrong[0] else each for each in parts) for new in near)
        hints = did_you_mean(self._text, {*mended} - {self._text})
        return "; ".join([f"no known instruction matches {quoted(self._text)}", *hints])

    def fits(self, mnemonic: str, enums: dict[str, str | None]) -> bool:
        """Words match in any order, but those of one enum keep theirs: `cvt.f32.f16` widens."""
        if _is_glob(self._text) and fnmatchcase(mnemonic, self._text):
            return True
        head, *words = mnemonic.split(".")
        free = dict(enumerate(words))
        for wanted in self._words:
            at = next((at for at, word in free.items() if _covers(wanted, word)), None)
            if at is None:
                return False
            enum = enums.get(free.pop(at))
            if enum and not _is_glob(wanted):
                free = {i: word for i, word in free.items() if i > at or enums.get(word) != enum}
        return _covers(self._head, head)


def _words_of(opcode: str) -> set[str]:
    """All that can follow an opcode's first word. `::ld` is joined to its last: `wait::ld`."""
    words = opcode.split(".")
    modifiers = table.opcode(opcode).modifiers()
    return {*words[1:], *(each[1:] if each[0] == "." else words[-1] + each for each in modifiers)}


def _missing(wanted: list[str], words: set[str]) -> list[str]:
    return [each for each in wanted if not any(_covers(each, word) for word in words)]


def _loosened(word: str) -> str:
    """Drops what follows a `*`, since that may match a later word of the mnemonic."""
    return "".join(word.partition("*")[:2])


def _covers(wanted: str, word: str) -> bool:
    """`shared` covers `shared::cta`, and `const` the banked `const[2]`."""
    stems = (word, word.partition("::")[0], word.partition("[")[0])
    return word.startswith(f"{wanted}::") or any(fnmatchcase(stem, wanted) for stem in stems)


def _is_glob(text: str) -> bool:
    return any(char in text for char in "*?[")
