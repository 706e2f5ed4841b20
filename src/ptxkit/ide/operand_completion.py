"""What fits an operand, by what the table says of it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ptxkit.analysis.scopes import Symbol
from ptxkit.ide.document import Document
from ptxkit.ide.name_completion import Surroundings, names_in_scope
from ptxkit.ide.operand_places import Expectation, expectations, neighbours
from ptxkit.ide.phrases import Phrase
from ptxkit.ide.sites import Site, dialect_of
from ptxkit.ide.suggestions import Completion, CompletionKind
from ptxkit.ide.valid_forms import Dialect
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.types import OPAQUE_TYPES, bits, count, kind_of_type, kinds_agree, register_fits
from ptxkit.nodes import Function, Parameter, Variable
from ptxkit.reference import Topic, summary_of
from ptxkit.reference.specimens import is_generic
from ptxkit.rules.instructions.address_operands import GENERIC_SPACES
from ptxkit.rules.instructions.registers import kind_named

_EXACT, _FITS, _UNUSUAL = range(3)
_MOST_CONSTANTS = 32
_NARROW_SPACES = ("shared", "tensor")  # whose addresses are mostly kept in 32 bits


class _Home(NamedTuple):
    """Where an instruction stands."""

    function: Function | None
    has_wide_addresses: bool


def operand_completions(
    document: Document, site: Site, phrase: Phrase, around: Surroundings
) -> list[Completion]:
    dialect, home = dialect_of(document), _Home(site.function, document.module.address_size == 64)
    expected = [each for each in expectations(phrase, dialect) if each.spec]
    names_beside = neighbours(phrase) if expected and expected[0].bracket == "{" else []
    beside = {each.type for name in names_beside if (each := around.scope[name])}

    def rank(symbol: Symbol) -> int | None:
        if not all(_share_a_vector(symbol.type, each) for each in beside):
            return None
        ranks = (_rank(each, symbol, home) for each in expected)
        return min((each for each in ranks if each is not None), default=None)

    is_written = any(each.spec and each.spec.direction == "out" for each in expected)
    names = names_in_scope(around, rank, is_written=is_written)
    others = (each for one in expected for each in (*_constants(one), *_special(one, dialect)))
    return [*names, *dict.fromkeys(others)]


def _share_a_vector(a: str | None, b: str | None) -> bool:
    """A vector's registers have one width, and no integer stands next to a float."""
    return not (a and b) or (bits(a) == bits(b) and kinds_agree(a, b))


def _rank(expected: Expectation, symbol: Symbol, home: _Home) -> int | None:
    spec, variable = expected.spec, symbol.declaration
    assert spec
    if spec.kind == "list":
        is_argument = type(variable) is Variable and variable.space == "param"
        fit = _EXACT if is_argument else _FITS if symbol.is_register else None
        return fit if expected.bracket == "(" else None
    if spec.kind == "address" and expected.bracket != "[":
        return None
    if kind_named(variable) in spec.options.get("names", ()):
        if expected.match.opcode.control or expected.bracket:
            return _EXACT
        # `mov` takes a function's address, or a texture's handle.
        holds_handle = expected.match.values.get("type", "u64") == "u64"
        return _UNUSUAL if holds_handle or isinstance(variable, Function) else None
    if not isinstance(variable, Variable) or variable.type in OPAQUE_TYPES or "imm" in spec.options:
        return None
    if not symbol.is_register:
        return _of_memory(expected, spec, variable, home)
    if spec.kind == "address":
        return _of_base(expected, spec, variable, home)
    fit = _of_register(expected, spec, variable)
    # A callee is seldom a pointer.
    return _UNUSUAL if fit is not None and expected.match.opcode.takes_lists else fit


def _of_register(expected: Expectation, spec: OperandSpec, register: Variable) -> int | None:
    length = expected.match.length(spec) if expected.bracket != "{" and expected.is_whole else None
    have, wants = register.type.value, expected.types
    if wants == ("name",) or count(register.vec) != (length or 1):
        return None
    if not any(register_fits(have, want, wider=spec.wider) for want in wants):
        return None
    if have == "f16x2" and "f16x2" not in wants and wants != ("any",):
        return None  # ptxas takes it for some integers, by accident
    if have in wants:
        return _EXACT
    is_plain = kind_of_type(have) == "bits" or kind_of_type(have) == "integer"
    return _FITS if is_plain and bits(have) in map(bits, wants) else _UNUSUAL


def _of_base(
    expected: Expectation, spec: OperandSpec, register: Variable, home: _Home
) -> int | None:
    have = register.type.value
    if register.vec or kind_of_type(have) not in ("bits", "integer") or bits(have) not in (32, 64):
        return None
    if wants := spec.options.get("base"):
        fits = (
            have == e or (kind_of_type(e) == "integer" and register_fits(have, e)) for e in wants
        )
        return _FITS if any(fits) else None
    spaces = {each.partition("::")[0] for each in expected.types}
    if "names" in spec.options:
        return _FITS if bits(have) == 64 else None
    if spaces <= {"global", "generic"} or (expected.is_whole and is_generic(expected.match)):
        return _FITS if bits(have) == 64 or not home.has_wide_addresses else None
    return _FITS if (bits(have) == 32) != spaces.isdisjoint(_NARROW_SPACES) else _UNUSUAL


def _of_memory(
    expected: Expectation, spec: OperandSpec, variable: Variable, home: _Home
) -> int | None:
    match, is_parameter = expected.match, isinstance(variable, Parameter)
    if spec.kind == "address":
        spaces = expected.types
        is_result = home.function is not None and variable in home.function.returns
        wrong_way = ("load", "update") if is_result else ("store", "update")
        if "names" in spec.options or match.has_option(spec, "reg"):
            return None
        if is_parameter and spec.direction in wrong_way:
            return None
    elif "symbol" in spec.options and not expected.bracket:
        spaces = match.symbol_spaces(spec) or ("any",)
        least = 64 if variable.space == "global" and home.has_wide_addresses else 32
        if not _holds_address(expected, least) or (variable.space == "param" and not is_parameter):
            return None
    else:
        return None
    allowed = {each.partition("::")[0] for each in spaces}
    if variable.space in allowed:
        moved = str(match.values.get("type", ""))
        return _FITS if is_parameter and bits(variable.type) != bits(moved) else _EXACT
    is_reached = "generic" in allowed and variable.space in GENERIC_SPACES
    return _UNUSUAL if is_reached or "any" in allowed else None


def _holds_address(expected: Expectation, least_bits: int) -> bool:
    integers = (each for each in expected.types if kind_of_type(each) in ("bits", "integer"))
    return "any" in expected.types or any(bits(each) >= least_bits for each in integers)


def _constants(expected: Expectation) -> Iterator[Completion]:
    """Where only a few will do."""
    spec, match = expected.spec, expected.match
    assert spec
    allowed = match.allowed_values(spec) if expected.is_whole and "imm" in spec.options else []
    values = list(islice(chain(*allowed), _MOST_CONSTANTS + 1))
    if len(values) <= _MOST_CONSTANTS:
        yield from (Completion(str(each), CompletionKind.CONSTANT) for each in values)
    if match.has_option(spec, "sink"):
        yield Completion("_", CompletionKind.CONSTANT, "nothing")


def _special(expected: Expectation, dialect: Dialect) -> Iterator[Completion]:
    spec, match = expected.spec, expected.match
    assert spec
    if expected.bracket or not match.has_option(spec, "special"):
        return
    wants = [each for each in expected.types if kind_of_type(each) != "float"]
    if any(register_fits("u32", want, wider=spec.wider) for want in wants):
        yield Completion("WARP_SZ", CompletionKind.CONSTANT, "the number of threads in a warp")
    length = match.length(spec) or 1
    for name, info in SPECIAL_REGISTERS.items():
        is_had = info.needs.allows(dialect.version, dialect.arch)
        if is_had and any(register_fits(info.type, want, wider=spec.wider) for want in wants):
            parts = [""] if info.length == length else [".x", ".y", ".z"] if length == 1 else []
            summary = summary_of(Topic.REGISTER, name)
            kind = CompletionKind.SPECIAL_REGISTER
            yield from (Completion(name + each, kind, summary, name) for each in parts)
