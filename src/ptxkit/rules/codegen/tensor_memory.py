"""What the `tcgen05` instructions ask of one another."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import quoted
from ptxkit.nodes import Function, Instruction
from ptxkit.nodes.access import bare_operands, match_of
from ptxkit.nodes.dataflow import names_written
from ptxkit.rules.codegen.reach import in_function, kernels_of, needed_by
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule

_FAMILY = "tcgen05"
_FIRST_CHIP = 100


def _instructions(context: Context) -> dict[Function, list[Instruction]]:
    """Those of the family, for each function that has any."""
    found = {}
    for function in context.every(Function):
        forms = {each for each in context.forms_in(function) if each.opcode.family == _FAMILY}
        if forms:
            found[function] = [each for each in function.instructions() if match_of(each) in forms]
    return found


def _by_function(context: Context) -> dict[Function, list[Instruction]]:
    is_too_old = context.arch is not None and context.arch.chip < _FIRST_CHIP
    return {} if is_too_old else context.once(_instructions)


def _first_of_each_group(instructions: list[Instruction]) -> dict[object, Instruction]:
    firsts: dict[object, Instruction] = {}
    for inst in instructions:
        if (match := match_of(inst)) and (group := match.written.get("cta_group")):
            firsts.setdefault(group, inst)
    return firsts


@rule("mixed-cta-groups", runs_on=MODULE)
def mixed_cta_groups(context: Context) -> Iterator[Finding]:
    """All the `tcgen05` instructions of a kernel, and of the functions that it needs, work on one
    block (`.cta_group::1`) or all on a pair (`.cta_group::2`).

    Wrong:
        .version 8.6
        .target sm_100a
        tcgen05.dealloc.cta_group::1.sync.aligned.b32 %r1, 32;
        tcgen05.relinquish_alloc_permit.cta_group::2.sync.aligned;
    Right:
        .version 8.6
        .target sm_100a
        tcgen05.dealloc.cta_group::2.sync.aligned.b32 %r1, 32;
        tcgen05.relinquish_alloc_permit.cta_group::2.sync.aligned;
    """
    groups = {f: _first_of_each_group(each) for f, each in _by_function(context).items()}
    for function, firsts in groups.items():
        if len(firsts) > 1:
            yield in_function(context, function, _mixture(function, firsts))
    if all(function.is_kernel for function in groups):
        return
    for kernel in kernels_of(context):
        parts = [groups.get(each, {}) for each in needed_by(context, [kernel])]
        firsts = _first_of_each_group([inst for part in parts for inst in part.values()])
        if len(firsts) > 1 and all(len(part) < 2 for part in parts):
            yield _mixture(
                kernel, firsts, "with `-c`, ptxas leaves it to the linker to refuse this"
            )


def _mixture(function: Function, firsts: dict[object, Instruction], *notes: str) -> Finding:
    (one, first), (other, second) = firsts.items()
    message = f"{quoted(function.name)} uses both `{one}` and `{other}`"
    note = "all the `tcgen05` instructions of a kernel must have the same one"
    return Finding(second, message, [note, *notes], [(first, f"this has `{one}`")])


@rule("unsupported-operand", runs_on=MODULE)
def repeated_destination(context: Context) -> Iterator[Finding]:
    """A load from tensor memory needs a register of its own for each value.

    Wrong:
        .version 8.6
        .target sm_100a
        tcgen05.ld.sync.aligned.32x32b.x2.b32 {%r1, %r1}, [%r3];
    Right:
        .version 8.6
        .target sm_100a
        tcgen05.ld.sync.aligned.32x32b.x2.b32 {%r1, %r2}, [%r3];
    """
    for function, instructions in _by_function(context).items():
        for inst in instructions:
            written = [each.name for each in names_written(match_of(inst), bare_operands(inst))]
            if len(set(written)) < len(written):
                twice = next(each for each in written if written.count(each) > 1)
                finding = Finding(inst, f"{quoted(inst.opcode)} cannot write {quoted(twice)} twice")
                yield in_function(context, function, finding)
