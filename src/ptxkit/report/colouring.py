"""Finds the comments, strings, numbers and keywords of the user's source, with Pygments."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import PurePath

from ptxkit.report.source_access import QuotableSources

Token = tuple[int, int, str]  # start, end, and a class of `highlighting.patterns`

_LANGUAGES = {".py": "python", ".mojo": "python", ".jl": "julia", ".rs": "rust", ".ll": "llvm"}
_LANGUAGES |= dict.fromkeys((".f", ".f90", ".f95", ".f03", ".cuf"), "fortran")
_CLASSES = {  # the first that fits
    "Token.Comment.Preproc": "directive",
    "Token.Comment": "comment",
    "Token.Literal.String": "string",
    "Token.Literal.Number": "number",
    "Token.Keyword.Type": "type",
    "Token.Keyword": "opcode",
    "Token.Operator.Word": "opcode",
    "Token.Name.Builtin": "special_register",
    "Token.Name.Decorator": "directive",
    "Token.Name.Function": "function",
}
_MOST_LINES = 5000  # a file is read from its start, so later lines stay plain


class Colouring:
    """Each file is read as far as it has been asked about."""

    def __init__(self, sources: QuotableSources) -> None:
        self._sources = sources
        self._files: dict[str, tuple[list[list[Token]], Iterator[list[Token]]]] = {}

    def tokens(self, path: str, number: int) -> list[Token]:
        if number > _MOST_LINES:
            return []
        if path not in self._files:
            text = "\n".join(self._sources.beginning(path, _MOST_LINES)).rstrip()
            self._files[path] = [], _tokens_by_line(text, PurePath(path).suffix.lower())
        done, coming = self._files[path]
        while len(done) < number:
            done.append(next(coming, []))
        return done[number - 1]


def _tokens_by_line(text: str, suffix: str) -> Iterator[list[Token]]:
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(_LANGUAGES.get(suffix, "cuda"))
    line: list[Token] = []
    column = 0
    for _, kind, value in lexer.get_tokens_unprocessed(f"{text}\n"):
        name = next((own for prefix, own in _CLASSES.items() if str(kind).startswith(prefix)), None)
        for at, piece in enumerate(value.split("\n")):
            if at:
                yield line
                line, column = [], 0
            end = column + len(piece.encode("utf-16-le", "surrogatepass")) // 2  # as JavaScript
            line += [(column, end, name)] if name and piece else []
            column = end
