"""Rules for textures and surfaces."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ptxkit.diagnostics import Diagnostic, error, quoted, warning
from ptxkit.isa.targets import Needs
from ptxkit.isa.types import bits, kind_of_type, register_fits
from ptxkit.nodes import Address, Instruction, Name, Operand, Vector
from ptxkit.rules.instructions.constants import type_of_constant
from ptxkit.rules.instructions.named import named_rule
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.registers import kind_fault, kind_named, register_of
from ptxkit.rules.instructions.vectors import check_elements, check_value

if TYPE_CHECKING:
    from ptxkit.families.texture import Tex, Tld4, Txq

_INDEPENDENT = "texmode_independent"
_CUBES = ("cube", "acube")
_INDIRECT = Needs.parse("ptx 3.1, sm_20")


@named_rule
def array_coordinates(inst: Tex | Tld4, reading: Reading) -> Iterator[Diagnostic]:
    """Integer indices come first. ptxas lets the rest be 32 bits of any one kind."""
    coordinates, spec = inst.c, reading.match.places["c"].spec
    if not isinstance(coordinates, Vector):
        check_value(reading, spec._replace(types=("ctype",)), coordinates)
        return
    indices = reading.match.names["indices"]
    for index in coordinates.elements[:indices]:
        register = register_of(reading, index)
        type = register.type if register else type_of_constant(index)
        if kind_of_type(type) not in ("bits", "integer") or (register and bits(type) != 32):
            wanted = f"led by {'an index' if indices == 1 else 'two indices'} of type `.u32`"
            yield kind_fault(reading, spec, index, wanted).diagnostic
    any_word = spec._replace(types=("b32", "f32"))
    check_elements(reading, any_word, coordinates, coordinates.elements[indices:])


@named_rule
def sampler_of_texturing_mode(inst: Tex | Tld4, reading: Reading) -> Iterator[Diagnostic]:
    """The independent mode needs a sampler. The unified mode has no place for one.

    There ptxas takes it for the coordinates and moves the later operands along, which often
    goes unnoticed.
    """
    if _INDEPENDENT not in reading.context.target_options:
        if inst.b is not None:
            report = error if _moved_operands_misfit(inst, reading) else warning
            message = f"{reading.title} takes a sampler only with `{_INDEPENDENT}` in `.target`"
            yield report("optional-operand", message, inst.b.span)
    elif inst.b is None:
        message = f"with `{_INDEPENDENT}`, {reading.title} needs a sampler after the texture"
        yield error("optional-operand", message, inst.a.span, "write `[texture, sampler, {...}]`")
    elif inst.e is not None and inst.dim in _CUBES:
        yield error("illegal-combination", "a cube map takes no offset", inst.e.span)
    else:
        yield from _must_be_sampler(reading, "b", inst.b)


def _moved_operands_misfit(inst: Tex | Tld4, reading: Reading) -> bool:
    mipmap, sampler = reading.match.values.get("mipmap"), register_of(reading, reading.operand("b"))
    is_word = bool(sampler and bits(sampler.type) == 32)  # and so may pass for a coordinate
    if mipmap == "level":  # the level becomes a depth to compare with, or else an offset
        if inst.e is not None:
            return inst.f is None and (inst.dim in _CUBES or not is_word)
        return inst.dim == "3d" and not (inst.ctype == "s32" and is_word)
    # The coordinates become an offset, or a gradient.
    return inst.dim in _CUBES or (mipmap == "grad" and inst.dim == "a2d")


@named_rule
def sampler_property(inst: Txq, reading: Reading) -> Iterator[Diagnostic]:
    """In the independent mode, a texture has none of a sampler's properties."""
    if _INDEPENDENT in reading.context.target_options:
        yield from _must_be_sampler(reading, "a", _handle(reading))


@named_rule
def indirect_access(inst: Instruction, reading: Reading) -> Iterator[Diagnostic]:
    handle, version, arch = _handle(reading), reading.context.version, reading.context.arch
    if not register_of(reading, handle):
        return
    subject = f"a handle in a register, such as {quoted(handle)},"
    if arch and not _INDIRECT.allows_arch(arch):
        message = f"{subject} needs {_INDIRECT.archs[0]} or later, and the target is {arch}"
        yield error("needs-target", message, handle.span)
    elif version and not _INDIRECT.allows_version(version):
        message = f"{subject} needs PTX {_INDIRECT.version}, and the module's is {version}"
        yield error("needs-version", message, handle.span)


def _handle(reading: Reading) -> Operand:
    """The name or register that stands for the texture, sampler or surface."""
    operand = reading.operand("a")
    return operand.base if isinstance(operand, Address) and operand.base else operand


def _must_be_sampler(reading: Reading, name: str, handle: Operand) -> Iterator[Diagnostic]:
    if register := register_of(reading, handle):
        is_sampler = register_fits(register.type, "u64")
    else:
        is_sampler = (
            isinstance(handle, Name) and kind_named(reading.declaration(handle)) == "samplerref"
        )
    if not is_sampler:
        wanted = f"a `.samplerref` or a `.u64` register with `{_INDEPENDENT}`"
        yield kind_fault(reading, reading.match.places[name].spec, handle, wanted).diagnostic
