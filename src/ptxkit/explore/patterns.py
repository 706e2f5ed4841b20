"""Patterns for instructions, such as `ld.global`, `.f64` and `*mma*`."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase

from ptxkit.diagnostics import did_you_mean, quoted
from ptxkit.isa import table
from ptxkit.isa.matching import Match
from ptxkit.nodes import Instruction


class Pattern:
    """An opcode's first word, or nothing; then words that must follow it, each after a dot."""

    def __init__(self, text: str) -> None:
        head, *self._words = text.split(".")
        if not text or not all(self._words) or len(text.split()) != 1:
            raise ValueError(f"{quoted(text)} is not a pattern such as `ld.global` or `.f64`")
        self._text, self._head = text, head or "*"
        self._words.sort(key=_is_glob)  # so that a glob does not take what a plain word needs
        self._verdicts: dict[Match, bool] = {}

    def matches(self, instruction: Instruction) -> bool:
        match = instruction._match
        if match is None:
            return self._fits(instruction.opcode + "".join(instruction.modifiers), {})
        if match not in self._verdicts:
            fields = match.opcode.fields
            enums = {text[1:]: fields[name].enum for name, text in match.written.items()}
            self._verdicts[match] = self._fits(match.mnemonic, enums)
        return self._verdicts[match]

    def doubt(self) -> str | None:
        """Why no instruction of the table can match, if none can."""
        names = table.index().headings
        if _is_glob(self._text) and any(fnmatchcase(name, self._text) for name in names):
            return None
        opcodes = [name for name in names if _covers(self._head, name.partition(".")[0])]
        known: set[str] = set()
        for name in opcodes:
            modifiers = (each.removeprefix(".") for each in table.opcode(name).modifiers())
            words = {*name.split(".")[1:], *modifiers}
            words |= {name.rpartition(".")[2] + each for each in words if each.startswith("::")}
            if not self._missing_from(words):
                return None
            known |= words
        if self._head == "*" or not _is_glob(self._head) or not opcodes:
            return "; ".join(
                [f"no known instruction matches {quoted(self._text)}", *self._hint(known)]
            )
        return None

    def _hint(self, known: set[str]) -> tuple[str, ...]:
        if not known:
            return did_you_mean(self._text, self._respelled(self._head, table.index().headings))
        wrong = self._missing_from(known)
        return did_you_mean(self._text, self._respelled(wrong[0], known)) if wrong else ()

    def _respelled(self, wrong: str, choices: Iterable[str]) -> list[str]:
        from difflib import get_close_matches

        words = self._text.split(".")
        near = get_close_matches(wrong, list(choices), cutoff=0.5)
        return [".".join(choice if each == wrong else each for each in words) for choice in near]

    def _missing_from(self, words: set[str]) -> list[str]:
        return [each for each in self._words if not any(_covers(each, word) for word in words)]

    def _fits(self, mnemonic: str, enums: dict[str, str | None]) -> bool:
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


def _covers(wanted: str, word: str) -> bool:
    """`shared` covers `shared::cta`, and `const` the banked `const[2]`."""
    stems = (word, word.partition("::")[0], word.partition("[")[0])
    return word.startswith(f"{wanted}::") or any(fnmatchcase(stem, wanted) for stem in stems)


def _is_glob(text: str) -> bool:
    return any(char in text for char in "*?[")
