"""Runs the instructions that touch memory, and those that order threads."""

from __future__ import annotations

import operator
from functools import cache, lru_cache

from ptxkit.analysis.threads.events import MemoryEvent, SyncEvent
from ptxkit.analysis.threads.machine import Machine, elements_of
from ptxkit.analysis.threads.store import Cell
from ptxkit.analysis.values.lanes import Spread, limits
from ptxkit.analysis.values.operations import apply, as_type, low_bits
from ptxkit.analysis.values.value import (
    DATA,
    HIDDEN,
    INPUT,
    ROUND,
    SIGNAL,
    Operation,
    Unknown,
    Value,
    add,
)
from ptxkit.core_enums import Space
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import AccessSpec, Meaning, SyncKind
from ptxkit.isa.types import bits, kind_of_type
from ptxkit.nodes import Address, Coordinates, Element, Operand, Variable
from ptxkit.nodes.access import bare_operand

ADDRESSED = frozenset({"generic", "global", "shared", "local", "const", "param"})
_PRIVATE = ("local", "param")
_START_OF_MATRIX = Operation("descriptor", lambda descriptor: (descriptor & 0x3FFF) << 4, (64,), 32)
_LEAST_BULK_BYTES = 16  # of a tensor's box, and of a matrix
_COUNTS = ("count", "phase_parity")


def access_memory(machine: Machine, match: FormMatch, meaning: Meaning, is_needed: bool) -> bool:
    """Records an instruction's accesses. True if that has given its results their values."""
    has_results = False
    for access in meaning.accesses:
        operand = bare_operand(machine.inst, access.operand) if access.operand else None
        if operand is None or access.space not in ADDRESSED or isinstance(operand, Coordinates):
            continue
        event = _event(machine, access, operand, meaning.volatile)
        machine.events.append(event)
        if not (access.writes or is_needed):
            continue
        data = bare_operand(machine.inst, access.data_operand) if access.data_operand else None
        is_plain = access.lanes == WARP_SIZE and access.bytes and not meaning.convergent
        if access.writes:
            _store(machine, match, event, data if is_plain and not access.reads else None)
        elif data and is_plain:
            _load(machine, match, event, elements_of(data))
            has_results = True
    return has_results


def synchronize(machine: Machine, meaning: Meaning) -> None:
    sync, events = meaning.sync, machine.events
    subject = machine.operand(sync.barrier_operand or sync.mask_operand)
    last = events[-1] if events and sync.kind is None else None
    is_alike = isinstance(last, SyncEvent) and (last.sync, last.subject) == (sync, subject)
    if last and is_alike and last.condition == machine.reach:
        return  # a row of shuffles or matrix products says no more than its first
    names = [sync.threads_operand or sync.pending_operand]
    if sync.kind in (SyncKind.MBARRIER_INIT, SyncKind.MBARRIER_ARRIVE, SyncKind.MBARRIER_WAIT):
        names = list(_COUNTS)
    count = next(filter(None, map(machine.operand, names)), None)
    events.append(SyncEvent(machine.inst, machine.reach, sync, subject, count))


def pointer_in(address: Value) -> Unknown | None:
    """The 64-bit input that an address is counted from."""
    for unknown, coefficient in address.terms:
        is_input = unknown.choice is None and not (unknown.operation and unknown.operation.compute)
        is_seen = unknown.operation or not unknown.sources & (HIDDEN | ROUND)
        if coefficient == 1 and is_input and is_seen and unknown.high.bit_length() == 63:
            return unknown
    return None


def _event(
    machine: Machine, access: AccessSpec, operand: Operand, is_volatile: bool
) -> MemoryEvent:
    address = machine.read(operand)
    size = access.bytes
    if access.is_descriptor:
        address, size = apply(machine.algebra, _START_OF_MATRIX, (address,)), _LEAST_BULK_BYTES
    elif access.size_operand:
        size = (machine.operand(access.size_operand) or address).constant
        size = size and size % 2**32
    elif access.proxy == "async":
        size = size or _LEAST_BULK_BYTES
    origin = address.origin
    if origin and access.space == "generic" and _names_variable(machine, operand):
        address = address.with_origin(origin._replace(is_generic=True))
    condition = machine.reach
    if access.lanes < WARP_SIZE:
        lanes = sum(1 << at for at in range(0, machine.algebra.threads, WARP_SIZE))
        condition = machine.logic.both(condition, lanes * ((1 << access.lanes) - 1))
    space = _space(machine, access, address)
    event = MemoryEvent(machine.inst, condition, access, address, space, size, is_volatile)
    if access.mbarrier_operand:
        event.signals = machine.operand(access.mbarrier_operand)
    return event


def _names_variable(machine: Machine, operand: Operand) -> bool:
    """Then a generic access converts the address by itself."""
    base = operand.base if isinstance(operand, Address | Element) else None
    symbol = machine.scope[base.name] if base else None
    return symbol is not None and not symbol.is_register


def _space(machine: Machine, access: AccessSpec, address: Value) -> str | None:
    origin, is_generic = address.origin, access.space == "generic"
    if origin is None:
        if is_generic:
            return "global" if pointer_in(address) in machine.host_pointers else None
        return None if access.in_cluster else access.space
    return None if is_misplaced(access, address) else origin.space


def is_misplaced(access: AccessSpec, address: Value) -> bool:
    """Whether an address belongs to another state space, or is in the wrong form for an access."""
    origin = address.origin
    if origin is None or origin.space == "param" or access.is_descriptor:
        return False
    if origin.mistake or access.space not in ("generic", origin.space):
        return True
    # A global address is the same number in both forms.
    return origin.space != "global" and origin.is_generic != (access.space == "generic")


def _cell(machine: Machine, event: MemoryEvent, at: int, size: int) -> Cell | None:
    variable, address = event.variable, event.address.constant
    if variable is None or address is None or size > 8:
        return None
    return Cell(variable, address - machine.placement.start_of(variable) + at * size, size)


def _store(machine: Machine, match: FormMatch, event: MemoryEvent, data: Operand | None) -> None:
    if event.space not in (*_PRIVATE, None):
        machine.stores += 1
        if machine.follows_all and data:
            event.data = tuple(machine.read_all(data))
    elif not (variable := event.variable):
        machine.stores += 1
        if event.access.space in ("generic", "local") and not pointer_in(event.address):
            machine.store.forget_local_memory()
    elif data and event.size and _cell(machine, event, 0, 1):
        elements = elements_of(data)
        is_followed = machine.follows_all or keeps_integers(match, event.access)
        for at, element in enumerate(elements):
            if cell := _cell(machine, event, at, event.size // len(elements)):
                value = machine.read(element) if is_followed else None
                machine.store.store(cell, machine.reach, value)
            else:
                machine.store.forget(variable)
    else:
        machine.store.forget(variable)


def keeps_integers(match: FormMatch, access: AccessSpec) -> bool:
    """Whether a store may put aside something that is loaded again as an index or an address."""
    if not (access.writes and access.data_operand and access.space in ("generic", *_PRIVATE)):
        return False
    return kind_of_type(_type_of(match, access)) in ("bits", "integer")


def _type_of(match: FormMatch, access: AccessSpec) -> str:
    assert access.data_operand
    return match.types(match.places[access.data_operand].spec)[0]


def _load(
    machine: Machine, match: FormMatch, event: MemoryEvent, elements: tuple[Operand, ...]
) -> None:
    type = _type_of(match, event.access)
    width, signed, algebra = bits(type), type.startswith("s"), machine.algebra
    for at, element in enumerate(elements):
        cell = _cell(machine, event, at, width // 8)
        if cell and cell.variable in machine.kernel.params:
            value = _parameter(machine, cell, signed)
        elif event.space in _PRIVATE and event.variable not in machine.kernel.params:
            value = _recalled(machine, cell) if cell else algebra.lost(width)
            value = (
                low_bits(algebra, value, width, signed)
                if width < 32
                else as_type(value, width, signed or width == 64)
            )
        else:
            value = _loaded(
                machine, event, add(event.address, Value(at * width // 8)), width, signed
            )
        machine.write(element, value)


def _recalled(machine: Machine, cell: Cell) -> Value:
    """A structure is often copied in wider pieces than its fields."""
    if value := machine.store.read(cell, machine.reach):
        return value
    if (wider := machine.store.around(cell)) is None:
        return machine.algebra.lost(8 * cell.size)
    shift = Value(8 * (cell.offset - wider.offset))
    return apply(machine.algebra, _part_of(8 * cell.size), (machine.recall(wider), shift))


@cache
def _part_of(bits: int) -> Operation:
    return Operation("field", operator.rshift, (64, 32), bits)


def _parameter(machine: Machine, cell: Cell, signed: bool) -> Value:
    variable, offset, size = cell
    name = variable.name.removeprefix(f"{machine.kernel.name}_") + (
        f"[{offset}]" if variable.dims else ""
    )
    signed |= size >= 4
    unknown = Unknown(name, *limits(8 * size, signed), Spread.BLOCK, INPUT)
    value = machine.algebra.input((cell, signed), unknown)
    machine.parameters[value.terms[0][0]] = variable
    machine.host_pointers.add(value.terms[0][0])
    return value


def _loaded(
    machine: Machine, event: MemoryEvent, address: Value, width: int, signed: bool
) -> Value:
    """Threads that load from one address, with no store between, get one value."""
    algebra = machine.algebra
    if event.is_volatile or event.access.atomic:
        return algebra.hidden("load", width, Spread.THREAD, SIGNAL)
    if event.space is None and not pointer_in(address):  # it may be a local address
        return algebra.hidden("load", width, Spread.THREAD)
    variable = event.variable
    if address.spread is Spread.BLOCK:
        sources = INPUT
    elif event.space == "global" and not (variable and variable.initializer):
        sources = DATA
    else:
        return algebra.hidden("load", width, address.spread)
    version = 0 if _is_read_only(variable) else machine.stores
    operation = _load_of(width, signed, version)
    value = algebra.derived(operation, (address,), sources=sources)
    if width == 64 and event.space in ("global", "const", "param"):
        machine.host_pointers.add(value.terms[0][0])
    return value


def _is_read_only(variable: Variable | None) -> bool:
    return variable is not None and variable.space in (Space.CONST, Space.PARAM)


@lru_cache(maxsize=1024)
def _load_of(width: int, signed: bool, version: int) -> Operation:
    return Operation("load", None, (), width, signed)
