"""The lines of a text with their numbers blurred, so that lines that look alike are equal.

`add.s32 %r25, %r7, 4;` and `add.s64 %r90, %r3, 8;` have one *stencil*, `add.s11 %r11, %r1, 1;`. It
keeps all that decides whether a line is well formed, and where its parts stand. A module of 100,000
lines has some 4,000 stencils.
"""

from io import BytesIO

_DIGITS = bytes.maketrans(b"23456789", b"11111111")
_WINDOW = 1 << 16  # characters that are blurred at a time


def stencil_of(text: str) -> bytes:
    """A byte for each character. A zero that may start a number stays, as in `0x1F` and `017`."""
    return text.encode("ascii", "replace").translate(_DIGITS).replace(b"10", b"11")


class Stencils:
    """`read_line(limit)` gives the next. One without its line end was cut short: `seek` past it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._window = BytesIO()
        self._start = self._end = 0
        self.read_line = self._window.readline

    def seek(self, position: int) -> None:
        if not self._start <= position < self._end:
            self._start, self._end = position, position + _WINDOW
            self._window.seek(0)
            self._window.write(stencil_of(self._text[position : self._end]))
            self._window.truncate()
        self._window.seek(position - self._start)
