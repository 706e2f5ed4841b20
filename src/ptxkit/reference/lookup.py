"""Finds entries by name."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ptxkit.isa import table
from ptxkit.isa.targets import ARCHS, Arch
from ptxkit.reference import name_entries
from ptxkit.reference.entry import Entry, Topic
from ptxkit.reference.form_entries import mnemonic_entry
from ptxkit.reference.modifier_words import instruction_prose
from ptxkit.reference.prose import prose_of

_COMPONENT = re.compile(r"\.[xyzw]$")
_FIRST_WORD = re.compile(r"\s*(?:@\S+\s+)?([^\s;]+)")


def names_of(kind: Topic) -> list[str]:
    """As they are written in PTX: `ld`, `%tid`, `.shared`, `sm_90a`."""
    if kind is Topic.INSTRUCTION:
        return sorted(table.index().headings)
    if kind is Topic.TARGET:
        return [str(each) for each in ARCHS]
    if kind is Topic.MODIFIER:
        return sorted({each for opcode in table.opcodes() for each in opcode.modifiers()})
    return list(prose_of(kind))


def summary_of(kind: Topic, name: str) -> str:
    """A few words on one of `names_of(kind)`. It is quick enough to ask of a whole list."""
    if kind is Topic.INSTRUCTION:
        return table.index().headings[name].summary
    if kind in (Topic.TARGET, Topic.MODIFIER):
        return entries_named(name)[0].summary
    return prose_of(kind)[name].summary


@lru_cache(maxsize=256)
def entries_named(name: str) -> tuple[Entry, ...]:
    """All that a name or a mnemonic stands for: `.alias` is a directive and a modifier.

    A name that is unknown as it stands is tried with a `%`, and then with a dot, before it. A
    whole statement stands for its first word after any guard.
    """
    name = first[1].removesuffix(".") if (first := _FIRST_WORD.match(name)) else name
    found = (tuple(_entries(each)) for each in (name, f"%{name}", f".{name}", f"::{name}"))
    return next(filter(None, found), ())


def names_mentioning(word: str) -> list[str]:
    """Those whose text has a word as code, as that of `%tid` has `threadIdx`."""
    mention = re.compile(rf"`{re.escape(word)}(?:\(\))?`").search
    texts = {each.name: instruction_prose(each).text for each in table.opcodes()}
    for kind in (Topic.REGISTER, Topic.DIRECTIVE, Topic.SPACE, Topic.TYPE):
        texts |= {name: prose.text for name, prose in prose_of(kind).items()}
    return [name for name, text in texts.items() if mention(text)]


def _entries(name: str) -> Iterator[Entry]:
    if opcode := table.opcode_of(name):
        yield mnemonic_entry(opcode, name)
    elif (register := _COMPONENT.sub("", name)) in prose_of(Topic.REGISTER):
        yield name_entries.register_entry(register)
    elif (arch := Arch.parse(name)) and arch in ARCHS:
        yield name_entries.target_entry(arch)
    elif name in prose_of(Topic.TYPE):
        yield name_entries.type_entry(name)
    elif name in prose_of(Topic.SPACE):
        yield name_entries.written_entry(Topic.SPACE, name)
    else:
        if name in prose_of(Topic.DIRECTIVE):
            yield name_entries.written_entry(Topic.DIRECTIVE, name)
        if name.startswith((".", "::")) and (modifier := name_entries.modifier_entry(name)):
            yield modifier
