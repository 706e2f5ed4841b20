"""Problems found in PTX, and how they are shown."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.source import Span

_CONTEXT = 60  # characters of a long line shown on each side of the caret
_QUOTED = 60  # characters of the input that a message repeats


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Diagnostic(NamedTuple):
    """One problem. `span` is None where the node at fault was built, not parsed."""

    code: str
    severity: Severity
    message: str
    span: Span | None
    notes: tuple[str, ...] = ()

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return printable(f"{place}{self.severity}[{self.code}]: {self.message}")

    def render(self, *, color: bool = False) -> str:
        """The message with its source line, a caret and its notes."""

        def paint(style: str, text: str) -> str:
            return f"\x1b[{style}m{text}\x1b[0m" if color else text

        accent = "1;31" if self.severity is Severity.ERROR else "1;33"
        title = paint(accent, f"{self.severity}[{printable(self.code)}]")
        lines = [title + paint("1", f": {printable(self.message)}")]
        margin = " " * len(str(self.span.line) if self.span else " ")
        if self.span:
            lines.append(f"{margin}{paint('34', '-->')} {printable(str(self.span))}")
        if self.span and self.span._source.text:
            before, marked, after = _excerpt(self.span)
            bar = paint("34", f"{margin} |")
            carets = paint(accent, "^" * max(len(marked), 1))
            lines.append(bar)
            lines.append(f"{paint('34', f'{self.span.line} |')} {before}{marked}{after}".rstrip())
            lines.append(f"{bar} {' ' * len(before)}{carets}")
        lines += [f"{margin} {paint('34', '=')} {printable(note)}" for note in self.notes]
        return "\n".join(lines)


class ParseError(ValueError):
    """The text is not PTX. `diagnostics` has every problem found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return render_all(self.diagnostics)


def error(code: str, message: str, span: Span | None, *notes: str) -> Diagnostic:
    return Diagnostic(code, Severity.ERROR, message, span, notes)


def warning(code: str, message: str, span: Span | None, *notes: str) -> Diagnostic:
    return Diagnostic(code, Severity.WARNING, message, span, notes)


def render_all(diagnostics: Sequence[Diagnostic], *, color: bool = False) -> str:
    parts = [each.render(color=color) for each in diagnostics[:MAX_PRINTED_DIAGNOSTICS]]
    return "\n\n".join([*parts, *rest_note(len(diagnostics))])


def rest_note(total: int) -> list[str]:
    """The line that counts the diagnostics past the limit, if there are any."""
    rest = total - MAX_PRINTED_DIAGNOSTICS
    return [f"... and {rest} more (the limit is {MAX_PRINTED_DIAGNOSTICS} a file)"] * (rest > 0)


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


def did_you_mean(word: str, candidates: Iterable[str]) -> tuple[str, ...]:
    """A note that names the candidate nearest to a misspelt word, or no note."""
    from difflib import SequenceMatcher, get_close_matches

    word = word[:_QUOTED].lower()
    # difflib is slow, and a file may have thousands of errors. A slip leaves one end intact.
    alike = (
        c
        for c in candidates
        if word[:2] == c[:2].lower() or word[-2:] == c[-2:].lower() or len(word) < 5
    )
    by_lower_case = {candidate.lower(): candidate for candidate in alike}

    def nearness(candidate: str) -> tuple[float, bool]:
        return SequenceMatcher(None, candidate, word).ratio(), candidate[:2] == word[:2]

    near = get_close_matches(word, by_lower_case, n=5, cutoff=0.65)
    return (f"did you mean {quoted(by_lower_case[max(near, key=nearness)])}?",) if near else ()


def _escaped(char: str) -> str:
    is_stray_byte = "\udc80" <= char <= "\udcff"
    return f"\\x{ord(char) & 0xFF:02x}" if is_stray_byte else ascii(char)[1:-1]


def _excerpt(span: Span) -> tuple[str, str, str]:
    """The span's first line: what stands before the span, in it, and after it."""
    text, start = span._source.text, span.start
    before = text[max(start - _CONTEXT - 1, 0) : start].rpartition("\n")[2]
    if len(before) > _CONTEXT:
        before = "..." + before[-_CONTEXT:]
    rest = text[start : start + 2 * _CONTEXT + 1].partition("\n")[0].removesuffix("\r")
    if len(rest) > 2 * _CONTEXT:
        rest = rest[: 2 * _CONTEXT] + "..."
    width = min(span.end - start, 2 * _CONTEXT)

    def shown(part: str) -> str:
        return printable(part.replace("\t", "    "))

    return shown(before), shown(rest[:width]), shown(rest[width:])
