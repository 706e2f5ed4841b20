"""Runs one thread of a kernel with calls, to see that inlining keeps its values.

It knows the integer instructions that the tests and the inliner write. A call copies bytes.
"""

import struct
from collections import defaultdict

from ptxkit import Address, Element, Immediate, Label, Selector, Sink, Vector
from ptxkit.analysis import SymbolTable, alignment_of, size_of
from ptxkit.isa.types import bits, count
from ptxkit.nodes import Instruction

OUTPUT = 1 << 40
OPERATIONS = {
    "add": lambda a, b: a + b,
    "xor": lambda a, b: a ^ b,
    "shr": lambda a, b: a >> b,
    "setp": lambda a, b: a != b,  # only `.ne`
}


def as_type(value, type):
    value %= 1 << bits(type)
    is_negative = type.startswith("s") and value >> bits(type) - 1
    return value - (1 << bits(type)) if is_negative else value


def output_of(module):
    """The bytes that the kernel `k` stores through its one parameter, by their offsets."""
    machine = Machine(module)
    machine.call(machine.symbols.lookup("k").declaration, [OUTPUT.to_bytes(8, "little")])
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
        if inst.opcode in OPERATIONS:
            a, b = as_type(self.get(inst.a), inst.type), self.get(inst.b)
            self.set(inst.operands[0], OPERATIONS[inst.opcode](a, as_type(b, inst.type)))
        elif inst.opcode == "cvt":
            self.set(inst.d, as_type(as_type(self.get(inst.a), inst.atype), inst.dtype))
        elif inst.opcode == "mov":
            width = bits(inst.type) * count(inst.vec)
            self.scatter(inst.d, self.gather(inst.a, width, inst.type), width, "b")
        elif inst.opcode in ("ld", "st"):
            self.access(inst, bits(inst.type) * count(inst.vec))
        else:
            callee = self.scope[inst.func.name].declaration
            given = zip(
                inst.arguments.elements if inst.arguments else (), callee.params, strict=False
            )
            results = self.machine.call(callee, [self.argument(*each) for each in given])
            for target, data in zip(inst.returns.elements if results else (), results, strict=True):
                if not isinstance(target, Sink):
                    self.put(target.name, data)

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
