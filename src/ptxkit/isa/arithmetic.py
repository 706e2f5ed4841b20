"""What integer and predicate instructions compute: a function for each `computes` in the table.

Values go in and come out as unsigned numbers of their operand's width, and predicates as 0 or 1.
Each function here looks at the modifiers once, and returns the closure that does the work.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import meaning_of
from ptxkit.isa.types import bits

Compute = Callable[..., Any]


class Arithmetic(NamedTuple):
    """`compute` takes a number for each source and gives the result, or a tuple if there are more.

    `pack` takes the elements of its vector, and `unpack` always gives a tuple of them. Division by
    zero, whose result PTX leaves open, raises `ZeroDivisionError`. `compute` is None where the
    result depends on more than one thread's operands, as in `shfl` and `cvta`.
    """

    name: str
    sources: tuple[str, ...]
    results: tuple[str, ...]
    compute: Compute | None


@lru_cache(maxsize=8192)
def arithmetic_of(match: FormMatch) -> Arithmetic | None:
    name = meaning_of(match).computes
    if name is None or not match.is_listed or match.unmet_conditions():
        return None
    specs = [place.spec for place in match.places.values()]
    specialize = FUNCTIONS[name]
    return Arithmetic(
        name,
        tuple(spec.name for spec in specs if spec.direction == "in"),
        tuple(spec.name for spec in specs if spec.direction == "out"),
        specialize(match) if specialize else None,
    )


class _Integer:
    """An operand's type. `(x ^ sign) - sign` is the number that the bits `x` stand for."""

    def __init__(self, match: FormMatch, operand: str) -> None:
        type = match.types(match.places[operand].spec)[0]
        self.bits = bits(type)
        self.mask = (1 << self.bits) - 1
        self.sign = 1 << self.bits - 1 if type[0] == "s" else 0

    def saturate(self, number: int) -> int:
        return min(max(number, -self.sign), self.mask - self.sign) & self.mask


_WORD = 0xFFFFFFFF


def _add(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    mask, sign = d.mask, d.sign
    if "sat" in match.values:
        return lambda a, b: d.saturate((a ^ sign) + (b ^ sign) - 2 * sign)
    return lambda a, b: (a + b) & mask


def _sub(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    mask, sign = d.mask, d.sign
    if "sat" in match.values:
        return lambda a, b: d.saturate((a ^ sign) - (b ^ sign))
    return lambda a, b: (a - b) & mask


def _mul(match: FormMatch) -> Compute:
    source, mask = _Integer(match, "a"), _Integer(match, "d").mask
    sign, shift = source.sign, source.bits if match.values.get("mode") == "hi" else 0
    if match.values.get("mode") == "lo":
        return lambda a, b: a * b & mask
    return lambda a, b: ((a ^ sign) - sign) * ((b ^ sign) - sign) >> shift & mask


def _mul24(match: FormMatch) -> Compute:
    sign, shift = _Integer(match, "a").sign >> 8, 16 if match.values["mode"] == "hi" else 0
    low = 0xFFFFFF
    return lambda a, b: ((a & low ^ sign) - sign) * ((b & low ^ sign) - sign) >> shift & _WORD


def _mad(match: FormMatch) -> Compute:
    multiply, add = _mul(match), _add(match)
    return lambda a, b, c: add(multiply(a, b), c)


def _mad24(match: FormMatch) -> Compute:
    multiply, add = _mul24(match), _add(match)
    return lambda a, b, c: add(multiply(a, b), c)


def _sad(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    return lambda a, b, c: (c + abs((a ^ d.sign) - (b ^ d.sign))) & d.mask


def _parts(match: FormMatch, operand: str, width: int) -> Callable[[int], list[int]]:
    """Cuts a word into bytes or halves, which are signed if it is."""
    sign, mask = _Integer(match, operand).sign >> 32 - width, (1 << width) - 1
    return lambda word: [(word >> at & mask ^ sign) - sign for at in range(0, 32, width)]


def _dp4a(match: FormMatch) -> Compute:
    left, right = _parts(match, "a", 8), _parts(match, "b", 8)
    return lambda a, b, c: sum(map(operator.mul, left(a), right(b)), c) & _WORD


def _dp2a(match: FormMatch) -> Compute:
    left, right = _parts(match, "a", 16), _parts(match, "b", 8)
    first = 2 if match.values["mode"] == "hi" else 0
    return lambda a, b, c: sum(map(operator.mul, left(a), right(b)[first:]), c) & _WORD


def _div(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    mask, sign = d.mask, d.sign

    def toward_zero(a: int, b: int) -> int:
        quotient = abs((a ^ sign) - sign) // abs((b ^ sign) - sign)
        return (-quotient if (a ^ b) & sign else quotient) & mask

    return toward_zero if sign else operator.floordiv


def _rem(match: FormMatch) -> Compute:
    d, divide = _Integer(match, "d"), _div(match)
    return (lambda a, b: (a - divide(a, b) * b) & d.mask) if d.sign else operator.mod


def _abs(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    return lambda a: -a & d.mask if a & d.sign else a


def _neg(match: FormMatch) -> Compute:
    mask = _Integer(match, "d").mask
    return lambda a: -a & mask


def _extreme(match: FormMatch, pick: Callable[[int, int], int]) -> Compute:
    sign = _Integer(match, "d").sign
    if "relu" in match.values:
        return lambda a, b: max(pick(a ^ sign, b ^ sign), sign) ^ sign
    return (lambda a, b: pick(a ^ sign, b ^ sign) ^ sign) if sign else pick


def _not(match: FormMatch) -> Compute:
    mask = _Integer(match, "d").mask
    return lambda a: a ^ mask


def _lop3(match: FormMatch) -> Compute:
    def look_up(a: int, b: int, c: int, table: int) -> int:
        d = 0
        for row in range(8):
            if table >> row & 1:
                d |= (a if row & 4 else ~a) & (b if row & 2 else ~b) & (c if row & 1 else ~c)
        return d & _WORD

    if "op" not in match.values:
        return look_up
    combine = _BOOLEAN[str(match.values["op"])]
    return lambda a, b, c, table, q: (d := look_up(a, b, c, table), combine(int(d != 0), q))


def _shl(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    mask, width = d.mask, d.bits
    return lambda a, b: a << b & mask if b < width else 0


def _shr(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    mask, sign = d.mask, d.sign
    return (lambda a, b: (a ^ sign) - sign >> b & mask) if sign else operator.rshift


def _amount(match: FormMatch) -> Callable[[int], int]:
    """How `.clamp` and `.wrap` bring a count of bits within a word."""
    return (lambda n: min(n, 32)) if match.values["mode"] == "clamp" else (lambda n: n & 31)


def _shf(match: FormMatch) -> Compute:
    amount = _amount(match)
    if match.values["direction"] == "l":
        return lambda a, b, c: (b << 32 | a) << amount(c) >> 32 & _WORD
    return lambda a, b, c: (b << 32 | a) >> amount(c) & _WORD


def _clz(match: FormMatch) -> Compute:
    width = _Integer(match, "a").bits
    return lambda a: width - a.bit_length()


def _bfind(match: FormMatch) -> Compute:
    source, from_top = _Integer(match, "a"), "shiftamt" in match.values

    def find(a: int) -> int:
        length = (a ^ source.mask if a & source.sign else a).bit_length()
        return _WORD if not length else source.bits - length if from_top else length - 1

    return find


def _brev(match: FormMatch) -> Compute:
    width = _Integer(match, "a").bits
    return lambda a: int(f"{a:0{width}b}"[::-1], 2)


def _extend(field: int, length: int, d: _Integer) -> int:
    """The low `length` bits, extended with the highest of them if `d` is signed."""
    sign = 1 << length >> 1 if d.sign else 0
    return (field & (1 << length) - 1 ^ sign) - sign & d.mask


def _bfe(match: FormMatch) -> Compute:
    d = _Integer(match, "d")
    return lambda a, b, c: _extend((a ^ d.sign) - d.sign >> (b & 255), c & 255, d)


def _bfi(match: FormMatch) -> Compute:
    mask = _Integer(match, "f").mask

    def insert(a: int, b: int, start: int, length: int) -> int:
        field = (1 << (length & 255)) - 1 << (start & 255) & mask
        return b & ~field | a << (start & 255) & field

    return insert


def _szext(match: FormMatch) -> Compute:
    d, amount = _Integer(match, "d"), _amount(match)
    return lambda a, b: _extend(a, amount(b), d)


def _bmsk(match: FormMatch) -> Compute:
    amount = _amount(match)
    return lambda a, b: (1 << amount(b)) - 1 << amount(a) & _WORD


_PERMUTATIONS = {  # the selectors that a mode stands for, by the two low bits of `c`
    "f4e": (0x3210, 0x4321, 0x5432, 0x6543),
    "b4e": (0x5670, 0x6701, 0x7012, 0x0123),
    "rc8": (0x0000, 0x1111, 0x2222, 0x3333),
    "ecl": (0x3210, 0x3211, 0x3222, 0x3333),
    "ecr": (0x0000, 0x1110, 0x2210, 0x3210),
    "rc16": (0x1010, 0x3232, 0x1010, 0x3232),
}


def _prmt(match: FormMatch) -> Compute:
    def permute(a: int, b: int, selectors: int) -> int:
        both, d = b << 32 | a, 0
        for at in range(4):
            selector = selectors >> 4 * at
            byte = both >> 8 * (selector & 7) & 255
            d |= (255 * (byte >> 7) if selector & 8 else byte) << 8 * at
        return d

    fixed = _PERMUTATIONS.get(str(match.values.get("mode")))
    return (lambda a, b, c: permute(a, b, fixed[c & 3])) if fixed else permute


_BOOLEAN: dict[str, Compute] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
_RELATIONS: dict[str, Compute] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "lo": operator.lt,
    "ls": operator.le,
    "hi": operator.gt,
    "hs": operator.ge,
}


def _comparison(match: FormMatch, *, negated: bool = False) -> Compute | None:
    """Gives 0 or 1, combined with `c` where there is one. None for a comparison of floats."""
    if not (holds := _RELATIONS.get(str(match.values["compare"]))):
        return None
    sign, yes, no = _Integer(match, "a").sign, int(not negated), int(negated)
    if combine := _BOOLEAN.get(str(match.values.get("op"))):
        return lambda a, b, c: combine(yes if holds(a ^ sign, b ^ sign) else no, c)
    return lambda a, b: yes if holds(a ^ sign, b ^ sign) else no


def _setp(match: FormMatch) -> Compute | None:
    p, q = _comparison(match), _comparison(match, negated=True)
    if p and q and "q" in match.places:
        return lambda *sources: (p(*sources), q(*sources))
    return p


def _set(match: FormMatch) -> Compute | None:
    test = _comparison(match)
    return (lambda *sources: test(*sources) * _WORD) if test else None


def _cvt(match: FormMatch) -> Compute:
    """The result has the width of its type; a wider register gets it extended, by its sign."""
    d, sign = _Integer(match, "d"), _Integer(match, "a").sign
    mask = d.mask
    if "sat" in match.values:
        return lambda a: d.saturate((a ^ sign) - sign)
    return lambda a: (a ^ sign) - sign & mask


def _pack(match: FormMatch) -> Compute:
    width = _Integer(match, "a").bits
    return lambda *parts: sum(part << at * width for at, part in enumerate(parts))


def _unpack(match: FormMatch) -> Compute:
    part = _Integer(match, "d")
    starts = range(0, _Integer(match, "a").bits, part.bits)
    return lambda a: tuple([a >> start & part.mask for start in starts])


FUNCTIONS: dict[str, Callable[[FormMatch], Compute | None] | None] = {
    "add": _add,
    "sub": _sub,
    "mul": _mul,
    "mad": _mad,
    "mul24": _mul24,
    "mad24": _mad24,
    "sad": _sad,
    "dp2a": _dp2a,
    "dp4a": _dp4a,
    "div": _div,
    "rem": _rem,
    "abs": _abs,
    "neg": _neg,
    "min": lambda match: _extreme(match, min),
    "max": lambda match: _extreme(match, max),
    "and": lambda _: operator.and_,
    "or": lambda _: operator.or_,
    "xor": lambda _: operator.xor,
    "not": _not,
    "cnot": lambda _: lambda a: 0 if a else 1,
    "lop3": _lop3,
    "shl": _shl,
    "shr": _shr,
    "shf": _shf,
    "popc": lambda _: int.bit_count,
    "clz": _clz,
    "bfind": _bfind,
    "brev": _brev,
    "bfe": _bfe,
    "bfi": _bfi,
    "szext": _szext,
    "bmsk": _bmsk,
    "prmt": _prmt,
    "setp": _setp,
    "set": _set,
    "selp": lambda _: lambda a, b, c: a if c else b,
    "slct": lambda _: lambda a, b, c: b if c >> 31 else a,
    "cvt": _cvt,
    "mov": lambda _: operator.pos,
    "pack": _pack,
    "unpack": _unpack,
    **dict.fromkeys(("cvta", "shfl", "vote", "elect")),
}
"""By the name after `computes`."""
