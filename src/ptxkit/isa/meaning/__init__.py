"""What a form does: `meaning_of(match)` gathers the table's phrases into a `Meaning`."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from ptxkit.isa import table
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.meaning.phrases import Facts, read_access, read_effects
from ptxkit.isa.meaning.records import (
    AccessSpec,
    Category,
    Meaning,
    Proxy,
    Queue,
    Sync,
    SyncKind,
    Uniformity,
)
from ptxkit.isa.model import Control, OperandSpec
from ptxkit.isa.notation import Blame
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import INTEGER_CONSTANT, bits, constant_fits, kind_of_type

__all__ = [
    "AccessSpec",
    "Category",
    "Control",
    "Meaning",
    "Proxy",
    "Queue",
    "Sync",
    "SyncKind",
    "Uniformity",
    "meaning_of",
    "uniformity_of_register",
]

_ONLY_MOVING = (Category.MOVE, Category.LOAD, Category.STORE)


@lru_cache(maxsize=8192)
def meaning_of(match: FormMatch) -> Meaning:
    """Where two phrases set one field, the later wins; a form's own come last."""
    effects: list[Facts] = []
    details: list[tuple[tuple[str, ...], Facts]] = []
    for clause in match.form.effects:
        with Blame(clause.origin):
            if not match.brings_into_play(clause):
                continue
            if clause.action == "access":
                details.append(read_access(clause.argument))
            else:
                effects += read_effects(clause.argument)
    facts = _of_written_operands(match, {key: each[key] for each in effects for key in each})
    if "category" not in facts:
        raise match.form.effects[0].origin.error("the heading names no category")

    sync = Sync(**_fields(facts, Sync._fields))
    meaning = Meaning(**_fields(facts, Meaning._fields), sync=sync)
    values = [place.spec for place in match.places.values() if place.spec.kind == "value"]
    types = {type for spec in values for type in match.types(spec)}
    on_integers = all(kind_of_type(type) in ("bits", "integer", "pred") for type in types)
    return meaning._replace(
        accesses=tuple(_accesses(match, effects, details)),
        computes=meaning.computes if on_integers else None,
        constant_operands=frozenset(spec.name for spec in values if _takes_constant(match, spec)),
        is_fp64="f64" in types and meaning.category not in _ONLY_MOVING,
        synchronizes=meaning.synchronizes or sync.kind not in (None, SyncKind.MBARRIER_INIT),
    )


def uniformity_of_register(name: str) -> Uniformity:
    """Among which threads a special register such as `%ctaid` has one value."""
    return Uniformity(SPECIAL_REGISTERS[name].shared_by)


def _fields(facts: Facts, names: Collection[str]) -> Facts:
    return {name: value for name, value in facts.items() if name in names}


def _of_written_operands(match: FormMatch, facts: Facts) -> Facts:
    """Drops the mention of an optional operand that is left out."""
    return {
        name: value
        for name, value in facts.items()
        if not name.endswith("_operand") or value in match.places
    }


def _takes_constant(match: FormMatch, spec: OperandSpec) -> bool:
    constants = (INTEGER_CONSTANT, "f32")
    is_source = spec.direction == "in" and not match.has_option(spec, "reg")
    return is_source and any(constant_fits(c, t) for c in constants for t in match.types(spec))


def _accesses(
    match: FormMatch, effects: list[Facts], details: list[tuple[tuple[str, ...], Facts]]
) -> Iterator[AccessSpec]:
    """Those of the operands from left to right, then those that no operand shows."""
    starts = {
        name: {"operand": name, **_address(match, place.spec)}
        for name, place in match.places.items()
    }
    for facts in effects:
        for direction in ("reads", "writes"):
            if memory := facts.get(f"{direction}_memory"):
                starts.setdefault(memory, {"operand": None, "space": memory})[direction] = True
    for name, facts in starts.items():
        for subjects, said in details:
            if name in subjects or "*" in subjects:
                facts |= said
        if facts.get("reads") or facts.get("writes"):
            yield _access(match, _of_written_operands(match, facts))


def _address(match: FormMatch, spec: OperandSpec) -> Facts:
    """What an operand such as `load [a]: src_space` says by itself."""
    if spec.kind != "address":
        return {}
    field = table.index().fields.get(spec.types[0])
    subspace = field and field.qualifier and match.values.get(field.qualifier)
    return {
        "space": match.types(spec)[0],
        "in_cluster": subspace == "cluster",
        "reads": spec.direction in ("load", "update"),
        "writes": spec.direction in ("store", "update"),
    }


def _access(match: FormMatch, facts: Facts) -> AccessSpec:
    """Unless the table says otherwise, an access is as large as its data, and aligned to that."""
    size, size_operand = _quantity(match, facts.get("size"))
    if not size and "data_operand" in facts and "strided" not in facts:
        data = match.places[facts["data_operand"]].spec
        size = bits(match.types(data)[0]) * (match.length(data) or 1) // 8
    align, align_operand = _quantity(match, facts.get("align"))
    settled: Facts = {
        "reads": facts.get("reads", False),
        "writes": facts.get("writes", False),
        "bytes": size,
        "size_operand": size_operand,
        "align": align or size or 1,
        "align_operand": align_operand,
        "lanes": _quantity(match, facts.get("lanes"))[0] or 32,
    }
    return AccessSpec(**_fields(facts, AccessSpec._fields) | settled)


def _quantity(match: FormMatch, word: str | None) -> tuple[int | None, str | None]:
    """The number that a word or a variable stands for, or else the operand that holds it."""
    if word is None or word in match.places:
        return None, word
    return int(word) if word.isdigit() else match.names[word], None
