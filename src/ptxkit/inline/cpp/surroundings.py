"""What a statement stands in: which function, and whether something may keep it from the GPU."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from ptxkit.inline.cpp.preprocessing import Preprocessed

_PUNCTUATION = re.compile(r"[{}();]")
_LONGEST_HEAD = 20_000
_DEVICE = re.compile(r"__(?:device|global)__\b")
_DECIDED_BY_COMPILER = re.compile(r"\bif\s*constexpr\b|\bif\b[^;{}]*__CUDA_ARCH")
_BRANCH = re.compile(r"\b(?:if|else|switch)\b")
_TEMPLATE = re.compile(r"template\s*<")
_ELSE = re.compile(r"\s*else\b")
_CALLED = re.compile(r"\b(?!\d)(\w++)\s*+(?:<[^()]{0,200}>\s*+)?\(")
_NOT_A_FUNCTION = re.compile(r"__\w+__|__declspec|decltype|sizeof|alignas|[A-Z_\d]+")
_CONTROL = frozenset({"if", "for", "while", "switch", "catch", "constexpr"})


class Surroundings(NamedTuple):
    function: str | None = None
    is_device: bool = False  # in a function that is compiled for the GPU alone
    is_conditional: bool = False  # under `if constexpr`, or in the argument of an unknown macro
    is_template: bool = False  # where any `if` may be decided by the compiler

    def under(self, head: str) -> Surroundings:
        """Those after a head such as `__device__ void f(int x)` or `if (x)`."""
        deciding = _BRANCH if self.is_template else _DECIDED_BY_COMPILER
        return Surroundings(
            self.function or _function_in(head),
            self.is_device or bool(_DEVICE.search(head) and "__host__" not in head),
            self.is_conditional or bool(deciding.search(head)),
            self.is_template or bool(_TEMPLATE.search(head)),
        )


class _Frame(NamedTuple):
    """An open bracket. `head` is where the statement that it belongs to starts."""

    outer: _Frame | None
    head: int
    bracket: int


class Walker:
    """Goes forward through a file, and keeps the brackets that are open."""

    def __init__(self, file: Preprocessed) -> None:
        self._outline = file.outline
        self._directives = file.directives[::-1]
        self._offset = self._head = 0
        self._frame: _Frame | None = None
        self._at_ifs: list[_Frame | None] = []
        self._known: dict[int, Surroundings] = {}

    def at(self, offset: int) -> Surroundings:
        # Each branch of an `#if` starts with the same brackets open.
        while self._directives and self._directives[-1].start < offset:
            word, start, _, _ = self._directives.pop()
            self._walk_to(start)
            if word.startswith("if"):
                self._at_ifs.append(self._frame)
            elif word.startswith("el") and self._at_ifs:
                self._frame = self._at_ifs[-1]
            elif word == "endif" and self._at_ifs:
                self._at_ifs.pop()
        self._walk_to(offset)
        around = self._inside(self._frame)
        return self._after(around, self._frame, self._head, offset)._replace(
            function=around.function
        )

    def skip_to(self, offset: int) -> None:
        """Passes over a statement, whose brackets match."""
        self._offset = self._head = offset

    def _walk_to(self, offset: int) -> None:
        for found in _PUNCTUATION.finditer(self._outline, self._offset, offset):
            sign, frame = found[0], self._frame
            if sign in "({":
                self._frame = _Frame(frame, self._head, found.start())
            elif sign != ";" and frame:
                self._frame = frame.outer
            self._head = frame.head if sign == ")" and frame else found.end()
        self._offset = max(self._offset, offset)

    def _inside(self, frame: _Frame | None) -> Surroundings:
        unknown = []
        while frame and frame.bracket not in self._known:
            unknown.append(frame)
            frame = frame.outer
        around = self._known[frame.bracket] if frame else Surroundings()
        for outer, head, bracket in reversed(unknown):
            if self._outline[bracket] == "(":
                around = around._replace(is_conditional=True)
            else:
                around = self._after(around, outer, head, bracket)
            self._known[bracket] = around
        return around

    def _after(
        self, around: Surroundings, frame: _Frame | None, start: int, end: int
    ) -> Surroundings:
        head = self._outline[max(start, end - _LONGEST_HEAD) : end]
        if frame and _ELSE.match(head):  # its `if` is somewhere earlier in the block
            first, last = (bisect_left(self._decided, at) for at in (frame.bracket, start))
            around = around._replace(is_conditional=around.is_conditional or first < last)
        return around.under(head)

    @cached_property
    def _decided(self) -> list[int]:
        """Where each `if` stands that the compiler decides."""
        return [each.start() for each in _DECIDED_BY_COMPILER.finditer(self._outline)]


def _function_in(head: str) -> str | None:
    names = (each[1] for each in _CALLED.finditer(head))
    name = next((each for each in names if not _NOT_A_FUNCTION.fullmatch(each)), None)
    return None if name in _CONTROL else name
