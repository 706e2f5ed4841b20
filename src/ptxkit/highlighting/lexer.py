"""The Pygments lexer named `ptxkit`."""

from collections.abc import Iterator

from pygments import token
from pygments.lexer import Lexer

_TOKEN_TYPES = {
    "comment": token.Comment,
    "string": token.String,
    "number": token.Number,
    "opcode": token.Keyword,
    "modifier": token.Keyword.Pseudo,
    "type": token.Keyword.Type,
    "space": token.Keyword.Declaration,
    "directive": token.Name.Attribute,
    "register": token.Name.Variable,
    "special_register": token.Name.Builtin,
    "label": token.Name.Label,
    "function": token.Name.Function,
    "target": token.Name.Constant,
    "operator": token.Operator,
    "punctuation": token.Punctuation,
    "name": token.Name,
    "invalid": token.Error,
}


class PtxkitLexer(Lexer):
    """NVIDIA PTX. The name `ptx` and the files `*.ptx` stay with Pygments' own lexer."""

    name = "PTX (ptxkit)"
    aliases = ("ptxkit",)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, token._TokenType, str]]:
        # Pygments imports every plugin to guess a file's language, so the table waits until now.
        from ptxkit.highlighting.patterns import classify

        position = 0
        for token_class, start, end in classify(text):
            if position < start:
                yield position, token.Whitespace, text[position:start]
            yield start, _TOKEN_TYPES[token_class], text[start:end]
            position = end
        if position < len(text):
            yield position, token.Whitespace, text[position:]
