"""The statement around an offset, as a row of words. It need not be finished, or even valid.

The tree is of no use for the line being typed, and inline PTX has none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ptxkit.nodes.comments import EMBEDDED_SOURCE
from ptxkit.syntax.recovery import MODULE_WORDS, SECTIONS, starts_code

# Looser than PTX's tokens: a lone `%`, `.` or `.shared:` is a word that has just been begun.
_WORD = re.compile(
    rf"""(?P<comment>//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)|\#[^\r\n]*+|{EMBEDDED_SOURCE})
       | (?P<string>"[^"\r\n]*+"?)
       | (?P<number>\d++(?:\.\d*+)?(?:[eE][+-]\d++)?\w*+|(?<![\w$])\.\d++(?:[eE][+-]?\d++)?(?!\w))
       | (?P<name>[a-zA-Z_$%][\w$]*+)
       | (?P<dotted>\.[\w$:]*+)
       | (?P<sign>[^\s\ufeff])""",
    re.ASCII | re.VERBOSE,
)
CLOSING = {"{": "}", "[": "]", "(": ")"}
_AWAITS_MORE = frozenset(",|=+-!([{")
_MOST_WORDS_AFTER = 2000  # an initialiser may have a million


class Word(NamedTuple):
    kind: str  # a group of `_WORD`
    text: str
    start: int
    end: int


class Phrase(NamedTuple):
    """`words[at]` is the word at the offset; an empty one if the offset is between words."""

    words: list[Word]
    at: int
    follows_label: bool

    @property
    def word(self) -> Word:
        return self.words[self.at]

    @property
    def is_heading(self) -> bool:
        return _is_heading(self.words)

    @property
    def mnemonic_at(self) -> range:
        """Which words are the opcode and its modifiers. None are, in a directive."""
        return _mnemonic_at(self.words)

    @property
    def mnemonic(self) -> str:
        return "".join(self.words[at].text for at in self.mnemonic_at)


def words_in(text: str, start: int, end: int) -> Iterator[Word]:
    for found in _WORD.finditer(text, start, end):
        yield Word(found.lastgroup or "sign", found[0], *found.span())


def phrase_at(text: str, offset: int, start: int = 0, *, is_typing: bool = False) -> Phrase | None:
    """None in a comment. `start` is where this statement, or an earlier one, begins.

    The word is that under the offset, or else that just before it. `is_typing` asks for the latter.
    """
    splitter, words = _Splitter(text), words_in(text, start, len(text))
    near: list[Word] = []  # those that touch the offset, and the next
    for word in words:
        if word.end < offset:
            splitter.add(word)
            continue
        near.append(word)
        if word.start > offset:
            break
    holding = [each for each in near if _holds(each, offset)]
    current = holding[0 if is_typing else -1] if holding else Word("name", "", offset, offset)
    if current.kind == "comment":
        return None
    for word in (each for each in near if each.start < current.start):
        splitter.add(word)
    splitter.add(current)
    phrase = Phrase(splitter.words, len(splitter.words) - 1, splitter.follows_label)
    later = [each for each in near if each.start >= current.end]
    for word in chain(later, islice(words, _MOST_WORDS_AFTER)):
        splitter.add(word)
        if splitter.words is not phrase.words:
            break
    return phrase


def _holds(word: Word, offset: int) -> bool:
    """Whether what is typed at an offset becomes part of a word."""
    if word.kind == "string":
        return word.start < offset < word.end + (not word.text.endswith('"', 1))
    if word.kind == "comment":
        is_closed = word.text.startswith("/*") and word.text.endswith("*/", 2)
        return word.start < offset < word.end + (not is_closed)
    return word.kind != "sign" and word.start <= offset <= word.end


def _is_heading(words: list[Word]) -> bool:
    return any(each.text in (".entry", ".func") for each in words[:2])


def _mnemonic_at(words: list[Word]) -> range:
    first = 0
    if words and words[0].text == "@":
        first = 3 if words[1:2] and words[1].text == "!" else 2
    if first >= len(words) or words[first].kind != "name":
        return range(first, first)
    modifiers = takewhile(lambda each: each.kind == "dotted", islice(words, first + 1, None))
    return range(first, first + 1 + sum(1 for _ in modifiers))


class _Splitter:
    """`words` are those of the last statement. Each new statement gets a new list."""

    def __init__(self, text: str) -> None:
        self.words: list[Word] = []
        self.follows_label = False
        self._text = text
        self._open: list[str] = []
        self._is_finished = True

    def add(self, word: Word) -> None:
        if word.kind == "comment":
            return
        if self._is_finished or self._starts_another(word):
            self.follows_label = len(self.words) == 2 and self.words[1].text == ":"
            self.words, self._open = [], []
        is_label = word.text == ":" and len(self.words) == 1
        is_brace_of_block = word.text in ("{", "}") and not self.words
        self._is_finished = is_label or is_brace_of_block or word.text == ";"
        self.words.append(word)
        if word.text in CLOSING:
            self._open.append(CLOSING[word.text])
        elif self._open[-1:] == [word.text]:
            self._open.pop()

    def _starts_another(self, word: Word) -> bool:
        words, last = self.words, self.words[-1]
        if word.text == "}":
            return "}" not in self._open
        if word.text == "{" and (_is_heading(words) or words[0].text in SECTIONS):
            return True
        if self._text.find("\n", last.end, word.start) < 0:
            return False
        if _is_heading(words):
            return not self._open and word.text in MODULE_WORDS and word.text != ".pragma"
        mnemonic = _mnemonic_at(words)
        if word.kind == "dotted":
            return words[0].kind != "dotted" or not self._open
        if len(words) == mnemonic.start:  # a guard on a line of its own
            return word.kind != "name"
        if word.text and starts_code(self._text, word.start):
            return True
        is_awaited = last.text in _AWAITS_MORE or self._open or len(words) == mnemonic.stop
        return not is_awaited and (word.kind == "name" or word.text == "{")
