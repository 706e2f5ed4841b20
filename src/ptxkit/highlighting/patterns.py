"""What each piece of PTX looks like, with the words taken from the instruction table.

A highlighter sees fragments and half-typed lines, so a pattern looks only at a token and its
neighbours. The first that matches wins, and white space matches none.

Python, JavaScript and Oniguruma must all read the patterns, so they have no possessive repeats
and look behind by a fixed width. They capture nothing, so that they can be joined. One that can
fail after a long word starts only where a word does, which keeps a search linear.
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from ptxkit.core_enums import Space, Type
from ptxkit.isa import table
from ptxkit.isa.model import Opcode
from ptxkit.isa.special_registers import SPECIAL_REGISTERS


class TokenClass(StrEnum):
    COMMENT = auto()
    STRING = auto()
    NUMBER = auto()
    OPCODE = auto()
    MODIFIER = auto()
    TYPE = auto()
    SPACE = auto()  # a state space
    DIRECTIVE = auto()
    REGISTER = auto()
    SPECIAL_REGISTER = auto()
    LABEL = auto()
    FUNCTION = auto()
    TARGET = auto()
    OPERATOR = auto()
    PUNCTUATION = auto()
    NAME = auto()
    INVALID = auto()


class MultilineToken(NamedTuple):
    """Runs from `begin` to `end`, or to the end of the text."""

    token_class: TokenClass
    begin: str
    end: str


MULTILINE_TOKENS = (
    MultilineToken(TokenClass.COMMENT, r"/\*", r"\*/"),
    MultilineToken(TokenClass.STRING, r"\.source_begin\b", r"^[ \t]*\.source_end(?=[ \t\r]*$)"),
)

_START = r"(?<![\w$%])"
_END = r"(?![\w$])"
_NAME = r"(?:[a-zA-Z][\w$]*|[_$%][\w$]+)"
_QUALIFIERS = r"(?:::\w+(?::\d+)?)*"
_NUMBER = r"\d+(?:\.\d*)?(?:[eE][+-]\d+)?\w*|\.\d+(?:[eE][+-]?\d+)?(?!\w)"


def _one_of(words: Iterable[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def _stands_alone(opcode: Opcode) -> bool:
    """`ret` does. `max` needs a modifier, and without one is some variable's name."""
    return "." in opcode.name or any(
        all(slot.optional for slot in form.slots) for form in opcode.forms
    )


def _opcodes() -> str:
    alone = {opcode.name for opcode in table.opcodes() if _stands_alone(opcode)}
    others = table.index().headings.keys() - alone
    return rf"{_START}(?:{_one_of(alone)}{_END}|{_one_of(others)}(?=[ \t]*\.))"


@cache
def line_patterns() -> tuple[tuple[TokenClass, str], ...]:
    """The tokens that stay within a line. `MULTILINE_TOKENS` come before them."""
    special = _one_of([*SPECIAL_REGISTERS, "WARP_SZ"])
    return (
        (TokenClass.COMMENT, r"//[^\r\n]*(?:\r(?!\n)[^\r\n]*)*"),
        (TokenClass.STRING, r'"[^"\n]*"'),
        (TokenClass.NUMBER, _NUMBER),
        (TokenClass.PUNCTUATION, r"[,;()\[\]{}]"),
        (TokenClass.TYPE, rf"\.{_one_of(Type)}{_END}"),
        (TokenClass.SPACE, rf"\.{_one_of(Space)}{_END}{_QUALIFIERS}"),
        (TokenClass.MODIFIER, rf"(?<=[\w$])(?:\.|::)[\w$]+{_QUALIFIERS}"),
        (TokenClass.DIRECTIVE, rf"\.[\w$]+{_QUALIFIERS}|@@DWARF|#[ \t]*[a-z]*"),
        (TokenClass.DIRECTIVE, rf"{_START}(?:function_name|inlined_at){_END}"),
        # A use of a label looks like any name, but NVIDIA's compilers and LLVM start it with `$L`.
        (TokenClass.LABEL, rf"{_START}(?:{_NAME}(?=[ \t]*:(?!:))|\$L[\w$]+)"),
        (TokenClass.SPECIAL_REGISTER, rf"{_START}{special}(?:\.[xyzw])?{_END}"),
        (TokenClass.REGISTER, r"%[\w$]+"),
        (TokenClass.FUNCTION, rf"(?:(?<=\.entry[ \t])|(?<=\.func[ \t])){_NAME}"),
        (TokenClass.OPCODE, _opcodes()),
        (TokenClass.TARGET, rf"{_START}(?:sm|compute)_\d+[af]?{_END}"),
        # After the list of its results, or before that of its parameters.
        (TokenClass.FUNCTION, rf"(?<=\)[ \t]){_NAME}|{_START}{_NAME}(?=[ \t]*\()"),
        (TokenClass.NAME, rf"{_NAME}|_"),
        (TokenClass.OPERATOR, r"<<|>>|[<>=!]=|&&|\|\||[-+*/%&|^~!?<>=@]"),
        (TokenClass.PUNCTUATION, r"[:.]"),
        # ptxas lets a string's final NUL and the DOS end-of-file character pass.
        (TokenClass.INVALID, r'"[^\r\n]*|[^\x00-\x7f\uFEFF]+|[^ \t\r\n\f\x00\x1a\uFEFF]'),
    )


def token_patterns() -> list[tuple[TokenClass, str]]:
    """Every token, for a whole text, where `^` and `$` match at each line."""
    multiline = [
        (token_class, rf"{begin}[\s\S]*?(?:{end}|(?![\s\S]))")
        for token_class, begin, end in MULTILINE_TOKENS
    ]
    return [*multiline, *line_patterns()]


@cache
def _scanner() -> tuple[re.Pattern[str], tuple[TokenClass, ...]]:
    classes, patterns = zip(*token_patterns(), strict=True)
    joined = "|".join(f"({pattern})" for pattern in patterns)
    return re.compile(rf"(?![ \t\r\n])(?:{joined})", re.ASCII | re.MULTILINE), classes


def classify(text: str) -> Iterator[tuple[TokenClass, int, int]]:
    """Each token's class, start and end."""
    scanner, classes = _scanner()
    for found in scanner.finditer(text):
        assert found.lastindex
        yield classes[found.lastindex - 1], found.start(), found.end()
