"""The sizes that types and other modifiers spell, and what may stand where a type is wanted."""

import re
from functools import cache, lru_cache

INTEGER_CONSTANT = "s64"
"""The type of an integer constant. A `0f` constant is `f32`, and any other float `f64`."""

REGISTER_TYPES = (
    *("pred", "b8", "u8", "s8", "b16", "u16", "s16", "f16"),
    *("b32", "u32", "s32", "f32", "f16x2", "b64", "u64", "s64", "f64", "b128"),
)
OPAQUE_TYPES = ("texref", "samplerref", "surfref")
COMPONENTS = {name: at % 4 for at, name in enumerate("xyzwrgba")}
"""The element of a vector register that a selector such as `.y` names."""

_KINDS = {
    r"b\d+": "bits",
    r"[us]\d+": "integer",
    r"[us]\d+x\d": "integers",
    r"f16|f32|f64": "float",
    r"f16x2": "halves",
    r"pred": "pred",
}
_NIBBLES = {"e2m1", "e0m3"}  # every other narrow float is kept in a byte


@cache
def bits(type: str | None) -> int:
    """The width of a type: 32 for `f16x2`, 1 for `pred`, 0 for no type."""
    found = re.fullmatch(r"([a-z]\w*?)(?:x(\d+))?", type or "")
    if not found:
        return 0
    element, lanes = found[1], int(found[2] or 1)
    if plain := re.fullmatch(r"(?:[busf]|bf|tf)(\d+)", element):
        return int(plain[1]) * lanes
    return 1 if element == "pred" else (4 if element in _NIBBLES else 8) * lanes


@lru_cache(maxsize=512)
def count(modifier: object) -> int:
    """The first number in a modifier: 4 for `v4`, `x4` or `4d`. An absent modifier counts 1."""
    found = re.search(r"\d+", str(modifier))
    return int(found[0]) if found else 1


def extent(shape: str, axis: str) -> int:
    """One side of a matrix shape: `extent("m16n8k32", "n")` is 8."""
    return count(shape.partition(axis)[2])


@cache
def kind_of_type(type: str) -> str:
    """Types with no registers of their own, such as `bf16`, are `opaque`."""
    return next((kind for text, kind in _KINDS.items() if re.fullmatch(text, type)), "opaque")


def register_fits(have: str, want: str, *, wider: bool = False) -> bool:
    if want == "any" or have == want:
        return True
    if wider and bits(have) > bits(want) and want in REGISTER_TYPES:
        return kinds_agree(have, want) and not kind_of_type(have) == kind_of_type(want) == "float"
    return bits(have) == bits(want) and kinds_agree(have, want)


def kinds_agree(have: str, want: str) -> bool:
    """Whether a register holds the right kind of value, whatever its width."""
    kinds = kind_of_type(have), kind_of_type(want)
    if want == "any" or kinds[0] == kinds[1]:
        return True
    if "pred" in kinds:
        return False
    return "bits" in kinds or kinds in (("halves", "integer"), ("halves", "integers"))


def constant_fits(have: str, want: str) -> bool:
    kind = kind_of_type(want)
    if have == INTEGER_CONSTANT:
        return want == "any" or kind in ("bits", "integer", "pred")
    return want in ("any", "f32", "f64") or (kind == "bits" and bits(want) == bits(have))
