"""What an operand holds, if it is a register, and how messages speak of names."""

from __future__ import annotations

from typing import NamedTuple

from ptxkit.analysis.scopes import Declaring, Symbol
from ptxkit.core_enums import Space
from ptxkit.diagnostics import error, one_of, quoted
from ptxkit.isa.model import OperandSpec
from ptxkit.isa.special_registers import SPECIAL_REGISTERS, SpecialRegisterInfo
from ptxkit.isa.types import (
    COMPONENTS,
    OPAQUE_TYPES,
    REGISTER_TYPES,
    bits,
    count,
    kind_of_type,
    register_fits,
)
from ptxkit.nodes import (
    Element,
    Name,
    Negated,
    Offset,
    Operand,
    Selector,
    Sink,
    SpecialRegister,
    Variable,
    Vector,
)
from ptxkit.rules import rule
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.rules.rule import explains

_NOUNS = {
    "branchtargets": "`.branchtargets` list",
    "calltargets": "`.calltargets` list",
    "metadata": "`.metadata_label`",
    "callprototype": "`.callprototype`",
    **{type: f"`.{type}`" for type in OPAQUE_TYPES},
}
_SHAPES: dict[type[Operand], str] = {
    Sink: "the sink",
    Vector: "a vector",
    Element: "an array's element",
    Offset: "a sum",
    Negated: "negated",
    Selector: "a part of something that is not a register",
}


class Register(NamedTuple):
    type: str
    length: int = 1
    special: SpecialRegisterInfo | None = None

    def __str__(self) -> str:
        vec = f".v{self.length} " if self.length > 1 else ""
        return f"a `{vec}.{self.type}` {'special ' if self.special else ''}register"


def register_of(reading: Reading, operand: Operand) -> Register | None:
    """A register, or a component of a vector register; None for any other operand."""
    if isinstance(operand, Selector):
        whole = register_of(reading, operand.base)
        return whole and _component(whole, operand, operand.selector)
    if not isinstance(operand, Name):
        return None
    if isinstance(operand, SpecialRegister) and reading.scope[operand.name] is None:
        info = SPECIAL_REGISTERS[operand.name]
        whole = Register(info.type, info.length, info)
    else:
        variable = reading.declaration(operand)
        if not isinstance(variable, Variable) or variable.space is not Space.REG:
            return None
        whole = Register(variable.type.value, count(variable.vec) if variable.vec else 1)
    component = operand.component if isinstance(operand, SpecialRegister) else None
    return _component(whole, operand, component) if component else whole


@explains("bad-selector")
def _component(whole: Register, operand: Operand, selector: str) -> Register:
    """`.x`, `.y`, `.z` and `.w` select a component of a vector register. `.b0`, `.h1` and the like
    select bytes of a 32-bit register, in the video instructions alone.

    Wrong:
        mov.u32 %r1, %laneid.x;
    Right:
        mov.u32 %r1, %tid.x;
    """
    if COMPONENTS.get(selector, 4) < whole.length > 1:
        return whole._replace(length=1)
    if selector not in COMPONENTS and whole.length == 1:
        message = f"{quoted(operand)} cannot have a selector here"
        raise Refusal(error("bad-selector", message, operand.span))
    has = one_of(f".{each}" for each in "xyzw"[: whole.length])
    note = f"select {has}" if whole.length > 1 else "only a vector register has components"
    message = f"{whole} has no component {quoted('.' + selector)}"
    raise Refusal(error("bad-selector", message, operand.span, note))


def fits(reading: Reading, spec: OperandSpec, have: str, want: str) -> bool:
    """ptxas takes `.f16x2` for an integer or a predicate, but only if a modifier set the type."""
    if have == "f16x2" and kind_of_type(want) in ("integer", "pred"):
        if want == "pred":
            return bool(spec.name) and want not in spec.types
        if want in spec.types or reading.match.has_option(spec, "strict"):
            return False
    return register_fits(have, want, wider=spec.wider)


@explains("operand-type")
def type_fault(reading: Reading, spec: OperandSpec, operand: Operand, have: str) -> Refusal:
    """PTX converts nothing by itself. A register has the operand's width, and a `.b` type or one of
    the same kind, integer or float; only `ld`, `st` and `cvt` take a wider one. A constant is of
    the operand's kind too, and 16-bit or packed floats have no constants.

    Wrong:
        add.u32 %r1, %r2, %f1;
    Right:
        cvt.rzi.u32.f32 %r3, %f1;
        add.u32 %r1, %r2, %r3;
    """
    wants = reading.match.types(spec)
    wanted = one_of(f".{each}" for each in wants)
    usable = [
        f".{type}"
        for type in REGISTER_TYPES
        if any(register_fits(type, want) for want in wants) and (type != "f16x2" or type in wants)
    ]
    is_narrow = spec.wider and all(bits(have) < bits(want) for want in wants)
    notes = declared_at(reading, operand)
    if usable and usable != [f".{each}" for each in wants]:
        notes += (f"use a {one_of(usable)} register{', or a wider one' if is_narrow else ''}",)
    predicate = f"must be {wanted}, but {quoted(operand)} is `.{have}`"
    return reading.fault("operand-type", spec, operand, predicate, *notes)


@explains("operand-kind")
def kind_fault(
    reading: Reading, spec: OperandSpec, operand: Operand, wanted: str, *notes: str
) -> Refusal:
    """The operand is the wrong kind of thing. A destination is a register; a source is a register
    or a constant, unless the instruction asks for just one of those, or for a name.

    Wrong:
        cp.async.wait_group %r1;
    Right:
        cp.async.wait_group 1;
    """
    predicate = f"must be {wanted}, but {quoted(operand)} is {what_is(reading, operand)}"
    return reading.fault(
        "operand-kind", spec, operand, predicate, *declared_at(reading, operand), *notes
    )


def kind_named(declaration: Declaring) -> str:
    """The word that the table's `names(...)` has for a declaration."""
    if isinstance(declaration, Variable):
        if declaration.space is Space.TEX:
            return "texref"
        if declaration.type in OPAQUE_TYPES and not declaration.dims:
            return declaration.type
    return Symbol("", declaration).kind


def a_named(kinds: tuple[str, ...]) -> str:
    return either([f"a {_NOUNS.get(kind, kind)}" for kind in kinds])


def either(choices: list[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def what_is(reading: Reading, operand: Operand) -> str:
    if register := register_of(reading, operand):
        return str(register)
    if not isinstance(operand, Name):
        return _SHAPES.get(type(operand), "a constant")
    declaration = reading.declaration(operand)
    kind = kind_named(declaration)
    if isinstance(declaration, Variable) and kind == "variable":
        return f"a `.{declaration.space}` variable"
    return a_named((kind,))


def declared_at(reading: Reading, operand: Operand) -> tuple[str, ...]:
    name = operand.base if isinstance(operand, Selector) else operand
    symbol = reading.scope[name.name] if isinstance(name, Name) else None
    return rule.declared_at(str(name), symbol.declaration) if symbol else ()
