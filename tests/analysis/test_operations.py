"""The rules for values with unknowns, against the table's functions on numbers.

Random chains of instructions are worked out twice: once on values, and once for each choice of the
inputs on plain numbers. A chain goes on only from results in which no sum has overflowed.
"""

import random
from functools import cache

import pytest

import ptxkit
from ptxkit.analysis.threads.computing import _plan_of
from ptxkit.analysis.values import operations
from ptxkit.analysis.values.algebra import Algebra
from ptxkit.analysis.values.lanes import Spread, number_at, per_thread
from ptxkit.analysis.values.scenarios import Scenario
from ptxkit.analysis.values.value import INPUT, Unknown, Value, known
from ptxkit.isa.arithmetic import arithmetic_of
from ptxkit.isa.gpus import WARP_SIZE
from ptxkit.nodes.access import match_of

THREADS = WARP_SIZE + 2
WATCHED = (0, 1, 6, 31, 32, 33)
TYPES = [sign + str(bits) for sign in "us" for bits in (16, 32, 64)]
BITS = ["b16", "b32", "b64"]
FORMS = [
    *(
        f"{name}.{t} d, a, b"
        for name in ["add", "sub", "mul.lo", "mul.hi", "div", "rem"]
        for t in TYPES
    ),
    *(f"{name}.{t} d, a, b" for name in ["min", "max", "shr"] for t in TYPES),
    *(f"{name}.{t} d, a, b" for name in ["and", "or", "xor", "shl"] for t in BITS * 2),
    *(f"{name}.pred d, a, b" for name in ["and", "or", "xor"]),
    *(f"mad.{mode}.{t} d, a, b, c" for mode in ("lo", "hi") for t in TYPES),
    *(f"mul.wide.{t} d, a, b" for t in TYPES if "64" not in t),
    *(f"mad.wide.{t} d, a, b, c" for t in TYPES if "64" not in t),
    *(f"mul24.lo.{t} d, a, b" for t in ("u32", "s32")),
    *(f"mad24.lo.{t} d, a, b, c" for t in ("u32", "s32")),
    *(f"{name}.{t} d, a" for name in ("neg", "abs") for t in TYPES[3:]),
    *(f"not.{t} d, a" for t in [*BITS, "pred"]),
    *(f"bfe.{t} d, a, b, c" for t in TYPES if "16" not in t),
    *(f"cvt.{to}.{t} d, a" for to in [*TYPES, "u8", "s8"] for t in TYPES if to != t),
    *(f"setp.{how}.{t} d, a, b" for how in ["eq", "ne", "lt", "le", "gt", "ge"] for t in TYPES),
    *(f"setp.{how}.u32 d, a, b" for how in ["lo", "ls", "hi", "hs"]),
    *(f"setp.lt.{how}.s32 d, a, b, c" for how in ["and", "or", "xor"]),
    *(f"selp.{t} d, a, b, c" for t in BITS * 5),
    "add.sat.s32 d, a, b",
    "min.relu.s32 d, a, b",
    "popc.b32 d, a",
]
CONSTANTS = [0, 1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 31, 32, 64, 255, 256, -1, -4, -16, 0x7FFF, 0xFF00]
RANGES = [(0, 1), (0, 7), (0, 1000), (1, 1 << 20), (-50, 50), (-(1 << 31), (1 << 31) - 1)]
SUMS = {"add", "sub", "neg", "not", "mul", "mad", "mul24", "mad24", "shl"}


@cache
def form(text):
    """Its operation, and the table's function."""
    (inst,) = ptxkit.parse(f".entry k() {{ {text}; }}", tolerant=True).kernels[0].instructions()
    match = match_of(inst)
    return _plan_of(match).operations[0], arithmetic_of(match).compute


class Chain:
    def __init__(self, seed):
        self.dice, self.algebra = random.Random(seed), Algebra(THREADS)
        unknowns = [Unknown(f"n{at}", *e, Spread.BLOCK, INPUT) for at, e in enumerate(RANGES)]
        self.scenarios = [
            Scenario(self.algebra.everyone, chosen={each: self.number(each) for each in unknowns})
            for _ in range(4)
        ]
        inputs = [self.algebra.input(each, each) for each in unknowns]
        threads = known(per_thread(tuple(range(THREADS))))
        warps = known(per_thread(tuple(each // WARP_SIZE for each in range(THREADS))))
        self.pool = {  # values, with their text
            1: [(inputs[0], "n0")],
            8: [],
            **{
                bits: [(threads, "tid"), (warps, "warp")]
                + [
                    (value, each.name)
                    for value, each in zip(inputs, unknowns, strict=True)
                    if each.high < 1 << bits - 1
                ]
                for bits in (16, 32, 64)
            },
        }

    def number(self, unknown):
        near = [self.dice.randint(max(unknown.low, -40), min(unknown.high, 40)) for _ in range(8)]
        return self.dice.choice([*near, unknown.low, unknown.high])

    def operand(self, bits, is_first):
        if bits > 1 and self.dice.random() < (0.1 if is_first else 0.5):
            number = self.dice.choice(CONSTANTS)
            return Value(number), str(number)
        return self.dice.choice(self.pool[bits])

    def numbers(self, value):
        """In each scenario, in each watched thread."""
        evaluated = [scenario.evaluate(value) for scenario in self.scenarios]
        return [number_at(each, thread) for each in evaluated for thread in WATCHED]

    def step(self):
        """Checks one more instruction, and gives its rule's name if it had unknowns."""
        text = self.dice.choice(FORMS)
        operation, compute = form(text)
        widths = operation.source_bits
        drawn = [self.operand(bits, at == 0) for at, bits in enumerate(widths)]
        arguments, texts = zip(*drawn, strict=True)
        text = f"{text.split()[0]}({', '.join(texts)})"
        rows = list(zip(*map(self.numbers, arguments), strict=True))
        has_unknowns = any(each.terms for each in arguments)
        if operation.name in ("div", "rem") and any(row[1] % (1 << widths[1]) == 0 for row in rows):
            return None
        if has_unknowns and not all(is_assumed(operation, row, arguments) for row in rows):
            return None
        result = operations.apply(self.algebra, operation, arguments)
        numbers, modulus = self.numbers(result), 1 << operation.bits
        expected = [compute(*map(unsigned, row, widths)) for row in rows]
        assert [each % modulus for each in numbers] == expected, text
        self.check_claims(result, numbers, text)
        if operation.bits < 32 or all(-modulus <= 2 * each < modulus for each in numbers):
            self.pool[operation.bits].append((result, text))
        else:
            assert result.terms and operation.name in SUMS | {"cvt"}, text
        return operation.name if has_unknowns else None

    def check_claims(self, value, numbers, text):
        low, high = value.bounds
        assert low <= min(numbers) and max(numbers) <= high, f"bounds of {text}"
        assert all(each % (1 << value.zeros) == 0 for each in numbers), f"zeros of {text}"
        group = {Spread.BLOCK: THREADS, Spread.WARP: WARP_SIZE, Spread.THREAD: 1}[value.spread]
        shared = {}
        for at, number in enumerate(numbers):
            scenario, thread = divmod(at, len(WATCHED))
            key = scenario, WATCHED[thread] // group
            assert shared.setdefault(key, number) == number, f"spread of {text}"


def unsigned(number, bits):
    return number % (1 << bits)


def is_assumed(operation, numbers, arguments):
    """Whether the operands with unknowns fit the type that they are widened from, as is assumed."""
    open_ended = [
        number for number, each in zip(numbers[:2], arguments, strict=False) if each.terms
    ]
    if operation.name in ("mul24", "mad24"):
        return all(0 <= each < 1 << 23 for each in open_ended)
    is_widened = operation.source_bits[0] == 32 and operation.bits == 64
    return not is_widened or operation.signed or all(each >= 0 for each in open_ended)


@pytest.mark.parametrize("first_seed", (0, 10))
def test_rules_agree_with_the_table(first_seed):
    tried = set()
    for seed in range(first_seed, first_seed + 10):
        chain = Chain(seed)
        tried.update(chain.step() for _ in range(150))
    assert tried >= operations._RULES.keys()


def test_division_by_a_magic_number_reads_an_unknown_as_unsigned():
    algebra, hash = Algebra(1), Unknown("hash", *RANGES[-1], Spread.BLOCK, INPUT)
    arguments = algebra.input(hash, hash), Value(0x51EB851F)
    product = operations.apply(algebra, form("mul.wide.u32 d, a, b")[0], arguments)
    assert Scenario(1, chosen={hash: -1}).evaluate(product) >> 37 == 0xFFFFFFFF // 100
