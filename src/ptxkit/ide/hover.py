"""What to show of the word under the pointer."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.explore.wording import cut
from ptxkit.ide.document import Document
from ptxkit.ide.kernel_runs import run_through
from ptxkit.ide.mentions import occurrence_at
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.sites import Site, dialect_of, phrase_of, site_at
from ptxkit.ide.source_links import Sources
from ptxkit.ide.statement_hover import Hover, explain_word, operand_role
from ptxkit.ide.symbol_hover import symbol_markdown
from ptxkit.ide.thread_facts import accesses_in_words
from ptxkit.nodes import Instruction, Loc
from ptxkit.reference.markdown import RULE, aside, code, code_block, paragraphs
from ptxkit.syntax.collector import paused_collector

__all__ = ["Hover", "hover"]

_LONGEST_LINE = 160
_BY_LANES = ("global", "shared", "generic")


def hover(document: Document, offset: int) -> Hover | None:
    with paused_collector:  # a run of a block makes many objects, and the document is large
        return _hover(document, offset)


def _hover(document: Document, offset: int) -> Hover | None:
    site, dialect = site_at(document, offset), dialect_of(document)
    phrase = phrase_of(document, site, offset)
    if phrase is None:
        return None
    if found := occurrence_at(document, offset):
        markdown, role = symbol_markdown(document, found), operand_role(phrase, dialect)
        return Hover(found.start, found.end, paragraphs(markdown, role and RULE, role))
    statement = document.statement_at(phrase.word.start)
    if isinstance(statement, Loc) and phrase.at:
        return Hover(*document.range_of(statement), paragraphs(*_source(document, statement)))
    explained = explain_word(phrase, document.text, dialect)
    if explained and isinstance(statement, Instruction) and _is_on_opcode(phrase, explained):
        costs = paragraphs(*_costs(document, site, statement))
        return explained._replace(markdown=paragraphs(costs, costs and RULE, explained.markdown))
    return explained


def _is_on_opcode(phrase: Phrase, explained: Hover) -> bool:
    return bool(phrase.mnemonic_at) and explained.start == phrase.words[phrase.mnemonic_at[0]].start


def _costs(document: Document, site: Site, inst: Instruction) -> list[str]:
    if not (site.function and any(e.address and e.space in _BY_LANES for e in inst.accesses)):
        return []
    run = run_through(document, site.function)
    if isinstance(run, str):
        return [aside(run)]
    costs = accesses_in_words(run, inst)
    return [" ".join([*costs, aside(run.premise(run.of_accesses, site.function))])] if costs else []


def _source(document: Document, loc: Loc) -> Iterator[str]:
    sources = Sources(document)
    places = {"": (loc.file, loc.line, loc.column), "Inlined at ": loc.inlined_at}
    for title, numbers in places.items():
        if numbers:
            line = sources.line(*numbers)
            yield title + code(line)
            if text := (sources.text(line) or "").strip():
                language = "python" if (line.path or "").endswith(".py") else "cpp"
                yield code_block([cut(text, _LONGEST_LINE)], language)
