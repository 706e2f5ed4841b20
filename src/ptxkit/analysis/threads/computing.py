"""Runs the instructions that work on registers alone."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ptxkit.analysis.threads.machine import Machine, elements_of
from ptxkit.analysis.values.decisions import maybe
from ptxkit.analysis.values.lanes import Numbers, Spread, by_warp, mapped, per_thread, spread_of
from ptxkit.analysis.values.operations import apply, as_type
from ptxkit.analysis.values.value import (
    HIDDEN,
    INPUT,
    SIGNAL,
    Operation,
    Provenance,
    Unknown,
    Value,
    known,
    spread_of_terms,
)
from ptxkit.isa.arithmetic import arithmetic_of
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.matching import FormMatch, Place
from ptxkit.isa.meaning import Category, SyncKind, Uniformity, meaning_of
from ptxkit.isa.types import bits
from ptxkit.nodes import Operand
from ptxkit.nodes.access import bare_operands
from ptxkit.nodes.operands import part_of

_CARRY = "carry"  # its key in the store
_SPREADS = {
    Uniformity.WARP: Spread.WARP,
    Uniformity.BLOCK: Spread.BLOCK,
    Uniformity.GRID: Spread.BLOCK,
}
_LOOKS_AT_LOW_BITS = ("and", "rem")


class _Plan(NamedTuple):
    """What is worked out once for all the instructions that share a `FormMatch`."""

    match: FormMatch
    sources: tuple[Place, ...]
    results: tuple[Place, ...]
    operations: tuple[Operation, ...]  # one for each register that it writes, as far as is known
    run: Callable[[Machine, _Plan, list[Value]], list[Value]]
    indices: tuple[int, ...]  # of the result and the sources, where each is one plain operand


def compute(machine: Machine, match: FormMatch) -> None:
    plan, operands = _plan_of(match), bare_operands(machine.inst)
    if plan.indices:
        result, *sources = map(operands.__getitem__, plan.indices)
        machine.write(result, plan.run(machine, plan, [*map(machine.read, sources)])[0])
        return
    arguments = [machine.read(each) for each in _listed(plan.sources, operands)]
    results = plan.run(machine, plan, arguments)
    for at, operand in enumerate(_listed(plan.results, operands)):
        machine.write(operand, results[min(at, len(results) - 1)])


def _listed(places: tuple[Place, ...], operands: tuple[Operand, ...]) -> list[Operand]:
    return [
        each
        for _, index, part, _ in places
        for each in elements_of(operands[index] if part is None else part_of(operands[index], part))
    ]


@lru_cache(maxsize=8192)
def _plan_of(match: FormMatch) -> _Plan:
    values = [place for place in match.places.values() if place.spec.kind == "value"]
    sources = tuple(place for place in values if place.spec.direction != "out")
    results = tuple(place for place in values if place.spec.direction != "in")
    meaning, arithmetic = meaning_of(match), arithmetic_of(match)
    widths = [_width(match, place) for place in results for _ in range(_length(place))]
    operations = tuple(Operation(match.opcode.name, None, (), width) for width in widths)
    run: Callable[[Machine, _Plan, list[Value]], list[Value]] = _opaque
    if arithmetic and arithmetic.name in _SPECIAL:
        run = _SPECIAL[arithmetic.name]
    elif arithmetic and arithmetic.compute:
        operations, run = _integer_operations(match, sources, widths), _integer
    elif meaning.category is Category.MOVE and len(widths) == sum(map(_length, sources)):
        run = _move
    elif meaning.category is Category.ADDRESSING and widths == [1]:
        run = _in_space
    elif meaning.sync.kind is SyncKind.MBARRIER_WAIT:
        run = _waited
    elif meaning.reads_carry or meaning.writes_carry:
        run = _with_carry
    elif meaning.uniformity is not Uniformity.OPERANDS or meaning.category is Category.ADDRESSING:
        run = _unfollowed
    if run in (_unfollowed, _waited):
        sources = ()
    places = (*results, *sources)
    is_plain = len(results) == 1 and all(e.part is None and e.shape == "v" for e in places)
    indices = tuple(each.operand for each in places) if is_plain else ()
    return _Plan(match, sources, results, operations, run, indices)


def _length(place: Place) -> int:
    return int(place.shape[1:]) if place.shape.startswith("{") else 1


def _width(match: FormMatch, place: Place) -> int:
    return bits(match.types(place.spec)[0]) or 64


def _integer_operations(
    match: FormMatch, sources: tuple[Place, ...], widths: list[int]
) -> tuple[Operation, ...]:
    arithmetic = arithmetic_of(match)
    assert arithmetic and arithmetic.compute
    name, function, written = arithmetic.name, arithmetic.compute, match.values
    source_bits = tuple(_width(match, place) for place in sources for _ in range(_length(place)))
    signed = match.types(sources[0].spec)[0].startswith("s")
    variant = " ".join(str(written[each]) for each in ("mode", "compare", "op") if each in written)
    if name == "cvt":
        variant = "to signed" if str(written["dtype"]).startswith("s") else "to unsigned"
    if name in ("div", "rem"):
        function = _whatever_the_divisor(function)
    if "sat" in written or "relu" in written or len(widths) > 1:
        name = match.mnemonic  # the rules for unknowns know only the plain forms
    functions = [_part(function, at) for at in range(len(widths))]
    if len(widths) == 1 and name != "unpack":
        functions = [function]
    return tuple(
        Operation(name, each, source_bits, width, signed, variant)
        for each, width in zip(functions, widths, strict=True)
    )


def _whatever_the_divisor(divide: Callable[[int, int], int]) -> Callable[..., int]:
    """Threads that skip a division are worked out with the others, and may hold a 0."""
    return lambda a, b: divide(a, b) if b else 0


def _part(function: Callable[..., tuple[int, ...]], at: int) -> Callable[..., int]:
    return lambda *numbers: function(*numbers)[at]


def _integer(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    if plan.operations[0].name in _LOOKS_AT_LOW_BITS:
        for _, _, terms, origin in arguments:
            if origin and origin.variable:
                machine.inspected.add(origin.variable)
            elif terms and plan.operations[0].bits > 16:
                machine.inspected.update(dict(terms))
    if len(arguments) != len(plan.operations[0].source_bits):  # a vector register
        return _unfollowed(machine, plan, arguments)
    if len(plan.operations) == 1:
        return [apply(machine.algebra, plan.operations[0], tuple(arguments))]
    return [apply(machine.algebra, each, tuple(arguments)) for each in plan.operations]


def _move(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    operation = plan.operations[0]
    return [as_type(each, operation.bits, operation.keeps_sign) for each in arguments]


def _opaque(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    if any(each.sources & HIDDEN for each in arguments):  # nothing is lost, and it is quicker
        return _hidden(machine, plan, max(each.spread for each in arguments))
    return [machine.algebra.derived(each, tuple(arguments)) for each in plan.operations]


def _hidden(machine: Machine, plan: _Plan, spread: Spread) -> list[Value]:
    return [machine.algebra.hidden(each.name, each.bits, spread) for each in plan.operations]


def _unfollowed(machine: Machine, plan: _Plan, _: list[Value]) -> list[Value]:
    spread = _SPREADS.get(meaning_of(plan.match).uniformity, Spread.THREAD)
    if meaning_of(plan.match).category is Category.ATOMIC:
        return [machine.algebra.hidden(e.name, e.bits, spread, SIGNAL) for e in plan.operations]
    sources = INPUT if spread is Spread.BLOCK else HIDDEN  # a block's vote may go either way
    return [machine.algebra.hidden(e.name, e.bits, spread, sources) for e in plan.operations]


def _with_carry(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    meaning = meaning_of(plan.match)
    if meaning.reads_carry:
        arguments.append(machine.recall(_CARRY))
    results = _hidden(machine, plan, max(each.spread for each in arguments))
    if meaning.writes_carry:
        machine.store.write(_CARRY, machine.reach, results[0])
    return results


def _waited(machine: Machine, plan: _Plan, _: list[Value]) -> list[Value]:
    """A thread that tries an mbarrier late enough finds its phase complete."""
    is_done = machine.algebra.input(object(), Unknown("done", 0, 1, Spread.THREAD, 0, usual=1))
    return [is_done, *_hidden(machine, plan, Spread.THREAD)[1:]]


def _in_space(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    origin = arguments[0].origin
    if origin and origin.is_generic and origin.space != "param":
        return [Value(int(origin.space == plan.match.values["space"]))]
    return _opaque(machine, plan, arguments)


def _convert_address(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    """An address keeps its number in both forms. Its origin says which one it is in."""
    space, to_generic = str(plan.match.values["space"]), "to" not in plan.match.values
    old = arguments[0].origin or Provenance(space, not to_generic)
    is_wrong = old.space != space or (old.is_generic == to_generic and space != "global")
    # The address of a function's parameter may be a local one.
    mistake = old.mistake or (machine.inst if is_wrong and old.space != "param" else None)
    space = old.space if old.variable else space
    origin = Provenance(space, to_generic, old.variable, machine.inst, mistake)
    return [arguments[0].with_origin(origin)]


def _elect(machine: Machine, plan: _Plan, _: list[Value]) -> list[Value]:
    """Any lane may be chosen. This takes the first, as the hardware does."""
    machine.read_axis(0)
    leaders = sum(warp & -warp for warp in by_warp(maybe(machine.reach)))
    return [_hidden(machine, plan, Spread.WARP)[0], machine.algebra.truth(leaders)]


def _vote(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    if plan.match.values["mode"] in ("all", "any") and arguments[0].spread <= Spread.WARP:
        return arguments[:1]
    return _hidden(machine, plan, Spread.WARP)


def _shuffle(machine: Machine, plan: _Plan, arguments: list[Value]) -> list[Value]:
    value, lane, clamp = arguments[:3]
    unfollowed = _hidden(machine, plan, Spread.THREAD)
    if lane.terms or clamp.terms:
        is_broadcast = plan.match.values["mode"] == "idx" and clamp.constant == WARP_SIZE - 1
        if value.spread > Spread.WARP and is_broadcast and lane.spread <= Spread.WARP:
            value = _hidden(machine, plan, Spread.WARP)[0]
        return [value if value.spread <= Spread.WARP else unfollowed[0], *unfollowed[1:]]
    threads = per_thread(tuple(range(machine.algebra.threads)))
    rule = _SOURCE_LANE[str(plan.match.values["mode"])]
    sources = mapped(rule, threads, lane.known, clamp.known)
    is_in_range = known(mapped(_is_natural, sources))
    sources = mapped(_or_own, sources, threads)
    if spread_of_terms(value.terms) <= Spread.WARP:
        return [known(_permuted(value.known, sources), value.terms, value.origin), is_in_range]
    return [_hidden(machine, plan, max(spread_of(sources), Spread.WARP))[0], is_in_range]


def _source_lane(
    pick: Callable[[int, int, int], int], *, upward: bool = False
) -> Callable[..., int]:
    """The thread that a shuffle reads, or -1 where that is outside the reader's segment."""

    def source(thread: int, b: int, c: int) -> int:
        lane, segment = thread % WARP_SIZE, c >> 8 & 31
        last = lane & segment | c & 31 & ~segment
        other = pick(lane, b & 31, segment)
        return thread - lane + other if (other >= last if upward else other <= last) else -1

    return source


_SOURCE_LANE = {
    "up": _source_lane(lambda lane, b, _: lane - b, upward=True),
    "down": _source_lane(lambda lane, b, _: lane + b),
    "bfly": _source_lane(lambda lane, b, _: lane ^ b),
    "idx": _source_lane(lambda lane, b, segment: lane & segment | b & ~segment),
}


def _is_natural(number: int) -> int:
    return int(number >= 0)


def _or_own(source: int, thread: int) -> int:
    return thread if source < 0 else source


def _permuted(numbers: Numbers, sources: Numbers) -> Numbers:
    if isinstance(numbers, int):
        return numbers
    last = len(numbers.numbers) - 1  # the last warp may be short
    return mapped(lambda source: numbers.numbers[min(source, last)], sources)


_SPECIAL: dict[str, Callable[[Machine, _Plan, list[Value]], list[Value]]] = {
    "mov": _move,
    "cvta": _convert_address,
    "elect": _elect,
    "vote": _vote,
    "shfl": _shuffle,
}
"""By the name of the table's function: those that need more than their own thread's numbers."""
