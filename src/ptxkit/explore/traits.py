"""What an instruction counts as in statistics, going by the table."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa.matching import FormMatch
from ptxkit.isa.sizes import bits
from ptxkit.nodes.effects import effects_of_match

_MOVING_FAMILIES = ("memory", "movement")  # an f64 that is only moved needs no fp64 unit
_PRODUCT_FIELDS = ("sparsity", "shape", "kind", "dtype", "atype", "btype", "ctype")
_ATOMIC_FIELDS = ("space", "dst_space", "op", "vec", "type")


class Access(NamedTuple):
    """`bits` is what one thread moves; None where modifiers do not tell, as in copies."""

    space: str
    bits: int | None


class Traits(NamedTuple):
    """Each field has the keys under which an instruction counts in one summary."""

    loads: tuple[Access, ...] = ()
    stores: tuple[Access, ...] = ()
    tensor_cores: tuple[str, ...] = ()
    barriers: tuple[str, ...] = ()
    atomics: tuple[str, ...] = ()
    fp64: tuple[str, ...] = ()


def spaces_of(match: FormMatch) -> str:
    """The memory that it touches: `global`, `global+shared` or `none`."""
    effects = effects_of_match(match)
    return "+".join(sorted(effects.reads_memory | effects.writes_memory)) or "none"


@lru_cache(maxsize=8192)
def traits_of(match: FormMatch) -> Traits:
    values, family, effects = match.values, match.opcode.family, effects_of_match(match)
    is_fp64 = "f64" in values.values() and family not in _MOVING_FAMILIES
    fp64 = (match.opcode.name,) if is_fp64 else ()
    if family == "barrier":
        return Traits(barriers=(match.mnemonic,))
    if "kind" in values or ("shape" in values and "dtype" in values):
        return Traits(tensor_cores=(_spelled(match, _PRODUCT_FIELDS),), fp64=fp64)
    if family == "atomic" or ("op" in values and effects.writes_memory):
        return Traits(atomics=(_spelled(match, _ATOMIC_FIELDS),), fp64=fp64)
    loads, stores = _accesses(match, "load"), _accesses(match, "store")
    if loads or stores:
        return Traits(loads, stores)
    return Traits(  # textures and surfaces have no address
        tuple(Access(space, None) for space in sorted(effects.reads_memory)),
        tuple(Access(space, None) for space in sorted(effects.writes_memory)),
        fp64=fp64,
    )


def _spelled(match: FormMatch, fields: tuple[str, ...]) -> str:
    return match.opcode.name + "".join(match.written.get(field, "") for field in fields)


def _accesses(match: FormMatch, direction: str) -> tuple[Access, ...]:
    specs = [place.spec for place in match.places.values()]
    addresses = [spec for spec in specs if spec.direction in ("load", "store")]
    data = next((spec for spec in specs if spec.kind == "value"), None)
    width = None
    if data and len(addresses) == 1 and "type" in match.values and "completion" not in match.values:
        width = bits(match.types(data)[0]) * (match.length(data) or 1) or None
    chosen = (spec for spec in addresses if spec.direction == direction)
    return tuple(Access(match.types(spec)[0], width) for spec in chosen)
