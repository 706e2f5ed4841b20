"""The phrases of headings, `effect` lines and `access` lines, and the fields that each sets.

A word in braces is a blank, named after the field that it fills.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ptxkit.isa.meaning.records import Category, Proxy, Queue, SyncKind, Uniformity
from ptxkit.isa.model import Control

Facts = dict[str, Any]
"""Values for the fields of one of the records."""

MEMORIES = (
    *("generic", "global", "shared", "local", "const", "param"),
    *("tensor", "texture", "surface"),
)

EFFECTS: dict[str, Facts] = {
    **{category.value: {"category": category} for category in Category},
    **{control.value: {"control": control} for control in Control},
    "computes {computes}": {},
    "varies by thread": {"uniformity": Uniformity.THREAD},
    "same in the warp": {"uniformity": Uniformity.WARP},
    "same in the block": {"uniformity": Uniformity.BLOCK},
    "convergent": {"convergent": True},
    "synchronizes": {"synchronizes": True},
    "volatile": {"volatile": True},
    "reads carry": {"reads_carry": True},
    "writes carry": {"writes_carry": True},
    **{f"reads {memory}": {"reads_memory": memory} for memory in MEMORIES},
    **{f"writes {memory}": {"writes_memory": memory} for memory in MEMORIES},
    "holds registers until {holds_registers_until}": {},
    # The fields of `Sync`
    "whole warp": {"aligned": True, "convergent": True},
    "lanes in {mask_operand}": {"convergent": True},
    "meets at barrier {barrier_operand} with {threads_operand} threads": {
        "kind": SyncKind.BLOCK_BARRIER
    },
    "arrives at barrier {barrier_operand} with {threads_operand} threads": {
        "kind": SyncKind.BLOCK_ARRIVE
    },
    "arrives at the cluster barrier": {"kind": SyncKind.CLUSTER_ARRIVE},
    "waits at the cluster barrier": {"kind": SyncKind.CLUSTER_WAIT},
    "meets the warp": {"kind": SyncKind.WARP_BARRIER},
    "commits {queue}": {"kind": SyncKind.COMMIT},
    "waits for {queue}": {"kind": SyncKind.WAIT},
    "waits for {queue} leaving {pending_operand}": {"kind": SyncKind.WAIT},
    "sources only": {"sources_only": True},
    "initializes mbarrier {barrier_operand}": {"kind": SyncKind.MBARRIER_INIT},
    "arrives at mbarrier {barrier_operand}": {"kind": SyncKind.MBARRIER_ARRIVE},
    "arrives at mbarrier {barrier_operand} after {queue}": {"kind": SyncKind.MBARRIER_ARRIVE},
    "waits at mbarrier {barrier_operand}": {"kind": SyncKind.MBARRIER_WAIT},
    "fences memory": {"kind": SyncKind.MEMORY_FENCE},
    "fences {proxy} proxy": {"kind": SyncKind.PROXY_FENCE},
    "shared only": {"space": "shared"},
    "global only": {"space": "global"},
}

ACCESSES: dict[str, Facts] = {
    "moves {data_operand}": {},
    "{size} bytes": {},
    "strided": {"strided": True},
    "cut short by {limit_operand}": {},
    "aligned to {align}": {},
    "from {lanes} lanes": {},
    "from one lane": {"lanes": "1"},
    "in the cluster": {"in_cluster": True},
    "atomic": {"atomic": True},
    "not atomic": {"atomic": False},
    "{proxy} proxy": {},
    "until {completion}": {},
    "until mbarrier {mbarrier_operand}": {"completion": Queue.MBARRIER},
    "mbarrier": {"is_mbarrier": True, "size": "8", "atomic": True},
    "describes shared": {"space": "shared", "reads": True, "is_descriptor": True},
    "points to generic": {"space": "generic", "reads": True},
}

_ENUMS: dict[str, Callable[[str], object]] = {
    "proxy": Proxy,
    "queue": Queue,
    "completion": Queue,
    "holds_registers_until": Queue,
}


@cache
def read_effects(text: str) -> tuple[Facts, ...]:
    """What each phrase of a heading or an `effect` line says. ValueError for an unknown one."""
    return tuple(_read(phrase, EFFECTS) for phrase in text.split(","))


@cache
def read_access(text: str) -> tuple[tuple[str, ...], Facts]:
    """The operands and memories that an `access` line is about, and what it says of them."""
    subjects, colon, phrases = text.partition(":")
    if not colon:
        raise ValueError("an `access` line reads `access OPERAND: PHRASE, ...`")
    facts: Facts = {}
    for phrase in phrases.split(","):
        facts |= _read(phrase, ACCESSES)
    return tuple(subjects.split()), facts


def _read(phrase: str, known: Mapping[str, Facts]) -> Facts:
    words = phrase.split()
    if plain := known.get(" ".join(words)):
        return plain
    for template, facts in known.items():
        if "{" in template and len(parts := template.split()) == len(words):
            pairs = list(zip(parts, words, strict=True))
            if all(part == word or part[0] == "{" for part, word in pairs):
                blanks = {part[1:-1]: word for part, word in pairs if part[0] == "{"}
                return facts | {name: _ENUMS.get(name, str)(word) for name, word in blanks.items()}
    raise ValueError(f"`{phrase.strip()}` is not a phrase that the table knows")
