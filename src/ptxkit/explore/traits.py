"""What an instruction counts as in statistics, going by what the table says it does."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ptxkit.isa import meaning
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning import Category, Proxy, meaning_of
from ptxkit.isa.types import bits
from ptxkit.nodes import Instruction
from ptxkit.nodes.access import match_of

_PRODUCT_FIELDS = ("sparsity", "shape", "kind", "dtype", "atype", "btype", "ctype")
_ATOMIC_FIELDS = ("space", "dst_space", "op", "vec", "type")
_TRANSFERS = (Category.LOAD, Category.STORE, Category.COPY, Category.TEXTURE)


class Access(NamedTuple):
    """`bits` is what one thread moves; None where the instruction does not tell."""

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
    """The memory that it touches itself, and not through a callee: `global+shared`, or `none`."""
    does = meaning_of(match)
    accesses = () if does.control else does.accesses
    spaces = {each.space for each in accesses if each.proxy is not Proxy.TENSORMAP}
    return "+".join(sorted(spaces)) or "none"


def traits_of(inst: Instruction) -> Traits:
    if not (match := match_of(inst)):
        return Traits()
    return _of_form(match) or _traits(match, [each.bytes for each in inst.accesses])


@lru_cache(maxsize=8192)
def _of_form(match: FormMatch) -> Traits | None:
    """None where an operand gives a size. The others are counted without making their operands."""
    accesses = meaning_of(match).accesses
    if any(each.size_operand for each in accesses):
        return None
    return _traits(match, [each.bytes for each in accesses])


def _traits(match: FormMatch, sizes: list[int | None]) -> Traits:
    does = meaning_of(match)
    fp64 = (match.opcode.name,) if does.is_fp64 else ()
    if does.category is Category.BARRIER:
        return Traits(barriers=(match.mnemonic,))
    if does.category is Category.TENSOR_PRODUCT:
        return Traits(tensor_cores=(_spelled(match, _PRODUCT_FIELDS),), fp64=fp64)
    if does.category is Category.ATOMIC:
        return Traits(atomics=(_spelled(match, _ATOMIC_FIELDS),), fp64=fp64)
    if does.category not in _TRANSFERS:
        return Traits(fp64=fp64)
    data = [
        (access, Access(access.space, _bits(match, access, size)))
        for access, size in zip(does.accesses, sizes, strict=True)
        if not access.is_mbarrier and access.proxy is not Proxy.TENSORMAP
    ]
    return Traits(
        loads=tuple(key for access, key in data if access.reads),
        stores=tuple(key for access, key in data if access.writes),
    )


def _spelled(match: FormMatch, fields: tuple[str, ...]) -> str:
    return match.opcode.name + "".join(match.written.get(field, "") for field in fields)


def _bits(match: FormMatch, access: meaning.AccessSpec, size: int | None) -> int | None:
    """Of a matrix, a thread moves what its registers hold, whoever gives the addresses."""
    if access.data_operand:
        data = match.places[access.data_operand].spec
        return bits(match.types(data)[0]) * (match.length(data) or 1) or None
    return size and 8 * size
