"""A function's figures: one row of `info --table`."""

from __future__ import annotations

from collections import Counter
from typing import Literal, NamedTuple

from ptxkit.analysis import Analyses
from ptxkit.explore.traits import traits_of
from ptxkit.isa.meaning import Category, meaning_of
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import match_of


class Figures(NamedTuple):
    """Counts are static. Memory is in bytes, and always includes that of callees."""

    name: str
    kind: Literal["kernel", "function"]
    target: str | None
    instructions: int
    in_loops: int  # instructions that can run more than once
    loops: int
    peak_live_registers: int  # virtual ones, at the peak
    shared: int
    has_dynamic_shared: bool
    local: int
    tensor_cores: dict[str, int]  # by instruction, spelled as `stats` does
    tensor_shapes: tuple[str, ...]  # such as `m16n8k16`, the most used first


def figures_of(analyses: Analyses, *, callees: bool = False) -> Figures:
    """With `callees`, each function that it may reach counts too, once however often it is called.

    All of a callee that a loop calls is then in loops, and the registers are the most in any one.
    """
    function, whole = analyses.function, analyses.module_analyses
    reached = whole.calls.reachable(function) if callees else ()
    parts = [analyses, *(whole.of(e) for e in reached if e.body and e.name != function.name)]
    repeated = _called_again(parts) if callees else set()
    everything = [inst for each in parts for inst in each.every(Instruction)]
    in_loops = [
        each.every(Instruction) if each.function.name in repeated else instructions_in_loops(each)
        for each in parts
    ]
    products, shapes = _tensor_products(everything)
    return Figures(
        name=function.name,
        kind="kernel" if function.is_kernel else "function",
        target=whole.module.target,
        instructions=len(everything),
        in_loops=sum(map(len, in_loops)),
        loops=sum(len(each.flow.loops) for each in parts),
        peak_live_registers=max(each.liveness.peak for each in parts),
        shared=analyses.memory.shared,
        has_dynamic_shared=analyses.memory.has_dynamic_shared,
        local=analyses.memory.local,
        tensor_cores=dict(products.most_common()),
        tensor_shapes=tuple(shape for shape, _ in shapes.most_common()),
    )


def instructions_in_loops(analyses: Analyses) -> list[Instruction]:
    """Those in loops and in cycles with several ways in, in the order of the text."""
    flow = analyses.flow
    return [inst for each in flow.blocks if each in flow.repeating for inst in each.instructions]


def _called_again(parts: list[Analyses]) -> set[str]:
    """The functions that a loop calls, at any depth."""
    calls = parts[0].module_analyses.calls
    names: set[str] = set()
    for each in parts:
        for call in calls.calls(each.function):
            if each.flow.block_of(call.instruction) in each.flow.repeating:
                fresh = (target for target in call.targets if target.name not in names)
                for target in fresh:
                    names.update(reached.name for reached in calls.reachable(target))
    return names


def _tensor_products(instructions: list[Instruction]) -> tuple[Counter[str], Counter[str]]:
    """Counted by instruction, and by shape. `tcgen05.mma` has its shape in an operand."""
    products, shapes = Counter[str](), Counter[str]()
    examples = dict(zip(map(match_of, instructions), instructions, strict=True))
    for match, count in Counter(map(match_of, instructions)).items():
        if match and meaning_of(match).category is Category.TENSOR_PRODUCT:
            products.update(dict.fromkeys(traits_of(examples[match]).tensor_cores, count))
            shapes[match.written.get("shape", "").removeprefix(".") or match.opcode.name] += count
    return products, shapes
