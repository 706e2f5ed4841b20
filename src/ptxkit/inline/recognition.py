"""Tells PTX from other text: from a CPU's or another GPU's assembly, and from ordinary strings."""

from __future__ import annotations

import re
from functools import lru_cache

from ptxkit.inline.statements import HOLE, Asm, ModuleString, SourcePlace
from ptxkit.inline.traced import Traced
from ptxkit.isa import table
from ptxkit.isa.types import REGISTER_TYPES

_COMMENT = re.compile(r'//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|"[^"\n]*+"')
_FIRST_WORD = re.compile(
    r"(?:\A|(?<=[;{}\n]))[ \t]*+(?:[\w$%=]++\s*+:(?!:)\s*+)?+(?:@[!\w%$]++\s++)?+([\w.:]++)\s*+(;?)"
)
_DETACHED = re.compile(r"(?<=\w)[ \t]+(?=\.[a-z])")  # as in `xor .b32`
_AMD = re.compile(r"\s*(?:[sv]|ds|buffer|global|flat)_\w+(?:\s|\Z|;)")
_HEADER = re.compile(r"\s*\.version\s+\S+\s+\.target\s")
_DEFINITION = re.compile(r"\.(?:entry|func)\b")
_TO_BE_FILLED = re.compile(
    rf"{HOLE}|%[sdiu](?![\w<])|%\(\w+\)|\$\{{|\{{\{{|\{{\w*\}}[\w.]|[\w.]\{{\w*\}}|\{{\}}|@\w+@"
)


def without_comments(ptx: str) -> str:
    """With spaces for comments and strings, so that the offsets stay."""
    return _COMMENT.sub(lambda found: " " * len(found[0]), ptx)


def is_ptx(asm: Asm) -> bool:
    if asm.is_in_device_code:
        return not _AMD.match(asm.text.text)  # HIP marks its functions as CUDA does
    if any(each.text not in ("memory", "cc") for each in asm.clobbers):
        return False  # PTX has no registers to name
    return _looks_like_ptx(asm.text.text)


@lru_cache(maxsize=1024)
def _looks_like_ptx(text: str) -> bool:
    text = _DETACHED.sub("", without_comments(text))
    words = (each.groups() for each in _FIRST_WORD.finditer(text))
    return text.strip() in ("{", "}") or any(
        _is_ptx_word(word, ends_statement=bool(semicolon), has_semicolon=";" in text)
        for word, semicolon in words
    )


def _is_ptx_word(word: str, *, ends_statement: bool, has_semicolon: bool) -> bool:
    """Whether the first word of a statement is PTX's, if perhaps misspelt."""
    opcode, (stem, *modifiers) = table.opcode_of(word), word.split(".")
    if not stem:
        return word.startswith((".reg.", ".pragma"))
    if not modifiers:
        return bool(opcode) and ends_statement
    if modifiers[-1] in REGISTER_TYPES:  # Arm has `vadd.s32` too, but needs no semicolon
        return (bool(opcode) and has_semicolon) if stem[0] == "v" else bool(opcode) or has_semicolon
    if opcode is None:
        return len(modifiers) > 2 and has_semicolon
    rest = table.split_modifiers(word.removeprefix(opcode.name))
    return len(modifiers) > 1 or opcode.modifiers().issuperset(rest)


def has_blank_to_fill(text: str) -> bool:
    """Whether it looks like a template for `printf`, `format` or the like."""
    return bool(_TO_BE_FILLED.search(without_comments(text)))


def module_string(text: Traced) -> ModuleString | None:
    """None unless it starts with a header, and has a function."""
    code = without_comments(text.text)
    if not (_HEADER.match(code) and _DEFINITION.search(code)):
        return None
    doubt = None
    if has_blank_to_fill(code):
        doubt = "it is a template, which the program fills in"
    elif code.count("{") != code.count("}") or not code.rstrip().endswith(("}", ";")):
        doubt = "it may be only the start of a module"
    return ModuleString(SourcePlace(text.extent(0, len(text.text))), text, doubt)
