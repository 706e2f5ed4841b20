"""The turns of phrase that messages share."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product

_QUOTED = 60  # characters of the input that a message repeats


class Suggestion(str):
    """A note that proposes other text for a word. In a diagnostic, each choice becomes a fix."""

    written: str
    choices: tuple[str, ...]

    @staticmethod
    def of(written: str, *choices: str, note: str | None = None) -> Suggestion:
        suggestion = Suggestion(note or f"did you mean {one_of(choices)}?")
        suggestion.written, suggestion.choices = written, choices
        return suggestion


def did_you_mean(word: str, candidates: Iterable[str]) -> tuple[Suggestion, ...]:
    """A note that names what a misspelt word was likely meant to be, or no note.

    A guess is likely if it is close, and no other is as close. A word with another number, as
    `.v3` has beside `.v4`, is no slip of the fingers, unless two digits have changed places.
    """
    from difflib import SequenceMatcher, get_close_matches

    lower = word[:_QUOTED].lower()
    # difflib is slow, and a file may have thousands of errors. A slip leaves one end intact.
    heads, tails = (_in_any_case(each * (len(lower) > 4)) for each in (lower[:2], lower[-2:]))
    by_lower_case = {c.lower(): c for c in candidates if c.startswith(heads) or c.endswith(tails)}

    def nearness(candidate: str) -> tuple[bool, float, bool]:
        ratio = SequenceMatcher(None, candidate, lower).ratio()
        return sorted(candidate) == sorted(lower), ratio, candidate[:2] == lower[:2]

    near = get_close_matches(lower, by_lower_case, n=8, cutoff=0.65)
    if not near:
        return ()
    best, *others = sorted(near, key=nearness, reverse=True)
    is_renumbered = without_numbers(best) == without_numbers(lower) and not nearness(best)[0]
    if is_renumbered or (others and nearness(others[0]) == nearness(best)):
        return ()
    return (Suggestion.of(word, by_lower_case[best]),)


def _in_any_case(letters: str) -> tuple[str, ...]:
    return tuple(map("".join, product(*({each, each.upper()} for each in letters))))


def without_numbers(word: str) -> str:
    """What words have in common that differ only in their numbers."""
    return re.sub(r"\d+", "0", word)


def printable(text: str) -> str:
    """Text from the input, with control characters and stray bytes spelled as escapes."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def quoted(text: object) -> str:
    """A piece of the input as a message names it: in backticks, and cut if it is long."""
    shown = str(text)
    return f"`{shown}`" if len(shown) <= _QUOTED else f"`{shown[:_QUOTED]}...`"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def one_of(choices: Iterable[object]) -> str:
    """`a`, `b` or `c`."""
    *others, last = map(quoted, choices)
    return f"{', '.join(others)} or {last}" if others else last


def _escaped(char: str) -> str:
    is_stray_byte = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) & 0xFF:02x}" if is_stray_byte else ascii(char)[1:-1]
