"""Tables and colour on a terminal, and plain lines in a pipe. Control characters are escaped."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ptxkit.cli import console
from ptxkit.diagnostics import printable
from ptxkit.explore.demangling import demangle
from ptxkit.explore.wording import short_name

_CODES = {
    "bold": 1,
    "dim": 2,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "blue": 34,
    "magenta": 35,
    "cyan": 36,
}
_WIDEST_PADDING = 60  # so that one long cell does not widen every row
_NARROWEST_NAME = 30


class Column(NamedTuple):
    title: str = ""
    style: str = ""
    is_number: bool = False


class Display:
    """Prints to stdout, in the way that suits where it leads."""

    def __init__(self) -> None:
        self.width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        self.has_color = console.has_color(sys.stdout)

    def paint(self, text: str, style: str) -> str:
        """Colours text that has already been through `printable`."""
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.has_color and style else text

    def line(self, *parts: str | tuple[str, str]) -> None:
        """Each part is text, or text and its style."""
        pairs = ((each, "") if isinstance(each, str) else each for each in parts)
        print("".join(self.paint(printable(text), style) for text, style in pairs))

    def name(self, mangled: str, *, beside: int = 0) -> str:
        """Demangled; on a terminal, short enough for a line that has `beside` other characters."""
        if self.width is None:
            return demangle(mangled)
        return short_name(mangled, max(self.width - beside, _NARROWEST_NAME))

    def bar(self, length: int) -> str:
        has_blocks = self.width and sys.stdout.encoding.lower().startswith("utf")
        return ("\N{LOWER SEVEN EIGHTHS BLOCK}" if has_blocks else "#") * length

    def table(self, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
        """Indented, with a heading if the columns have titles."""
        cells = [[printable(cell) for cell in row] for row in rows]
        if cells:
            (_print_plainly if self.width is None else self._print_richly)(columns, cells)

    def wide_table(self, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
        """No cell is cut or folded, however narrow the terminal. The columns need titles."""
        cells = [[column.title for column in columns], *([*map(printable, row)] for row in rows)]
        for at, padded in enumerate(_padded(columns, cells)):
            styles = [column.style if at else "dim" for column in columns]
            padded[-1] = padded[-1].rstrip()
            print("  ".join(map(self.paint, padded, styles)))

    def _print_richly(self, columns: Sequence[Column], rows: list[list[str]]) -> None:
        from rich.console import Console
        from rich.padding import Padding
        from rich.table import Table
        from rich.text import Text

        titled = any(column.title for column in columns)
        table = Table(box=None, pad_edge=False, show_header=titled, header_style="dim")
        for at, (title, style, is_number) in enumerate(columns):
            table.add_column(
                title,
                style=style,
                justify="right" if is_number else "left",
                overflow="fold",
                no_wrap=at < len(columns) - 1,
                max_width=_WIDEST_PADDING if at < len(columns) - 1 else None,
            )
        for row in rows:
            table.add_row(*map(Text, row))
        terminal = Console(width=self.width, color_system="standard" if self.has_color else None)
        with terminal.capture() as captured:
            terminal.print(Padding.indent(table, 2))
        print(captured.get(), end="")


def _print_plainly(columns: Sequence[Column], rows: list[list[str]]) -> None:
    if any(titles := [column.title for column in columns]):
        rows = [titles, *rows]
    for padded in _padded(columns, rows):
        print(f"  {'  '.join(padded)}".rstrip())


def _padded(columns: Sequence[Column], rows: list[list[str]]) -> Iterator[list[str]]:
    widths = [min(max(map(len, cells)), _WIDEST_PADDING) for cells in zip(*rows, strict=True)]
    for row in rows:
        yield [
            cell.rjust(width) if column.is_number else cell.ljust(width)
            for cell, column, width in zip(row, columns, widths, strict=True)
        ]
