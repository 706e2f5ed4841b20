"""isa/arithmetic.py against ptxas's constant folding, and against the manual's definitions."""

from fractions import Fraction
from itertools import product
from random import Random

import pytest

import ptxkit
from ptxkit.isa import table
from ptxkit.isa.arithmetic import FUNCTIONS, arithmetic_of
from ptxkit.isa.matching import find_match
from ptxkit.isa.targets import VERSIONS, Arch
from ptxkit.isa.types import bits
from ptxkit.nodes.access import match_of
from tools import cuda
from tools.differential.cases import Header
from tools.differential.drawing import is_legal

AGREES, DIFFERS = 0x5A170000, 0x6B280000  # constants to look for in a cubin


def arithmetic(statement):
    return arithmetic_of(match_of(ptxkit.parse_instruction(statement + ";")))


def spellings(opcode):
    for form in opcode.forms:
        first = "v|v" if form.operands[0].kind == "pair" else "v"
        slots = [slot for slot in form.slots if slot.field.name not in ("rounding", "ftz")]
        for modifiers in product(*([*slot.choices, *[""] * slot.optional] for slot in slots)):
            for count in (len(form.operands), len(form.operands) - 1):
                yield find_match(opcode.name + "".join(modifiers), (first, *"v" * (count - 1)))


@pytest.fixture(scope="module")
def matches():
    """Every spelling that has a function, but those of `mov`."""
    opcodes = [each for each in table.opcodes() if "computes" in " ".join(each.effects)]
    found = dict.fromkeys(match for opcode in opcodes for match in spellings(opcode) if match)
    legal = (match for match in found if is_legal(match, Header(VERSIONS[-1], Arch(90))))
    return [match for match in legal if (does := arithmetic_of(match)) and does.compute]


def type_of(match, name):
    return match.types(match.places[name].spec)[0]


def draw_sources(random, match):
    def draw(name):
        width = bits(type_of(match, name))
        if {"imm", "range"} & match.places[name].spec.options.keys():
            return random.choice([random.randrange(256), random.randrange(70)])
        edges = [0, -1, -random.randrange(9), 1 << width - 1, (1 << width - 1) - 1]
        choices = [random.choice(edges), random.randrange(40), *[random.getrandbits(width)] * 2]
        return random.choice(choices) % (1 << width)

    sources = [draw(name) for name in arithmetic_of(match).sources]
    return [sources[0], sources[1] or 1] if match.opcode.name in ("div", "rem") else sources


def results_of(match, sources):
    results = arithmetic_of(match).compute(*sources)
    return results if isinstance(results, tuple) else (results,)


def folding_test(number, match, sources):
    """Stores one marker if the instruction gives what we compute, and another if it does not."""
    does = arithmetic_of(match)
    widths = {name: bits(type_of(match, name)) for name in match.places}
    held = {name: "pred" if width == 1 else f"b{max(width, 16)}" for name, width in widths.items()}
    given = dict(zip(does.sources, sources, strict=True))
    lines = [f".reg .{type} {name};" for name, type in held.items()]
    lines += [f"mov.{held[name]} {name}, {value};" for name, value in given.items()]
    listed = (str(given[n]) if "imm" in match.places[n].spec.options else n for n in given)
    lines += [f"{match.mnemonic} {'|'.join(does.results)}, {', '.join(listed)};", "mov.pred ok, 1;"]
    for name, value in zip(does.results, results_of(match, sources), strict=True):
        lines += [f"and.b16 {name}, {name}, 255;"] * (widths[name] == 8)
        if held[name] == "pred":
            lines.append(f"and.pred ok, ok, {'' if value else '!'}{name};")
        else:
            lines.append(f"setp.eq.and.{held[name]} ok, {name}, {value}, ok;")
    lines.append(f"selp.b32 mark, {AGREES + number}, {DIFFERS + number}, ok;")
    return "{" + "\n".join(lines) + "st.volatile.global.b32 [out], mark; }"


@pytest.mark.skipif(cuda.program("ptxas") is None, reason="no ptxas wheel for this platform")
def test_ptxas_folds_constants_to_the_same_results(matches):
    random = Random(0)
    chosen = [match for match in matches if match.opcode.name not in DEFINITIONS]
    rounds = {"set": 1, "setp": 2, "cvt": 3}
    cases = [
        (match, draw_sources(random, match))
        for match in chosen
        for _ in range(rounds.get(match.opcode.name, 8))
    ]
    tests = [folding_test(number, *case) for number, case in enumerate(cases)]
    text = ".version 9.0\n.target sm_90\n.address_size 64\n.global .b32 out;\n"
    for at in range(0, len(tests), 100):
        text += (
            f".entry k{at}() {{ .reg .pred ok; .reg .b32 mark; {''.join(tests[at : at + 100])} }}"
        )
    cubin, messages = cuda.ptxas(text, "-arch=sm_90")
    assert cubin, messages
    words = set(memoryview(cubin[: len(cubin) // 4 * 4]).cast("I"))
    left = [(AGREES + number in words, DIFFERS + number in words) for number in range(len(cases))]
    assert [test for test, kept in zip(tests, left, strict=True) if kept == (False, True)] == []
    folded = {m.opcode.name for (m, _), kept in zip(cases, left, strict=True) if not kept[1]}
    assert folded == {match.opcode.name for match in chosen}


# What ptxas leaves unfolded, worked as the manual defines it: on numbers, bytes and single bits.


def word(bit):
    return sum(bit(at) << at for at in range(32))


def elements(value, type, size):
    data = (value % 2**32).to_bytes(4, "little")
    cut = (data[at : at + size] for at in range(0, 4, size))
    return [int.from_bytes(each, "little", signed=type == "s32") for each in cut]


def product_part(inst, a, b):
    return a * b // 2 ** bits(inst["type"]) if inst["mode"] == "hi" else a * b


def mad(inst, a, b, c):
    total = product_part(inst, a, b) + c
    return sorted([-(2**31), total, 2**31 - 1])[1] if "sat" in inst else total


def dot(inst, a, b, c, size):
    right = elements(b, inst["btype"], 1)[2 * (inst.get("mode") == "hi") :]
    return c + sum(x * y for x, y in zip(elements(a, inst["atype"], size), right, strict=False))


def lop3(inst, a, b, c, lut, q=None):
    d = word(lambda at: lut >> int("".join(str(x >> at & 1) for x in (a, b, c)), 2) & 1)
    return d if q is None else (d, {"and": all, "or": any}[inst["op"]]([d, q]))


def szext(inst, a, b):
    kept = 32 if b >= 32 and inst["mode"] == "clamp" else b % 32
    fill = a >> kept - 1 & 1 if kept and inst["type"] == "s32" else 0
    return word(lambda at: a >> at & 1 if at < kept else fill)


def bmsk(inst, a, b):
    start, width = (a, b) if inst["mode"] == "clamp" else (a % 32, b % 32)
    return word(lambda at: start <= at < start + width)


def prmt(inst, a, b, c):
    pool, low = elements(a, "u32", 1) + elements(b, "u32", 1), c % 4
    pool += [255 * (byte > 127) for byte in pool]
    pick = {
        None: lambda at: c // 16**at % 16,
        "f4e": lambda at: low + at,
        "b4e": lambda at: (low - at) % 8,
        "rc8": lambda at: low,
        "ecl": lambda at: max(at, low),
        "ecr": lambda at: min(at, low),
        "rc16": lambda at: low % 2 * 2 + at % 2,
    }[inst.get("mode")]
    return int.from_bytes(bytes(pool[pick(at)] for at in range(4)), "little")


DEFINITIONS = {
    "mul": product_part,
    "mad": mad,
    "sad": lambda inst, a, b, c: c + (b - a if a < b else a - b),
    "dp4a": lambda inst, a, b, c: dot(inst, a, b, c, 1),
    "dp2a": lambda inst, a, b, c: dot(inst, a, b, c, 2),
    "div": lambda inst, a, b: int(Fraction(a, b)),
    "rem": lambda inst, a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
    "min": lambda inst, a, b: max(min(a, b), 0) if "relu" in inst else min(a, b),
    "max": lambda inst, a, b: max(a, b, 0) if "relu" in inst else max(a, b),
    "lop3": lop3,
    "szext": szext,
    "bmsk": bmsk,
    "prmt": prmt,
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_the_manual_defines_the_same_results(matches, name):
    def number(value, type):
        is_negative = type[0] == "s" and value >= 2 ** (bits(type) - 1)
        return value - 2 ** bits(type) * is_negative

    random = Random(0)
    chosen = [match for match in matches if match.opcode.name == name]
    assert chosen
    for match, _ in product(chosen, range(100)):
        does, sources = arithmetic_of(match), draw_sources(random, match)
        numbers = map(number, sources, [type_of(match, each) for each in does.sources])
        due = DEFINITIONS[name](match.values, *numbers)
        due = due if isinstance(due, tuple) else (due,)
        cut = [x % 2 ** bits(type_of(match, n)) for x, n in zip(due, does.results, strict=True)]
        assert list(results_of(match, sources)) == cut, (match.mnemonic, sources)


def test_every_function_is_tested(matches):
    tested = {arithmetic_of(match).name for match in matches} | {"mov", "pack", "unpack"}
    assert tested == {name for name, function in FUNCTIONS.items() if function}


def test_mov_copies_packs_and_unpacks():
    assert arithmetic("mov.u32 d, %tid.x").compute(7) == 7
    assert arithmetic("mov.b64 d, {a, b}").compute(1, 2) == 0x2_0000_0001
    assert arithmetic("mov.b32 {a, b, c, d}, x").compute(0x04030201) == (1, 2, 3, 4)


def test_operands_are_named_in_order():
    assert arithmetic("bfi.b32 f, a, b, 1, 2")[:3] == ("bfi", ("a", "b", "c", "d"), ("f",))
    assert arithmetic("setp.lt.or.s32 p|q, a, b, c")[1:3] == (("a", "b", "c"), ("p", "q"))


@pytest.mark.parametrize(
    "statement",
    [
        "add.f32 d, a, b",
        "add.u16x2 d, a, b",
        "addc.u32 d, a, b",
        "cvt.rzi.s32.f32 d, a",
        "mul.wide.u64 d, a, b",
        "setp.lt.and.s32 p, a, b",
        "ld.u32 d, [a]",
    ],
)
def test_floats_packed_types_carries_and_faulty_statements_have_none(statement):
    assert arithmetic(statement) is None
