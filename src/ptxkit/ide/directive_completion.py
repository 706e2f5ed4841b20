"""Directives, and the words within them, by where they stand."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from ptxkit.ide.document import Document
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.sites import Site, dialect_of
from ptxkit.ide.source_links import Sources
from ptxkit.ide.suggestions import Completion, CompletionKind
from ptxkit.ide.valid_forms import Dialect
from ptxkit.isa.targets import ARCHS, TEXTURE_MODES, VERSIONS
from ptxkit.isa.types import OPAQUE_TYPES, REGISTER_TYPES
from ptxkit.nodes import AddressSize, Block, Function, Section, Target, Version
from ptxkit.reference import Topic, summary_of
from ptxkit.reference.prose import prose_of
from ptxkit.reference.specimens import is_available
from ptxkit.rules.directives.tuning import directives_for
from ptxkit.syntax.declarations import DECLARATION_STARTS, LINKAGES, POINTEES
from ptxkit.syntax.functions import TABLE_DIRECTIVES
from ptxkit.syntax.recovery import BODY_WORDS, MODULE_WORDS

_HEADER = {".version": Version, ".target": Target, ".address_size": AddressSize}
_QUALIFIERS = (".align", ".attribute")
_SPACES = DECLARATION_STARTS.difference(_QUALIFIERS)
_OF_FUNCTIONS = (".reg", ".local", ".param")  # outside, only code without the ABI may have them
_OF_MODULES = sorted(_SPACES.difference(_OF_FUNCTIONS))
_DATA = (".b8", ".b16", ".b32", ".b64")
_TYPES = tuple(f".{each}" for each in REGISTER_TYPES)
_OPAQUE = tuple(f".{each}" for each in OPAQUE_TYPES)
# The examples of most types and state spaces, and of a few directives, need more than they do.
_EVERYWHERE = (*_HEADER, ".entry", ".section")
_NOT_EVERYWHERE = (".tex", ".b128")
_KINDS = {
    Topic.DIRECTIVE: CompletionKind.DIRECTIVE,
    Topic.SPACE: CompletionKind.DIRECTIVE,
    Topic.TYPE: CompletionKind.TYPE,
}


def opening_directives(document: Document, site: Site, phrase: Phrase) -> list[Completion]:
    """Those that a statement may start with."""
    dialect = dialect_of(document)
    if site.block is None:
        have = {type(each) for each in document.module.directives}
        missing = [word for word, cls in _HEADER.items() if cls not in have]
        others = MODULE_WORDS.difference(_HEADER, _OF_FUNCTIONS, _QUALIFIERS)
        return _words([*missing, *sorted(others)], dialect)
    if isinstance(site.directive, Function | Block):
        words = BODY_WORDS.difference(_HEADER, _QUALIFIERS, (".global", ".const", ".tex"))
        return _words([*TABLE_DIRECTIVES * phrase.follows_label, *sorted(words)], dialect)
    return _words(_DATA, dialect) if isinstance(site.directive, Section) else []


def directive_words(document: Document, phrase: Phrase) -> list[Completion]:
    """What may come next in a directive, but for the names that a module declares."""
    before = [each.text for each in phrase.words[: phrase.at]]
    dialect = dialect_of(document)
    match before:
        case [".version"]:
            least = ARCHS[dialect.arch] if dialect.arch else VERSIONS[0]
            return _constants(str(each) for each in reversed(VERSIONS) if each >= least)
        case [".target"]:
            version = dialect.version or VERSIONS[-1]
            names = (str(arch) for arch in reversed(ARCHS) if ARCHS[arch] <= version)
            kind = CompletionKind.TARGET
            return [Completion(each, kind, summary_of(Topic.TARGET, each), each) for each in names]
        case [".target", *_, ","]:
            return _constants(each for each in ("debug", *TEXTURE_MODES) if each not in before)
        case [".address_size"]:
            return _constants(("64", "32"))
        case [".loc"] | [".loc", *_, "inlined_at"]:
            files = Sources(document).directives
            return [Completion(str(e.index), CompletionKind.CONSTANT, e.path) for e in files]
        case [linkage] if linkage in LINKAGES:
            return _words([".entry", ".func", *_OF_MODULES], dialect)
    if phrase.is_heading or ".callprototype" in before:
        return _words(_in_heading(before), dialect)
    return _words(_in_declaration(before), dialect)


def _in_heading(before: list[str]) -> list[str]:
    is_kernel = ".entry" in before
    if before.count("(") > before.count(")"):
        start = max(at for at, each in enumerate(before) if each in ("(", ","))
        if parameter := before[start + 1 :]:
            return _in_declaration(parameter, may_point=is_kernel)
        return [".param"] if is_kernel else [".param", ".reg"]
    is_named = any(_is_name(each) for each in _outside_parentheses(before))
    if not is_named or ".callprototype" in before:
        return []
    words = (f".{each}" for each in directives_for(is_kernel=is_kernel))
    return [each for each in words if each not in before]


def _outside_parentheses(words: list[str]) -> Iterable[str]:
    depth = 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if not depth:
            yield word


def _in_declaration(before: list[str], *, may_point: bool = False) -> list[str]:
    if before[-2:] == [".attribute", "("]:
        return [".managed", ".unified"]
    space = next((each for each in before if each in _SPACES), None)
    if space is None or before[-1] in _QUALIFIERS or any(map(_is_name, before)):
        return []
    if any(each in (*_TYPES, *_OPAQUE) for each in before):
        if before[-1] == ".ptr":
            return [*POINTEES, ".align"]
        if ".ptr" in before:
            return [".align"] * (before[-1] in POINTEES)
        return [".ptr"] * (may_point and before[-1][1:] in ("u32", "u64", "b32", "b64"))
    is_vector = before[-1] in (".v2", ".v4")
    types = [each for each in _TYPES if each != ".pred" or (space == ".reg" and not is_vector)]
    if is_vector:
        return types
    others = [".align"] * (space != ".reg") + [".v2", ".v4"] + [".attribute"] * (space == ".global")
    opaque = _OPAQUE if space == ".global" or may_point else ()
    return [*types, *(each for each in others if each not in before), *opaque]


def _is_name(word: str) -> bool:
    return word[:1].isalpha() or word[:1] in "_$%"


def _constants(labels: Iterable[str]) -> list[Completion]:
    return [Completion(each, CompletionKind.CONSTANT) for each in labels]


def _words(words: Iterable[str], dialect: Dialect) -> list[Completion]:
    return list(filter(None, (_word(each, dialect) for each in words)))


@lru_cache(maxsize=256)
def _word(word: str, dialect: Dialect) -> Completion | None:
    """None if the version or the target lacks it, as its example in the reference shows."""
    topic = next((each for each in _KINDS if word in prose_of(each)), None)
    if topic is None:
        return Completion(word, CompletionKind.MODIFIER)
    prose, (version, arch, _) = prose_of(topic)[word], dialect
    is_judged = word in _NOT_EVERYWHERE or (topic is Topic.DIRECTIVE and word not in _EVERYWHERE)
    if is_judged and version and arch and not is_available(prose.example, version, arch):
        return None
    return Completion(word, _KINDS[topic], prose.summary, word)
