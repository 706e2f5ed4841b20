"""What the `asm` statements of one file leave open for each other: names, and braces."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ptxkit.inline.recognition import without_comments
from ptxkit.inline.statements import Asm, Unread, Variant

_BRACE = re.compile(r"[{}]")
_WORD = re.compile(r"(?<![.\w$])(?!\d)[\w$]+")
_DECLARATION = re.compile(
    r"(?:\A|(?<=[;{}\n]))[ \t]*+((?:\.extern\s++)?"
    r"\.(?:reg|local|shared|param|global|const|func)\b[^;{}]*+;|[\w$%]++\s*+:(?!:))"
)
_HAS_INSTRUCTION = re.compile(r"(?:\A|[;{}])\s*+[@a-z]")


class Braces(NamedTuple):
    """The offsets of those that have no partner in their statement."""

    opening: list[int]
    closing: list[int]
    open_text: str  # all that stands in no closed block, with no comments

    @staticmethod
    def of(text: str) -> Braces:
        text = without_comments(text)
        opening, closing = [], []
        blocks: list[tuple[int, int]] = []
        for found in _BRACE.finditer(text):
            if found[0] == "{":
                opening.append(found.start())
            elif opening:
                start = opening.pop()
                while blocks and blocks[-1][0] > start:
                    blocks.pop()
                blocks.append((start, found.end()))
            else:
                closing.append(found.start())
        bounds = [0, *(at for block in blocks for at in block), len(text)]
        kept = (text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
        return Braces(opening, closing, "{}".join(kept))


class Neighbours:
    def __init__(self, variants: Iterable[Variant]) -> None:
        variants = list(variants)
        self._statements = [each for each in variants if isinstance(each, Asm)]
        self._unread = "\n".join(each.known_text for each in variants if isinstance(each, Unread))
        self._braces = {id(each): Braces.of(each.text.text) for each in self._statements}
        self._declarations: dict[str, list[tuple[Asm, str]]] = defaultdict(list)
        for asm in self._statements:
            for text in _DECLARATION.findall(self._braces[id(asm)].open_text):
                for name in _WORD.findall(text):
                    self._declarations[name].append((asm, text.replace("%%", "%")))

    def declarations_for(self, asm: Asm) -> list[str]:
        """Those of other statements that it may use: for each name, the nearest before it."""
        found = []
        for word in dict.fromkeys(_WORD.findall(asm.text.text)) if self._declarations else ():
            named = self._declarations.get(word) or self._declarations.get(_stem(word), [])
            others = [each for each in named if each[0].place != asm.place]
            earlier = [each for each in others if _position(each[0]) < _position(asm)]
            found += [text for _, text in earlier[-1:] or others[:1]]
        return list(dict.fromkeys(found))

    def is_used_elsewhere(self, name: str) -> bool:
        """Whether a statement uses a name, or one of its numbered ones, without declaring it."""
        return name.lstrip("%") in self._borrowed or self.may_declare(name)

    def may_declare(self, name: str) -> bool:
        """Whether a statement that could not be read has the name."""
        return not self._unread_words.isdisjoint((name.lstrip("%"), _stem(name.lstrip("%"))))

    def completes(self, asm: Asm) -> bool:
        """Whether other statements may have the partners of its braces."""
        opening, closing, _ = self._braces[id(asm)]
        if not _HAS_INSTRUCTION.search(without_comments(asm.text.text)):
            return True  # braces are all that it is there for
        others = [*(self._braces[id(e)] for e in self._statements if e.place != asm.place)]
        others.append(Braces.of(self._unread))
        is_closed = not opening or any(each.closing for each in others)
        return is_closed and (not closing or any(each.opening for each in others))

    @cached_property
    def _unread_words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self._unread))

    @cached_property
    def _borrowed(self) -> set[str]:
        names = set()
        for asm in self._statements:
            text = without_comments(asm.text.text)
            declared = {name for each in _DECLARATION.findall(text) for name in _WORD.findall(each)}
            for word in _WORD.findall(text):
                if declared.isdisjoint((word, _stem(word))):
                    names |= {word, _stem(word)}
        return names


def _stem(name: str) -> str:
    """`t<4>` declares `t0`."""
    return name.rstrip("0123456789")


def _position(asm: Asm) -> tuple[int, int]:
    return (asm.place.use or asm.place.range)[0], asm.place.range[0]
