"""Between text and the tree: tokens, the parser, the formatter and JSON."""

from ptxkit.syntax.formatter import format
from ptxkit.syntax.parser import parse, parse_file, parse_instruction, parse_operand
from ptxkit.syntax.tokens import Token, TokenKind, tokenize

__all__ = [
    "Token",
    "TokenKind",
    "format",
    "parse",
    "parse_file",
    "parse_instruction",
    "parse_operand",
    "tokenize",
]
