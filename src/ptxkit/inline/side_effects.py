"""Statements whose side effects the compiler is not told of."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ptxkit.diagnostics import Diagnostic, quoted, warning

if TYPE_CHECKING:  # every run of `lint` imports this file, for the explanation
    from ptxkit.inline.fragments import Fragment
    from ptxkit.nodes import Instruction

NOT_VOLATILE = "asm-not-volatile"
_VARIES = "may give another result each time"


def not_volatile(fragment: Fragment) -> Iterator[Diagnostic]:
    """An `asm` statement has a side effect, but is neither `volatile` nor clobbers "memory".

    The compiler may take it for a function of its inputs: delete it if its outputs are not used,
    merge two that are alike, or move it. Add `volatile`, and "memory" too if it writes or orders
    memory. This lint runs on source files.

    Wrong:
        asm("atom.global.add.u32 %0, [%1], 1;" : "=r"(a) : "l"(p));
    Right:
        asm volatile("atom.global.add.u32 %0, [%1], 1;" : "=r"(a) : "l"(p) : "memory");
    """
    asm = fragment.asm
    if asm.is_volatile or any(each.text == "memory" for each in asm.clobbers):
        return
    has_outputs = any(each.is_output for each in asm.bindings)
    for inst in fragment.instructions():
        effect = _side_effect(inst)
        if effect is None or (effect == _VARIES and not has_outputs):  # it then counts as volatile
            continue
        lacks, advice = "not `volatile`", "write `asm volatile`"
        if asm.dialect.name == "LLVM":
            lacks, advice = "declared pure", "pass `is_pure=False`, or `has_side_effects=True`"
        elif effect != _VARIES:
            lacks = 'not `volatile`, and does not clobber "memory"'
            advice += ', and add the clobber "memory"'
        risk = "delete it, merge it or move it" if has_outputs else "move loads and stores past it"
        message = f"{quoted(inst.opcode)} {effect}, but the statement is {lacks}"
        span = fragment.in_source(inst.span)
        found = warning(NOT_VOLATILE, message, span, f"the compiler may {risk}", advice)
        yield found._replace(node=inst)
        return


def _side_effect(inst: Instruction) -> str | None:
    """A shuffle or a vote waits for other lanes, but does nothing that its result does not show."""
    effects = inst.effects
    if effects.writes_memory - {"param"}:
        return "writes memory"
    if effects.synchronizes and not (effects.convergent and inst.writes):
        return "waits for other work, or orders memory"
    return _VARIES if effects.volatile else None
