"""Counts of instructions as they stand in the text, however often they run."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, NamedTuple

from ptxkit.analysis import Analyses, ModuleAnalyses, SourceLines
from ptxkit.analysis.source_lines import outermost_line
from ptxkit.explore.figures import instructions_in_loops
from ptxkit.explore.traits import Access, spaces_of, traits_of
from ptxkit.explore.wording import real_line, spell_position
from ptxkit.isa.matching import FormMatch
from ptxkit.nodes import Function, Instruction, Module
from ptxkit.nodes.access import match_of

Grouping = Literal["opcode", "class", "space", "function", "source-line", "user-line"]
UNKNOWN = "unknown"
_KEYS: dict[str, Callable[[FormMatch], str]] = {
    "opcode": lambda match: match.opcode.name,
    "class": lambda match: match.opcode.family,
    "space": spaces_of,
}


class InstructionMix(NamedTuple):
    """Each instruction is in `counts` once. The other fields sum up some kinds of them."""

    counts: Counter[str]
    loads: Counter[Access]
    stores: Counter[Access]
    tensor_cores: Counter[str]
    barriers: Counter[str]
    atomics: Counter[str]
    fp64: Counter[str]

    @property
    def total(self) -> int:
        return self.counts.total()


def instruction_mix(
    module: Module,
    *,
    by: Grouping = "opcode",
    functions: Iterable[Function] | None = None,
    in_loop: bool = False,
) -> InstructionMix:
    """Counts the instructions of `functions`, or of the whole module; or only those in loops."""
    analyses = ModuleAnalyses(module)
    chosen = [
        (
            each,
            instructions_in_loops(Analyses(each, analyses)) if in_loop else [*each.instructions()],
        )
        for each in (module.functions if functions is None else functions)
    ]
    instructions = [inst for _, own in chosen for inst in own]
    mix = empty_mix()
    if by == "function":
        mix.counts.update(function.name for function, own in chosen for _ in own)
    else:
        mix.counts.update(_counts(module, instructions, by))
    alike = Counter(map(traits_of, instructions))
    for traits, count in alike.items():
        for name, keys in traits._asdict().items():
            getattr(mix, name).update(keys * count)
    return mix


def empty_mix() -> InstructionMix:
    return InstructionMix._make(Counter() for _ in InstructionMix._fields)


def add_to_mix(total: InstructionMix, part: InstructionMix) -> None:
    for name, counter in part._asdict().items():
        getattr(total, name).update(counter)


def special_counts(mix: InstructionMix) -> dict[str, Counter[str]]:
    return {name: getattr(mix, name) for name in ("tensor_cores", "barriers", "atomics", "fp64")}


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Largest first, then by name."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def in_access_order(accesses: Iterable[Access]) -> list[Access]:
    return sorted(accesses, key=lambda each: (each.space, each.bits or 0))


def local_accesses(accesses: Counter[Access]) -> int:
    return sum(count for access, count in accesses.items() if access.space == "local")


def mix_record(mix: InstructionMix, by: Grouping) -> dict[str, object]:
    """What `stats --json` prints, but for its list of modules."""

    def accesses(counts: Counter[Access]) -> list[dict[str, object]]:
        return [each._asdict() | {"count": counts[each]} for each in in_access_order(counts)]

    return {
        "total": mix.total,
        "by": by,
        "counts": dict(ranked(mix.counts)),
        "loads": accesses(mix.loads),
        "stores": accesses(mix.stores),
        "local_memory": {"loads": local_accesses(mix.loads), "stores": local_accesses(mix.stores)},
        **{name: dict(ranked(counts)) for name, counts in special_counts(mix).items()},
    }


def _counts(module: Module, instructions: list[Instruction], by: Grouping) -> dict[str, int]:
    if by in ("source-line", "user-line"):
        lines = SourceLines(module)
        line_of = lines.position if by == "source-line" else partial(outermost_line, lines)
        positions = Counter(map(real_line, map(line_of, instructions)))
        counted = [(spell_position(at) if at else UNKNOWN, n) for at, n in positions.items()]
    elif by not in _KEYS:
        raise ValueError(f"cannot count by {by!r}")
    else:
        matches = Counter(map(match_of, instructions))
        counted = [(_KEYS[by](match), count) for match, count in matches.items() if match]
        strangers = (inst for inst in instructions if not match_of(inst)) if None in matches else ()
        counted += [(inst.opcode if by == "opcode" else UNKNOWN, 1) for inst in strangers]
    counts: dict[str, int] = defaultdict(int)
    for key, count in counted:
        counts[key] += count
    return counts
