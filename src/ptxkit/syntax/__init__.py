"""From text to the tree: the tokenizer and the parser."""

from ptxkit.nodes.module import format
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
