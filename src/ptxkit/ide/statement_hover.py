"""What a word of PTX means by its own statement alone. This serves inline PTX too."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ptxkit.diagnostics import ParseError
from ptxkit.ide.floats import decimal_of, is_hex_float, likely_float
from ptxkit.ide.mnemonics import split
from ptxkit.ide.operand_places import Expectation, expectations
from ptxkit.ide.phrases import Phrase, phrase_at
from ptxkit.ide.valid_forms import Dialect, finished
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import bits, kind_of_type
from ptxkit.nodes.literals import WORD, is_single_precision, literal_value
from ptxkit.reference import Entry, Item, Topic, entries_named, instruction_entry
from ptxkit.reference.form_entries import requirement
from ptxkit.reference.markdown import RULE, code, entry_markdown, item_line, paragraphs, prose
from ptxkit.reference.opcode_entries import operand_item
from ptxkit.syntax.parser import parse_instruction

_SMALL = 10  # such a number says all there is to say of it


class Hover(NamedTuple):
    start: int
    end: int
    markdown: str


def explain_at(text: str, offset: int) -> Hover | None:
    """For any text of PTX: a module, some statements, or an `asm` statement's template."""
    phrase = phrase_at(text, offset)
    return explain_word(phrase, text, Dialect()) if phrase else None


def explain_word(phrase: Phrase, text: str, dialect: Dialect) -> Hover | None:
    word = phrase.word
    if not word.text or word.kind == "string":
        return None
    if phrase.at in phrase.mnemonic_at:
        return _mnemonic(phrase, text)
    if register := _special_register(phrase):
        return register
    if word.kind == "number" or word.text == "WARP_SZ":
        meaning = _number(phrase, dialect)
    else:
        meaning = "" if phrase.mnemonic_at else _keyword(phrase)
    markdown = paragraphs(meaning, operand_role(phrase, dialect))
    return Hover(word.start, word.end, markdown) if markdown else None


def operand_role(phrase: Phrase, dialect: Dialect) -> str:
    """Which operand the word is in, unless the forms that fit disagree."""
    roles = [each for each in expectations(phrase, dialect) if each.spec]
    if len({each.spec.name for each in roles if each.spec}) != 1:
        return ""
    item = expected_item(roles[0])
    return f"Operand {item_line(item if len(roles) == 1 else item._replace(detail=''))}"


def expected_item(expected: Expectation) -> Item:
    match, spec = expected.match, expected.spec
    assert spec
    return operand_item(match.opcode, spec, requirement(match, spec) if expected.is_whole else "")


def _mnemonic(phrase: Phrase, text: str) -> Hover | None:
    opcode, modifiers = split(phrase.mnemonic)
    if opcode is None or not (entry := _entry_of(phrase, text)):
        return None
    words = [phrase.words[at] for at in phrase.mnemonic_at]
    if not finished(opcode, modifiers, Dialect()):  # leave room for the diagnostic
        brief = paragraphs(
            f"{code(opcode.name)}: {prose(entry.summary)}.", *map(prose, entry.notes)
        )
        return Hover(words[0].start, words[-1].end, brief)
    index = phrase.at - phrase.mnemonic_at.start - opcode.name.count(".") - 1
    if index < 0:
        return Hover(words[0].start, words[-1].end, entry_markdown(entry))
    word = phrase.word
    nth = sum(each.text == word.text for each in words if each.start < word.start)
    items = [each for each in entry.modifiers if each.name == word.text]
    own = [f"**{code(word.text)}**: {prose(each.text)}" for each in items[nth : nth + 1]]
    own += [prose(each.text) for each in entries_named(word.text) if each.kind is Topic.SPACE]
    whole = entry_markdown(entry, is_brief=True)
    return Hover(word.start, word.end, paragraphs(*own, RULE if own else "", whole))


def _entry_of(phrase: Phrase, text: str) -> Entry | None:
    with suppress(ParseError):
        return instruction_entry(
            parse_instruction(text[phrase.words[0].start : phrase.words[-1].end])
        )
    return next((e for e in entries_named(phrase.mnemonic) if e.kind is Topic.INSTRUCTION), None)


def _special_register(phrase: Phrase) -> Hover | None:
    words = phrase.words
    at = phrase.at - (phrase.word.kind == "dotted" and phrase.at > 0)
    if words[at].text not in SPECIAL_REGISTERS:
        return None
    last = next((each for each in words[at + 1 : at + 2] if each.kind == "dotted"), words[at])
    return Hover(words[at].start, last.end, entry_markdown(entries_named(words[at].text)[0]))


def _keyword(phrase: Phrase) -> str:
    """A directive, a state space, a type or a target."""
    word, first = phrase.word, phrase.words[0]
    if word.kind != "dotted" and first.text != ".target":
        return ""
    if word.kind == "dotted" and word.text[1:] in ("v2", "v4", "v8"):
        return f"**{code(word.text)}**: a vector of {word.text[2:]} elements"
    wanted = (Topic.TARGET,) if word.kind == "name" else (Topic.DIRECTIVE, Topic.SPACE, Topic.TYPE)
    entry = next((each for each in entries_named(word.text) if each.kind in wanted), None)
    return entry_markdown(entry) if entry else ""


def _number(phrase: Phrase, dialect: Dialect) -> str:
    words, at = phrase.words, phrase.at
    is_negative = at > 1 and words[at - 1].text == "-" and words[at - 2].kind != "number"
    text = "-" * is_negative + phrase.word.text
    if is_hex_float(text):
        decimal, width = decimal_of(text), 32 if is_single_precision(text) else 64
        return f"{code(text)} is {code(decimal)}, a {width}-bit float" if decimal else ""
    try:
        value = literal_value(text)
    except ValueError:
        return ""
    if isinstance(value, float) or (abs(value) < _SMALL and text == str(value)):
        return ""
    if words[0].text in (".loc", ".file"):
        return ""
    type = next((each.types[0] for each in expectations(phrase, dialect) if each.spec), "")
    kind = kind_of_type(type)
    width = bits(type) if kind in ("bits", "integer") else 0
    spellings = dict.fromkeys(
        [text, str(value), f"0x{value % ((1 << width) if width else WORD):X}"]
    )
    words_of_it = " = ".join(map(code, spellings))
    if kind == "bits" and (real := likely_float(value, width)):
        return f"{words_of_it}; as the bits of a `.f{width}`, {code(real)}"
    return words_of_it
