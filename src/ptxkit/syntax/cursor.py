"""The parser's place in the text: one token at a time, made when it is reached."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.limits import MAX_DEPTH
from ptxkit.nodes.base import N
from ptxkit.nodes.literals import RESERVED_WORDS, SpelledInt, literal_value
from ptxkit.source import Source, Span
from ptxkit.syntax.tokens import TOKEN, without_final_nuls

T = TypeVar("T")


class Fault(Exception):
    """A syntax error. It abandons the statement being read, and the parser goes on at the next."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


class Cursor:
    """`kind` is a `TokenKind`'s value, or `end`; `last_end` is where the token before ended."""

    __slots__ = ("end", "kind", "last_end", "owner", "source", "start", "text", "token")

    def __init__(self, source: Source, *, shared: bool = False) -> None:
        self.source = source
        self.text = without_final_nuls(source.text)
        self.owner = source.text if shared else source  # what its nodes get as their `_source`
        self.seek(0)

    def seek(self, position: int) -> None:
        """Reads the token that follows `position`."""
        found = TOKEN.match(self.text, position)
        assert found and found.lastgroup
        self.kind = kind = found.lastgroup
        self.token = found[kind]
        self.start, self.end = found.span(kind)
        self.last_end = position

    def advance(self) -> str:
        """Moves on, and returns the token passed. Within a statement, line markers are trivia."""
        token, end = self.token, self.end
        self.seek(end)
        while self.kind == "line_marker":
            self.seek(self.end)
            self.last_end = end
        return token

    def peek(self) -> str:
        found = TOKEN.match(self.text, self.end)
        assert found and found.lastgroup
        return found[found.lastgroup]

    def starts_line(self) -> bool:
        return self.text.find("\n", self.last_end, self.start) >= 0

    def take(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str, wanted: str = "") -> None:
        if not self.take(token):
            raise self.expected(wanted or f"`{token}`")

    def semicolon(self, wanted: str = "`;`") -> None:
        if self.take(";"):
            return
        if self.kind != "invalid" and (self.starts_line() or self.token in ("}", "")):
            from ptxkit.diagnostics import Fix, TextEdit  # a sound module does without

            message = f"expected {wanted}, found {self._found()}"
            gap = self.span(self.last_end, 0)
            is_safe = self.token in ("}", "") or not self._may_be_operand()  # or a comma is missing
            fix = Fix("add `;`", (TextEdit(gap, ";"),), is_safe)
            raise Fault(error("missing-semicolon", message, gap)._replace(fixes=(fix,)))
        raise self.expected(wanted)

    def name(self, wanted: str = "a name") -> str:
        if self.kind != "name" or self.token in RESERVED_WORDS:
            notes = ["it is a reserved word"] if self.token in RESERVED_WORDS else []
            raise self.expected(wanted, *notes)
        return self.advance()

    def string(self) -> str:
        if self.kind != "string":
            raise self.expected("a string")
        return self.advance()[1:-1]

    def number(self, wanted: str) -> int | float:
        """The value of the present token, without passing it."""
        if self.kind != "number" and self.token != "WARP_SZ":
            raise self.expected(wanted)
        try:
            return literal_value(self.token)
        except ValueError as problem:
            raise self.fault("bad-number", f"{quoted(self.token)} {problem}") from None

    def integer(self, wanted: str = "an integer") -> int:
        value = self.number(wanted)
        if not isinstance(value, int):
            raise self.expected(wanted)
        text = self.advance()
        return value if text == str(value) else SpelledInt(value, text)

    def separated(self, read: Callable[[Cursor], T]) -> tuple[T, ...]:
        """One or more of something, with commas between."""
        items = [read(self)]
        while self.take(","):
            items.append(read(self))
        return tuple(items)

    def made(self, cls: type[N], start: int, *values: Any) -> N:
        """A node that reaches from `start` to the last token passed."""
        return cls._parsed(values, self.owner, start, self.last_end)

    def span(self, start: int, length: int) -> Span:
        return Span(self.source, start, start + length)

    def fault(self, code: str, message: str, *notes: str, span: Span | None = None) -> Fault:
        """An error at `span`, or else at the present token."""
        return Fault(error(code, message, span or self.span(self.start, len(self.token)), *notes))

    def expected(self, wanted: str, *notes: str) -> Fault:
        if self.kind == "invalid":
            return self.fault("bad-character", *_complaint(self.token))
        message = f"expected {wanted}, found {self._found()}"
        span = self.span(self.last_end, 0) if self.kind == "end" else None
        return self.fault("syntax", message, *notes, span=span)

    def too_deep(self, what: str) -> Fault:
        return self.fault("too-deep", f"{what} nested deeper than the limit of {MAX_DEPTH} levels")

    def _may_be_operand(self) -> bool:
        if self.kind == "name":
            return self.token.startswith("%") or self.peek() in (",", ";")
        return self.kind != "dot_word" and self.token != "@"

    def _found(self) -> str:
        return "the end of the file" if self.kind == "end" else quoted(self.token)


def explained(problem: Diagnostic, start: int) -> Diagnostic:
    """In better words, if the statement at `start` shows a habit from C or CUDA."""
    from ptxkit.syntax.habits import explain_habit  # only errors need it

    return explain_habit(problem, start) or problem


def _complaint(token: str) -> tuple[str, ...]:
    if token.startswith("/*"):
        return ("this comment is never closed",)
    if token.startswith('"'):
        return ("this string is not closed on its line",)
    if token == ".":
        return ("a word must follow this `.`",)
    if token.split(None, 1)[:1] == ["#"]:
        return ("`#` does not start a comment in PTX", "write `//`")
    if token.startswith("#"):
        return (
            f"{quoted(token.split()[0])} is not PTX, which has no preprocessor",
            "is this CUDA source? `nvcc -ptx` makes PTX of it, and `cpp` expands macros",
        )
    return (f"unexpected character {quoted(token[0])}",)
