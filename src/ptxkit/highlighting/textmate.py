"""The TextMate grammar, which `make generate` writes into the VS Code extension."""

import json

from ptxkit.highlighting.patterns import MULTILINE_TOKENS, TokenClass, line_patterns

SCOPES = {
    TokenClass.COMMENT: "comment",
    TokenClass.STRING: "string.quoted.double",
    TokenClass.NUMBER: "constant.numeric",
    TokenClass.OPCODE: "keyword.control.opcode",
    TokenClass.MODIFIER: "storage.modifier",
    TokenClass.TYPE: "support.type",
    TokenClass.SPACE: "storage.modifier.space",
    TokenClass.DIRECTIVE: "keyword.other.directive",
    TokenClass.REGISTER: "variable.other.register",
    TokenClass.SPECIAL_REGISTER: "variable.other.constant.register",
    TokenClass.LABEL: "entity.name.label",
    TokenClass.FUNCTION: "entity.name.function",
    TokenClass.TARGET: "constant.language.target",
    TokenClass.OPERATOR: "keyword.operator",
    TokenClass.PUNCTUATION: "punctuation",
    TokenClass.NAME: "variable.other",
    TokenClass.INVALID: "invalid.illegal",
}


def grammar() -> str:
    rules = [
        {"name": f"{SCOPES[token_class]}.ptx", "begin": begin, "end": end}
        for token_class, begin, end in MULTILINE_TOKENS
    ]
    rules += [
        {"name": f"{SCOPES[token_class]}.ptx", "match": pattern}
        for token_class, pattern in line_patterns()
    ]
    described = {
        "comment": "Generated from highlighting/patterns.py by tools/generate.py: edit that.",
        "name": "PTX",
        "scopeName": "source.ptx",
        "fileTypes": ["ptx"],
        "patterns": rules,
    }
    return json.dumps(described, indent=2) + "\n"
