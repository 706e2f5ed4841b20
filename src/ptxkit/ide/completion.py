"""What may be typed at an offset: only what can still lead to valid code on the module's target."""

from __future__ import annotations

import re
from collections import Counter

from ptxkit.analysis.scopes import Symbol, SymbolKind
from ptxkit.ide.directive_completion import directive_words, opening_directives
from ptxkit.ide.document import Document
from ptxkit.ide.mnemonics import next_words, opcodes_in
from ptxkit.ide.name_completion import Rank, Surroundings, names_in_scope
from ptxkit.ide.operand_completion import operand_completions
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.sites import Site, dialect_of, phrase_of, site_at
from ptxkit.ide.suggestions import Completion, CompletionKind, Completions
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import count
from ptxkit.nodes import Block, Function, Variable
from ptxkit.reference import Topic, entries_named
from ptxkit.reference.markdown import entry_markdown
from ptxkit.reference.prose import prose_of

__all__ = ["Completion", "CompletionKind", "Completions", "completions", "documentation"]

_BEFORE_OPERAND = frozenset(",[{(|!-")
_LISTED = {
    ".branchtargets": (SymbolKind.LABEL,),
    ".calltargets": (SymbolKind.FUNCTION,),
    ".alias": (SymbolKind.FUNCTION,),
}


def completions(document: Document, offset: int) -> Completions:
    """None are offered in a comment or a string."""
    site = site_at(document, offset)
    phrase = phrase_of(document, site, offset, is_typing=True)
    if phrase is None or phrase.word.kind == "string":
        return Completions(offset, offset, [])
    word, is_code = phrase.word, isinstance(site.directive, Function | Block)
    is_code &= site.block is not None
    if is_code and phrase.at in phrase.mnemonic_at:
        items = _in_mnemonic(document, site, phrase)
    elif phrase.at == 0:
        items = opening_directives(document, site, phrase)
    elif is_code and (phrase.mnemonic_at or phrase.words[0].text == "@"):
        items = _in_operands(document, site, phrase, offset)
        if word.kind == "number":
            items = [each for each in items if each.label.startswith(word.text)]
        return Completions(word.start, word.end, items, is_partial=True)
    elif rank := _names_in_directive(phrase):
        items = names_in_scope(_surroundings(document, site, phrase, offset), rank)
        return Completions(word.start, word.end, items, is_partial=True)
    else:
        items = directive_words(document, phrase)
    if word.text:
        items = [each for each in items if each.label.startswith(".") == (word.kind == "dotted")]
    return Completions(word.start, word.end, items)


def documentation(subject: str) -> str:
    """Markdown for a `Completion`'s subject. It is made only for the one that is looked at."""
    entries = entries_named(subject) if subject else ()
    return entry_markdown(entries[0], is_brief=True) if entries else ""


def _in_mnemonic(document: Document, site: Site, phrase: Phrase) -> list[Completion]:
    dialect, at = dialect_of(document), phrase.mnemonic_at
    before = "".join(phrase.words[each].text for each in at if each < phrase.at)
    after = "".join(phrase.words[each].text for each in at if each > phrase.at)
    if not before:
        kind = CompletionKind.OPCODE
        opcodes = [Completion(e.name, kind, e.summary, e.name) for e in opcodes_in(dialect)]
        return opcodes + (opening_directives(document, site, phrase) if phrase.at == 0 else [])
    items = []
    for each in next_words(before, dialect, after):
        kind = CompletionKind.TYPE if each.text in prose_of(Topic.TYPE) else CompletionKind.MODIFIER
        detail = each.meaning.replace("`", "") + " (not advised)" * each.is_discouraged
        items.append(Completion(each.text, kind, detail, before + each.text))
    # What the module already does is the best guess at what it will do.
    habits = Counter(re.findall(rf"{re.escape(before)}(\.[\w:]+)", document.text))
    return sorted(items, key=lambda each: -habits[each.label])


def _in_operands(document: Document, site: Site, phrase: Phrase, offset: int) -> list[Completion]:
    word, previous = phrase.word, phrase.words[phrase.at - 1]
    around = _surroundings(document, site, phrase, offset)
    if word.kind == "dotted":
        return _components(previous.text, site)
    if phrase.at < phrase.mnemonic_at.start:
        return names_in_scope(around, _as_guard)
    is_first = phrase.at == phrase.mnemonic_at.stop
    if not phrase.mnemonic_at or not (is_first or previous.text in _BEFORE_OPERAND):
        return []
    return operand_completions(document, site, phrase, around)


def _surroundings(document: Document, site: Site, phrase: Phrase, offset: int) -> Surroundings:
    text, word = document.text, phrase.word
    start, end = document.range_of(site.directive) if site.directive else (offset, offset)
    typed = text[word.start : offset]
    return Surroundings(site.scope, text[start : word.start], typed, text[word.end : end])


def _as_guard(symbol: Symbol) -> int | None:
    return 0 if symbol.is_register and symbol.type == "pred" else None


def _components(name: str, site: Site) -> list[Completion]:
    symbol, axes = site.scope[name], ""
    if symbol and symbol.is_register and isinstance(variable := symbol.declaration, Variable):
        axes = "xyzw"[: count(variable.vec)] if variable.vec else ""
    elif not symbol and name in SPECIAL_REGISTERS and SPECIAL_REGISTERS[name].length > 1:
        axes = "xyz"
    subject = "" if symbol else name
    return [Completion(f".{each}", CompletionKind.MODIFIER, "", subject) for each in axes]


def _names_in_directive(phrase: Phrase) -> Rank | None:
    """In a list of targets, an alias or an initialiser."""
    before = [each.text for each in phrase.words[: phrase.at]]
    kinds: tuple[SymbolKind, ...] = _LISTED.get(before[0], ())
    if "=" in before and phrase.word.text and phrase.word.kind == "name":
        kinds = (SymbolKind.VARIABLE, SymbolKind.FUNCTION, SymbolKind.KERNEL)
    return (lambda symbol: 0 if symbol.kind in kinds else None) if kinds else None
