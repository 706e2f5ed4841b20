"""Instructions that need more registers than a kernel's launch bounds leave."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ptxkit.analysis.layout import aligned
from ptxkit.diagnostics import quoted
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.targets import Arch
from ptxkit.isa.types import bits
from ptxkit.nodes import Function, FunctionDirective, Immediate, Instruction, Name, Vector
from ptxkit.nodes.access import bare_operand, bare_operands, match_of
from ptxkit.rules.codegen.reach import kernels_of, needed_by
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule

_FEWEST, MOST_REGISTERS = 24, 255  # registers of a thread
_MOST_FOR_ONE_INSTRUCTION = 160
_PER_LANE = 512  # registers for one lane of all the warps in a quarter of a multiprocessor


class _Budget(NamedTuple):
    registers: int  # a thread
    directives: tuple[FunctionDirective, ...]  # that set it


def _budget(kernel: Function, arch: Arch) -> _Budget | None:
    """None if the kernel has no launch bounds. ptxas ignores a bound that no launch could meet."""
    given = {
        d.name: d
        for d in kernel.directives
        if d.values and all(type(v) is not str and v for v in d.values)
    }
    cap, blocks = given.get("maxnreg"), given.get("minnctapersm")
    threads = given.get("reqntid") or given.get("maxntid")
    if not (cap or threads):
        return None
    budgets = []
    if cap and _product(cap) <= MOST_REGISTERS:
        budgets.append(_Budget(max(_product(cap), _FEWEST), (cap,)))
    if threads:
        from ptxkit.isa.gpus import GPUS

        gpu, warps = GPUS.get(arch.chip), aligned(_product(threads), 32) // 32
        if gpu is None or warps > gpu.warps:
            return budgets[0] if budgets else None
        if blocks and _product(blocks) <= min(gpu.blocks, gpu.warps // warps):
            budgets.append(_Budget(_left_for(warps * _product(blocks)), (threads, blocks)))
        elif not cap:
            budgets.append(_Budget(_left_for(warps), (threads,)))
    return min(budgets, key=lambda each: each.registers, default=None)


def registers_allowed(kernel: Function, arch: Arch) -> int:
    """The most that each of its threads can have."""
    budget = _budget(kernel, arch)
    return min(budget.registers, MOST_REGISTERS) if budget else MOST_REGISTERS


def _product(directive: FunctionDirective) -> int:
    return prod(map(int, directive.values))


def _left_for(warps: int) -> int:
    """A warp lives in one quarter of the multiprocessor, and takes registers in eights."""
    return _PER_LANE // (aligned(warps, 4) // 4) // 8 * 8


def _registers_needed(inst: Instruction, match: FormMatch) -> int:
    """The registers of its vectors, and the spare ones that the table gives."""
    needed: int = match.names["spare_registers"]
    for place in match.places.values():
        operand = bare_operands(inst)[place.operand]
        if type(operand) is Vector and place.part is None and "padded" not in place.spec.options:
            names = sum(isinstance(each, Name) for each in operand.elements)
            needed += names * (2 if bits(match.types(place.spec)[0]) == 64 else 1)
    return needed


@rule("too-few-registers", runs_on=MODULE)
def too_few_registers(context: Context) -> Iterator[Finding]:
    """A matrix instruction holds all its operands in registers at once, so ptxas cannot spill them.
    `.maxnreg`, or the threads and blocks that the kernel is to run with, must leave enough;
    `setmaxnreg.inc` does not count. Use fewer threads or a smaller shape.

    Wrong:
        .entry k() .maxnreg 24 {
            .reg .b32 a<4>, b<2>;
            .reg .f32 c<4>;
            mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
                {c0, c1, c2, c3}, {a0, a1, a2, a3}, {b0, b1}, {c0, c1, c2, c3};
        }
    Right:
        .entry k() .maxnreg 32 {
            .reg .b32 a<4>, b<2>;
            .reg .f32 c<4>;
            mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32
                {c0, c1, c2, c3}, {a0, a1, a2, a3}, {b0, b1}, {c0, c1, c2, c3};
        }
    """
    for kernel in kernels_of(context):
        budget = _budget(kernel, context.arch) if context.arch else None
        if budget and budget.registers < _MOST_FOR_ONE_INSTRUCTION:
            yield from _check_widest(context, kernel, budget)


def _wide_forms(context: Context, function: Function) -> set[FormMatch]:
    return {each for each in context.forms_in(function) if each.names["spare_registers"]}


def _any_callee_is_wide(context: Context) -> bool:
    return any(_wide_forms(context, f) for f in context.every(Function) if not f.is_kernel)


def _check_widest(context: Context, kernel: Function, budget: _Budget) -> Iterator[Finding]:
    functions = needed_by(context, [kernel]) if context.once(_any_callee_is_wide) else [kernel]
    needs = [
        (_registers_needed(inst, match), inst)
        for function in functions
        if (forms := _wide_forms(context, function))
        for inst in function.instructions()
        if (match := match_of(inst)) and match in forms
    ]
    needed, widest = max(needs, key=lambda each: each[0], default=(0, None))
    if widest and needed > budget.registers:
        bounds = " ".join(map(str, budget.directives))
        message = f"{quoted(widest.opcode)} needs {needed} registers, and "
        message += f"{quoted(bounds)} leaves a thread {budget.registers}"
        notes = ["allow fewer threads or blocks, raise `.maxnreg`, or use a smaller shape"]
        related = [(each, "this limits the registers") for each in budget.directives]
        details = {"registers": needed, "limit": budget.registers}
        finding = Finding(widest, message, notes, related, details)
        if widest not in kernel.instructions() and any(
            _stands_alone(context, f) for f in functions[1:]
        ):
            notes.append("ptxas refuses this without `-c`; with it, the function is compiled apart")
            finding = finding._replace(code="depends-on-options")
        yield finding


def _stands_alone(context: Context, function: Function) -> bool:
    return bool(function.linkage) or function in context.analyses.calls.address_taken


@rule("too-few-registers", runs_on=MODULE)
def release_of_too_many(context: Context) -> Iterator[Finding]:
    """`setmaxnreg.dec` gives registers back. Its count cannot be above both what the launch bounds
    give a thread and what every `setmaxnreg.inc` asks for.

    Wrong:
        .version 8.0
        .target sm_90a
        .entry k() .maxnreg 128 { setmaxnreg.dec.sync.aligned.u32 200; }
    Right:
        .version 8.0
        .target sm_90a
        .entry k() .maxnreg 128 { setmaxnreg.dec.sync.aligned.u32 40; }
    """
    arch = context.arch
    for kernel in kernels_of(context) if arch and arch.suffix else ():
        budget = _budget(kernel, arch) if arch else None
        if not budget or not any(
            "imm_reg_count" in each.places for each in context.forms_in(kernel)
        ):
            continue
        counts = {
            inst: int(count.value)
            for function in needed_by(context, [kernel])
            if function.body
            for block in context.analyses.of(function).flow.reachable
            for inst in block.instructions
            if isinstance(count := bare_operand(inst, "imm_reg_count"), Immediate)
        }
        raised = (count for inst, count in counts.items() if ".inc" in inst.modifiers)
        most = max([budget.registers, *raised])
        for inst in (each for each, count in counts.items() if count > most):
            message = (
                f"a thread has at most {most} registers, so it cannot come down to {counts[inst]}"
            )
            yield Finding(
                inst,
                message,
                ["`setmaxnreg.inc` asks for more"],
                [(each, "this limits the registers") for each in budget.directives],
            )
