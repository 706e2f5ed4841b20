"""Runs one thread of a kernel with calls, to see that inlining keeps its values.

It knows moves, memory, and the integer instructions that addresses and branches need. Any other
result is a hash of the instruction's mnemonic and sources, and so differs if one of those does.
A call copies bytes, and has a carry flag of its own.
"""

import operator
import struct
from collections import defaultdict
from hashlib import blake2b

from ptxkit import Address, Element, Immediate, Label, Selector, Sink, SpecialRegister, Vector
from ptxkit.analysis import SymbolTable, alignment_of, size_of
from ptxkit.isa.types import bits, count
from ptxkit.nodes import Instruction

INPUT, OUTPUT = 1 << 39, 1 << 40
THREAD = 0  # every special register
OPERATIONS = {
    "add": operator.add,
    "addc": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": lambda a, b: a << b % 256,
    "shr": lambda a, b: a >> b % 256,
}


def as_type(value, type):
    value %= 1 << bits(type)
    is_negative = type.startswith("s") and value >> bits(type) - 1
    return value - (1 << bits(type)) if is_negative else value


def output_of(module, kernel="k", given=b""):
    """The bytes that a kernel stores through its first parameter, by their offsets.

    Its second parameter, if it has one, points to the `given` bytes.
    """
    machine = Machine(module)
    machine.write(INPUT, given)
    pointers = [each.to_bytes(8, "little") for each in (OUTPUT, INPUT)]
    machine.call(machine.symbols.lookup(kernel).declaration, pointers)
    return {at - OUTPUT: byte for at, byte in machine.memory.items() if at >= OUTPUT}


class Machine:
    def __init__(self, module):
        self.symbols = SymbolTable(module)
        self.memory = {}
        self.lasting = {}
        self.top = 1024

    def allocate(self, size):
        self.top += 1024
        assert size <= 512
        return self.top

    def read(self, address, size):
        return bytes(self.memory.get(address + at, 0) for at in range(size))

    def write(self, address, data):
        self.memory.update(enumerate(data, address))

    def call(self, function, arguments):
        frame = Frame(self, function)
        for formal, data in zip(function.params, arguments, strict=False):
            frame.put(formal.name, data)
        frame.run()
        return [frame.take(each.name) for each in function.returns]


class Frame:
    def __init__(self, machine, function):
        self.machine = machine
        runs = machine.symbols.scoped(function).runs
        self.code = [(scope, each) for scope, statements in runs for each in statements]
        self.scope = self.outermost = runs[0].scope
        self.registers = defaultdict(int)
        self.places = {}
        self.carry = False

    def run(self):
        labels = {each: at for at, (_, each) in enumerate(self.code) if isinstance(each, Label)}
        at = 0
        while at < len(self.code):
            self.scope, inst = self.code[at]
            at += 1
            if not isinstance(inst, Instruction):
                continue
            if inst.guard and bool(self.get(inst.guard.predicate)) == inst.guard.negated:
                continue
            if inst.opcode == "ret":
                break
            if inst.opcode == "bra":
                at = labels[self.scope[inst.tgt.name].declaration]
            elif inst.opcode == "brx.idx":
                target = self.scope[inst.tlist.name].declaration.targets[self.get(inst.index)]
                at = labels[self.scope[target.name].declaration]
            else:
                self.execute(inst)
        self.scope = self.outermost

    def execute(self, inst):
        is_integer = not any(each.startswith((".f", ".bf", ".hi")) for each in inst.modifiers)
        if is_integer and inst.opcode in (*OPERATIONS, "setp"):
            self.calculate(inst)
        elif is_integer and inst.opcode == "cvt":
            self.set(inst.d, as_type(as_type(self.get(inst.a), inst.atype), inst.dtype))
        elif inst.opcode == "cvta":  # the spaces do not overlap
            self.set(inst.operands[0], self.get(inst.operands[1]))
        elif inst.opcode == "not":
            self.set(inst.d, ~self.get(inst.a))
        elif inst.opcode == "selp":
            self.set(inst.d, self.get(inst.a if self.get(inst.c) else inst.b, inst.type))
        elif inst.opcode == "mov":
            width = bits(inst.type) * count(inst.vec)
            self.scatter(inst.d, self.gather(inst.a, width, inst.type), width, "b")
        elif inst.opcode in ("ld", "st"):
            self.access(inst, bits(inst.type) * count(inst.vec))
        elif inst.opcode == "call":
            callee = self.scope[inst.func.name].declaration
            given = zip(
                inst.arguments.elements if inst.arguments else (), callee.params, strict=False
            )
            results = self.machine.call(callee, [self.argument(*each) for each in given])
            for target, data in zip(inst.returns.elements if results else (), results, strict=True):
                if not isinstance(target, Sink):
                    self.put(target.name, data)
        elif inst.opcode != "bar":
            target, *sources = inst.operands
            what = (inst.opcode, inst.modifiers, [self.get(each, "f64") for each in sources])
            self.set(target, int.from_bytes(blake2b(repr(what).encode()).digest()))

    def calculate(self, inst):
        a, b = (as_type(self.get(each), inst.type) for each in (inst.a, inst.b))
        result = (OPERATIONS.get(inst.opcode) or getattr(operator, inst.compare))(a, b)
        result += inst.opcode == "addc" and self.carry
        if ".cc" in inst.modifiers:
            self.carry = result != as_type(result, inst.type)
        self.set(inst.operands[0], result)

    def access(self, inst, width):
        base, variable = inst.a.base, self.scope[inst.a.base.name].declaration
        address = self.get(base)
        if isinstance(inst.a, Element):
            address += inst.a.index.value * bits(variable.type) // 8
        elif isinstance(inst.a, Address):
            address += inst.a.offset
        assert variable.space in ("reg", inst.space)
        assert variable.space != "local" or alignment_of(variable) >= width // 8
        if inst.opcode == "st":
            self.machine.write(
                address, self.gather(inst.b, width, inst.type).to_bytes(width // 8, "little")
            )
        else:
            value = int.from_bytes(self.machine.read(address, width // 8), "little")
            self.scatter(inst.d, value, width, inst.type[0])

    def argument(self, operand, formal):
        if isinstance(operand, Immediate):  # as ptxas does, round a float only for an `.f32`
            size, is_single = size_of(formal), formal.type == "f32" or operand.text[:2] == "0f"
            return self.gather(operand, 8 * size, "f32" if is_single else "f64").to_bytes(
                size, "little"
            )
        return self.take(operand.name)

    def take(self, name):
        symbol = self.scope[name]
        size = size_of(symbol.declaration)
        if symbol.is_register:
            return self.registers[symbol].to_bytes(size, "little")
        return self.machine.read(self.address(symbol), size)

    def put(self, name, data):
        symbol = self.scope[name]
        if symbol.is_register:
            self.registers[symbol] = int.from_bytes(data, "little")
        else:
            self.machine.write(self.address(symbol), data)

    def address(self, symbol):
        is_own = symbol.declaration.space in ("local", "param")
        places = self.places if is_own else self.machine.lasting
        if symbol not in places:
            places[symbol] = self.machine.allocate(size_of(symbol.declaration) or 0)
        return places[symbol]

    def parts(self, operand):
        if isinstance(operand, Vector):
            return operand.elements
        symbol = self.scope[operand.name] if hasattr(operand, "name") else None
        if symbol and symbol.declaration.vec:
            return [Selector(operand, each) for each in "xyzw"[: count(symbol.declaration.vec)]]
        return [operand]

    def gather(self, operand, width, type):
        parts = self.parts(operand)
        each = width // len(parts)
        return sum(self.get(part, type) % (1 << each) << at * each for at, part in enumerate(parts))

    def scatter(self, operand, value, width, kind):
        parts = self.parts(operand)
        each = width // len(parts)
        for at, part in enumerate(parts):
            self.set(part, as_type(value >> at * each, f"{kind}{each}"))

    def field(self, operand):
        is_part = isinstance(operand, Selector)
        symbol = self.scope[(operand.base if is_part else operand).name]
        width = bits(symbol.declaration.type)
        return symbol, width * "xyzw".index(operand.selector) if is_part else 0, (1 << width) - 1

    def get(self, operand, type=None):
        if isinstance(operand, Immediate) and isinstance(operand.value, float):
            return int.from_bytes(
                struct.pack("<d" if bits(type) == 64 else "<f", operand.value), "little"
            )
        if isinstance(operand, Immediate):
            return operand.value
        if isinstance(operand, SpecialRegister):
            return THREAD
        symbol, shift, mask = self.field(operand)
        return (
            self.registers[symbol] >> shift & mask if symbol.is_register else self.address(symbol)
        )

    def set(self, operand, value):
        if not isinstance(operand, Sink):
            symbol, shift, mask = self.field(operand)
            assert symbol.is_register
            self.registers[symbol] = (
                self.registers[symbol] & ~(mask << shift) | (value & mask) << shift
            )
