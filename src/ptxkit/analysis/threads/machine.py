"""The state of a block that is being run, and how operands are read from it and written to it."""

from __future__ import annotations

import struct
from collections.abc import Hashable
from math import prod

from ptxkit.analysis.layout import size_of
from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.threads.events import Event
from ptxkit.analysis.threads.placement import Placement
from ptxkit.analysis.threads.store import Store
from ptxkit.analysis.values.algebra import Algebra
from ptxkit.analysis.values.decisions import Condition
from ptxkit.analysis.values.lanes import WHOLE_WARP, Spread, per_thread, wrapped
from ptxkit.analysis.values.value import GRID, INPUT, ZERO, Unknown, Value, add, known, scale
from ptxkit.core_enums import Space, Type
from ptxkit.isa.gpus import WARP_SIZE, Shape
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.nodes import (
    Address,
    Element,
    Function,
    Guard,
    Immediate,
    Instruction,
    Name,
    Negated,
    Offset,
    Operand,
    Selector,
    SpecialRegister,
    Variable,
    Vector,
    evaluate,
)
from ptxkit.nodes.access import bare_operand
from ptxkit.nodes.evaluation import CONSTANTS

_MOST_BLOCKS = 1 << 20  # along one axis. With more, common indices could overflow
_LANE_MASKS = {  # whether each has the lanes below its own, its own, and those above
    "%lanemask_eq": (False, True, False),
    "%lanemask_le": (True, True, False),
    "%lanemask_lt": (True, False, False),
    "%lanemask_ge": (False, True, True),
    "%lanemask_gt": (False, False, True),
}


class MoreAxes(Exception):
    """The kernel reads more of the block's axes than was assumed. The argument says how many."""


class Machine:
    """`inst` is being run by the threads of `reach`, and sees the names of `scope`.

    Only the first `axes` of the shape may be read.
    """

    inst: Instruction
    scope: Scope

    def __init__(self, kernel: Function, shape: Shape, axes: int, *, follows_all: bool) -> None:
        self.kernel = kernel
        self.shape = shape
        self.axes = axes
        self.follows_all = follows_all
        self.algebra = Algebra(prod(shape))
        self.logic = self.algebra.logic
        self.store = Store(self.algebra)
        self.placement = Placement()
        self.reach: Condition = self.algebra.everyone
        self.events: list[Event] = []
        self.stores = 0  # to memory that threads share, so far
        self.results: list[tuple[Instruction, Value]] = []  # kept if it follows all values
        self.parameters: dict[Unknown, Variable] = {}  # that each loaded value comes from
        self.host_pointers: set[Unknown] = set()  # if these are pointers, they are global ones
        self.reads_block_size = False
        self.inspected: set[Variable | Unknown] = set()  # the code looks at these addresses' bits
        self._special: dict[Operand, Value] = {}

    def operand(self, name: str | None) -> Value | None:
        """That of the present instruction, by its name in the table."""
        operand = bare_operand(self.inst, name) if name else None
        return self.read(operand) if operand else None

    def read(self, operand: Operand) -> Value:
        if type(operand) is Name:
            name = operand.name
            return self.store.read(self.scope[name], self.reach) or self._unwritten(name)
        if type(operand) is Immediate:
            value = operand.value
            return Value(value if isinstance(value, int) else _bits_of(value, operand.text))
        if type(operand) is Address:
            base, offset = operand.base, operand.offset
            start = self.read(base) if base else ZERO
            return Value(start.offset + offset, *start[1:]) if offset else start
        if isinstance(operand, SpecialRegister):
            symbol = self.scope[operand.name]  # a function may declare a register of that name
            return self.recall(symbol) if symbol else self._of(operand)
        return self._uncommon(operand)

    def read_all(self, operand: Operand) -> list[Value]:
        """A vector's elements, or the operand alone."""
        return [self.read(each) for each in elements_of(operand)]

    def condition_of(self, guard: Guard) -> Condition:
        condition = self.algebra.where_nonzero(self.read(guard.predicate))
        return self.logic.negated(condition) if guard.negated else condition

    def write(self, operand: Operand, value: Value) -> None:
        if type(operand) is Name:
            self.store.write(self.scope[operand.name], self.reach, value)
            if self.follows_all:
                self.results.append((self.inst, value))
        elif isinstance(operand, Selector):  # vector registers are not followed
            self.store.write(self.scope[operand.base.name], self.reach, None)

    def read_axis(self, axis: int) -> None:
        if axis >= self.axes:
            raise MoreAxes(axis + 1)

    def recall(self, key: Hashable, bits: int = 64) -> Value:
        """What the store has, or else a new unknown."""
        return self.store.read(key, self.reach) or self.algebra.hidden("?", bits, Spread.THREAD)

    def _unwritten(self, name: str) -> Value:
        symbol = self.scope[name]
        declaration = symbol and symbol.declaration
        if not isinstance(declaration, Variable):
            return self.algebra.hidden(name, 64, Spread.BLOCK)
        if declaration.space is Space.REG:
            return self.algebra.lost(1 if declaration.type is Type.PRED else 64)
        return self.placement.address_of(declaration)

    def _uncommon(self, operand: Operand) -> Value:
        match operand:
            case Negated(operator="!"):
                condition = self.algebra.where_nonzero(self.read(operand.operand))
                return self.algebra.truth(self.logic.negated(condition))
            case Offset():
                return add(self.read(operand.base), Value(operand.offset))
            case Element():
                start = self.read(operand.base)
                if start.origin and (array := start.origin.variable):
                    size = size_of(array.replace(dims=(), initializer=None)) or 0
                    return add(start, scale(self.read(operand.index), size))
        if isinstance(operand, CONSTANTS) and isinstance(number := evaluate(operand), int):
            return Value(number)
        return self.algebra.hidden("?", 64, Spread.THREAD)

    def _of(self, register: SpecialRegister) -> Value:
        if register in self._special:
            return self._special[register]
        info = SPECIAL_REGISTERS[register.name]
        bits = 1 if info.type == "pred" else 64
        if info.volatile or (info.length > 1 and register.component not in ("x", "y", "z")):
            spread = Spread.WARP if info.shared_by == "warp" else Spread.THREAD
            return self.algebra.hidden(str(register), bits, spread)
        return self._special.setdefault(register, self._steady(register, bits))

    def _steady(self, register: SpecialRegister, bits: int) -> Value:
        name, threads = register.name, range(self.algebra.threads)
        axis = "xyz".index(register.component or "x")
        if name == "%ntid" or SPECIAL_REGISTERS[name].shared_by == "thread":
            self.read_axis(axis)
        if name == "%ntid":
            self.reads_block_size = True
            return Value(self.shape[axis])
        if name == "%tid":
            below, length = prod(self.shape[:axis]), self.shape[axis]
            return known(per_thread(tuple(thread // below % length for thread in threads)))
        if name == "%laneid":
            return known(per_thread(tuple(thread % WARP_SIZE for thread in threads)))
        if name in _LANE_MASKS:
            masks = (_lane_mask(thread % WARP_SIZE, *_LANE_MASKS[name]) for thread in threads)
            return known(wrapped(per_thread(tuple(masks)), 32, True))
        unknown = Unknown(
            str(register)[1:], 0, _MOST_BLOCKS if bits > 1 else 1, Spread.BLOCK, INPUT
        )
        if SPECIAL_REGISTERS[name].shared_by == "block":
            unknown.sources, unknown.usual, unknown.is_settled = GRID, 0, True
        elif register.component:  # a count of blocks
            unknown.low, unknown.usual = 1, 2 if "cluster" in name else 16
        return self.algebra.input(register, unknown)


def elements_of(operand: Operand) -> tuple[Operand, ...]:
    return operand.elements if type(operand) is Vector else (operand,)


def _bits_of(number: float, text: str) -> int:
    layout = ">f" if text.lstrip("-")[:2] in ("0f", "0F") else ">d"
    return int.from_bytes(struct.pack(layout, number), signed=True)


def _lane_mask(lane: int, below: bool, own: bool, above: bool) -> int:
    return below * ((1 << lane) - 1) | own << lane | above * (WHOLE_WARP >> lane + 1 << lane + 1)
