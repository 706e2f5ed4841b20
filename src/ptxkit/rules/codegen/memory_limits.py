"""Static shared memory and constant memory, against their limits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ptxkit.analysis.layout import aligned, alignment_of, size_of
from ptxkit.core_enums import Linkage, Space
from ptxkit.diagnostics import one_of, quoted
from ptxkit.isa.gpus import KB
from ptxkit.isa.targets import ARCHS, Arch
from ptxkit.nodes import Declaration, Function, Variable
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.codegen.reach import kernels_of, needed_by
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule, span_of

_STATIC_SHARED = 48 * KB
_CONSTANT = 64 * KB
_LISTED = 5  # variables that a message names


def _variables(context: Context) -> dict[Space, list[tuple[Variable, Function | None]]]:
    """Those of the two spaces that take room, each with the function that declares it."""
    found: dict[Space, list[tuple[Variable, Function | None]]] = {Space.SHARED: [], Space.CONST: []}
    for declaration, _, function in context.placed(Declaration):
        if (listed := found.get(declaration.variables[0].space)) is not None:
            sized = (each for each in declaration.variables if each.count is None and size_of(each))
            listed += ((each, function) for each in sized)
    return found


def _most_bytes(variables: Iterable[Variable]) -> int:
    """In any order."""
    return sum((size_of(each) or 0) + alignment_of(each) for each in variables)


def _bytes(variables: Iterable[Variable]) -> int:
    """In this order."""
    end = 0
    for each in variables:
        end = aligned(end, alignment_of(each)) + (size_of(each) or 0)
    return end


def _as_placed(
    context: Context, owned: Iterable[tuple[Variable, Function | None]]
) -> list[Variable]:
    """Each once, in ptxas's order."""
    distinct: dict[object, Variable] = {}
    for variable, function in owned:
        # An `.extern` is its definition. In `.func`s, ptxas tells namesakes apart by their lines.
        line = variable.span.line if function and variable.span else None
        distinct.setdefault(
            variable if function and function.is_kernel else (variable.name, line), variable
        )
    kept = set(distinct.values())
    return [each for each in context.once(_placement) if each in kept]


def _placement(context: Context) -> list[Variable]:
    from ptxkit.analysis.memory import in_order_of_placement

    return in_order_of_placement(context.analyses.calls)


def _largest(variables: Sequence[Variable]) -> list[tuple[Variable, str]]:
    by_size = sorted(variables, key=lambda each: -(size_of(each) or 0))[:_LISTED]
    return [(each, f"{quoted(each.name)} takes {size_of(each):,} bytes") for each in by_size]


def _details(variables: Sequence[Variable], size: int, limit: int) -> dict[str, object]:
    return {"bytes": size, "limit": limit, "variables": [each.name for each in variables]}


def _shared_limit(arch: Arch) -> int:
    """An `a` target may declare all that one block can have."""
    from ptxkit.isa.gpus import GPUS

    gpu = GPUS.get(arch.chip) if arch.suffix == "a" else None
    return gpu.shared - gpu.reserved_shared if gpu else _STATIC_SHARED


@rule("too-much-shared", runs_on=MODULE)
def too_much_shared(context: Context) -> Findings:
    """A kernel has 48 KB of static shared memory; on an `a` target, 227 KB (99 KB on `sm_120a` and
    `sm_121a`). What counts is each `.shared` variable that the kernel or a function it needs
    declares or names, used or not. For more, use an `.extern .shared` array, whose size the launch
    gives.

    Wrong:
        .shared .align 16 .b8 tile[65536];
    Right:
        .extern .shared .align 16 .b8 tile[];
        .entry k() { ret; }
    """
    owned = context.once(_variables)[Space.SHARED]
    most: Counter[Function | None] = Counter()  # under None, what any kernel might reach
    for variable, function in owned:
        most[function if function and function.is_kernel else None] += _most_bytes([variable])
    for kernel in kernels_of(context):
        if most[kernel] + most[None] > _STATIC_SHARED:
            yield from _check_shared(context, kernel, dict(owned))


def _check_shared(
    context: Context, kernel: Function, owners: dict[Variable, Function | None]
) -> Findings:
    from ptxkit.analysis.calls import variables_of

    calls = context.analyses.calls
    reached = {each for f in needed_by(context, [kernel]) for each in variables_of(calls, f)}
    variables = _as_placed(context, (each for each in owners.items() if each[0] in reached))
    size = _bytes(variables)
    limit = _shared_limit(context.arch) if context.arch else _STATIC_SHARED
    if size <= limit:
        return
    roomier = [each for each in ARCHS if _shared_limit(each) >= size]
    if context.arch is None and roomier:  # `requires` asks which targets would do
        yield uses(kernel, f"{size:,} bytes of static shared memory", "|".join(map(str, roomier)))
        return
    message = f"{quoted(kernel.name)} has {size:,} bytes of static shared memory; {limit:,} fit"
    notes = ["for more, declare `.extern .shared .b8 name[];` and give its size at the launch"]
    if same_chip := [
        each for each in roomier if context.arch and each.number == context.arch.number
    ]:
        notes.append(
            f"or build for {one_of(same_chip)}, which allows {_shared_limit(same_chip[0]):,}"
        )
    notes.append("with `-c`, ptxas leaves it to the linker to refuse this")
    details = _details(variables, size, limit)
    yield Finding(
        kernel, message, notes, _largest(variables), details, span=span_of(kernel.name, kernel)
    )


@rule("too-much-constant", runs_on=MODULE)
def too_much_constant(context: Context) -> Iterator[Finding]:
    """All the `.const` variables of a module, used or not, share 64 KB. Put a larger table in
    `.global`, and read it with `ld.global.nc`.

    Wrong:
        .const .f32 weights[20000];
    Right:
        .global .f32 weights[20000];
    """
    owned = context.once(_variables)[Space.CONST]
    if _most_bytes(variable for variable, _ in owned) <= _CONSTANT:
        return
    variables = _as_placed(context, owned)
    if (size := _bytes(variables)) <= _CONSTANT:
        return
    message = f"the module has {size:,} bytes of constant memory; {_CONSTANT:,} fit"
    notes = ["put a large table in `.global`, and read it with `ld.global.nc`"]
    related = _largest(variables)
    finding = Finding(related[0][0], message, notes, related, _details(variables, size, _CONSTANT))
    own = sum(size_of(each) or 0 for each in variables if each.linkage is not Linkage.EXTERN)
    if own <= _CONSTANT:
        note = (
            "ptxas refuses this without `-c`; with it, padding and `.extern` variables do not count"
        )
        finding = finding._replace(notes=[*notes, note], code="depends-on-options")
    yield finding
