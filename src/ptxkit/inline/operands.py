"""What a compiler does with an `asm` statement's operands before ptxas sees its text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ptxkit.diagnostics import Diagnostic, Fix, TextEdit, error, quoted
from ptxkit.inline.codes import explains
from ptxkit.inline.statements import HOLE, Asm, Binding, CannotKnow, Dialect
from ptxkit.inline.traced import Traced
from ptxkit.isa.targets import Arch
from ptxkit.isa.types import bits
from ptxkit.source import Source, Span

CONSTANT, STRING = "n", "C"
_CUDA = {"h": "b16", "r": "b32", "l": "b64", "f": "f32", "d": "f64", "q": "b128"}
_REGISTERS = {Dialect.CUDA: _CUDA, Dialect.LLVM: {**_CUDA, "b": "pred", "c": "b16", "N": "b64"}}
_FIRST_WITH_UNTYPED_FLOATS = 100
# Before anything but a letter, nvcc drops the `%` and the character after it.
_PLACEHOLDER = {
    Dialect.CUDA: re.compile(
        r"%(?:(?P<number>\d{1,9})|(?P<name>[a-zA-Z]?\[\w*\]?)|(?P<modifier>[a-zA-Z]\d)"
        r"|(?![a-zA-Z])(?s:.)?)"
    ),
    Dialect.LLVM: re.compile(r"\$(?:(?P<brace>\{)?(?P<number>\d{1,9})(?(brace)\})|\$|\{:\w+\})"),
}
_GLUED = re.compile(r"[\w.$]")


def register_letters(dialect: Dialect) -> list[str]:
    return list(_REGISTERS[dialect])


def register_type(letter: str, dialect: Dialect, *, has_typed_floats: bool) -> str | None:
    """None for a constant."""
    type = _REGISTERS[dialect].get(letter)
    return f"b{bits(type)}" if type in ("f32", "f64") and not has_typed_floats else type


def has_typed_floats(asm: Asm, target: Arch) -> bool:
    """nvcc 13.0 declares `"f"` as `.f32` before sm_100, and as `.b32` from there on."""
    return asm.dialect is Dialect.CUDA and target.number < _FIRST_WITH_UNTYPED_FLOATS


def is_constant(binding: Binding) -> bool:
    return binding.letter in (CONSTANT, "i")


def describe(asm: Asm, number: int) -> str:
    """As in: `%1` is bound with "r", 32 bits."""
    binding = asm.bindings[number]
    type = _REGISTERS[asm.dialect].get(binding.letter, "")
    kinds = {"": "a constant", "pred": "a predicate", "f32": "a float", "f64": "a double"}
    what = kinds.get(type, f"{bits(type)} bits")
    return f'`{asm.dialect.value}{number}` is bound with "{binding.constraint.text}", {what}'


def filled(asm: Asm, guesses: Mapping[int, int]) -> tuple[Traced, dict[int, int]]:
    """The PTX, in which a register operand is called `%0`, as the user calls it.

    A constant whose value is unknown takes it from `guesses`. With the text comes, for the offset
    of each such guess, the number of its operand.
    """
    guessed: dict[int, int] = {}
    growth = 0

    def replace(found: re.Match[str]) -> str:
        nonlocal growth
        if found["number"]:
            number = _untied(asm, int(found["number"]))
            binding = asm.bindings[number]
            if not is_constant(binding):
                text = f"{asm.dialect.value}{number}"
            elif binding.value is None:
                guessed[found.start() + growth] = number
                text = str(guesses.get(number, 1))
            else:
                text = str(binding.value)
        else:
            text = {"%%": "%", "%=": "0", "$$": "$", "${:uid}": "0"}.get(found[0], "")
        growth += len(text) - len(found[0])
        return text

    if not asm.bindings and asm.dialect is Dialect.CUDA:
        return asm.text, guessed
    return asm.text.sub(_PLACEHOLDER[asm.dialect], replace), guessed


def _untied(asm: Asm, number: int) -> int:
    """In LLVM, an input whose constraint is a number is that output's register."""
    letter = asm.bindings[number].letter
    return int(letter) if letter.isdecimal() else number


def tied_outputs(asm: Asm) -> set[int]:
    return {int(letter) for each in asm.bindings if (letter := each.letter).isdecimal()}


def doubt_about(asm: Asm) -> str | None:
    """A constant of unknown value may be a part of a word, as in `m64n%1k16`."""
    text = asm.text.text
    unknown = {
        at for at, each in enumerate(asm.bindings) if is_constant(each) and each.value is None
    }
    for found in _PLACEHOLDER[asm.dialect].finditer(text) if unknown else ():
        beside = text[found.start() - 1 : found.start()] + text[found.end() : found.end() + 1]
        if found["number"] and int(found["number"]) in unknown and _GLUED.search(beside):
            return f"{quoted(found[0])} is a part of a word, and its value is not known"
    return None


def refusals(asm: Asm, source: Source) -> list[Diagnostic]:
    """What the compiler itself refuses. Raises `CannotKnow` if a part of the text is unknown."""
    if any(HOLE in each.text for each in (asm.text, *(b.constraint for b in asm.bindings))):
        raise CannotKnow("a part of its text is filled in elsewhere")
    found = [*_bad_constraints(asm, source), *_bad_placeholders(asm, source)]
    if not found and any(each.letter == STRING for each in asm.bindings):
        raise CannotKnow(f'a part of its text is a "{STRING}" operand')
    return found


@explains("asm-constraint")
def _bad_constraints(asm: Asm, source: Source) -> Iterator[Diagnostic]:
    """In device code, a constraint is one letter: "h", "r", "l" or "q" for 16 to 128 bits, "f" or
    "d" for a float or a double, "n" for an integer constant, or "C" for a constant string. An
    output has "=" or "+" before it. The only clobber is "memory".

    Wrong:
        asm("add.s32 %0, %1, %2;" : "=r"(a) : "r"(b), "i"(4));
    Right:
        asm("add.s32 %0, %1, %2;" : "=r"(a) : "r"(b), "n"(4));
    """
    registers = _REGISTERS[asm.dialect]
    for binding in asm.bindings:
        text, letter = binding.constraint.text, binding.letter
        if asm.dialect is Dialect.LLVM:
            outputs = [str(at) for at, each in enumerate(asm.bindings) if each.is_output]
            if letter not in (*registers, *outputs) and not is_constant(binding):
                raise CannotKnow(f'the constraint "{text}" is not one of NVIDIA\'s')
            continue
        notes: tuple[str, ...] = ()
        if binding.is_output and text[:1] not in ("=", "+"):
            problem = 'is an output, and so must start with "=" or "+"'
        elif not binding.is_output and text[:1] in ("=", "+"):
            problem = f'is an input, and so cannot have "{text[0]}"'
            notes = ("the outputs stand after the first colon, and the inputs after the second",)
        elif letter in registers or (letter in (CONSTANT, STRING) and not binding.is_output):
            continue
        else:
            problem = f"is no constraint for {'an output' if binding.is_output else 'device code'}"
            notes = ('use "h", "r", "l" or "q" (16 to 128 bits), "f", "d", or "n" for a constant',)
        span = Span(source, *binding.constraint.origin())
        yield error("asm-constraint", f'"{text}" {problem}', span, *notes)
    for clobber in asm.clobbers if asm.dialect is Dialect.CUDA else ():
        if clobber.text != "memory":
            message = f'device code cannot clobber "{clobber.text}", but only "memory"'
            yield error("asm-constraint", message, Span(source, *clobber.origin()))


@explains("asm-operand")
def _bad_placeholders(asm: Asm, source: Source) -> Iterator[Diagnostic]:
    """The operands are `%0`, `%1` and so on, the outputs first. nvcc puts them in before it reads
    the PTX, so a comment counts too. It knows no `%[name]`, and takes `%p1` for an operand: a
    register of that name is written `%%p1`.

    Wrong:
        asm("add.s32 %0, %1, %2;" : "+r"(a) : "r"(b));
    Right:
        asm("add.s32 %0, %0, %1;" : "+r"(a) : "r"(b));
    """
    count, seen = len(asm.bindings), set()
    is_cuda = asm.dialect is Dialect.CUDA
    for found in _PLACEHOLDER[asm.dialect].finditer(asm.text.text) if count or not is_cuda else ():
        mistake = "name" if is_cuda and found["name"] else found[0]
        if (found["number"] and int(found["number"]) < count) or mistake in seen:
            continue
        seen.add(mistake)
        span, word = Span(source, *asm.text.origin(*found.span())), quoted(found[0])
        if found["number"]:
            notes = ['a "+" operand has one number, for both reading and writing'] * any(
                each.is_output and each.is_read for each in asm.bindings
            )
            message = f"there is no operand {word}: the statement has {_numbers(asm)}"
            yield error("asm-operand", message, span, *notes)
        elif is_cuda and found["name"]:
            note = "write the operand's number, as in `%0`"
            yield error("asm-operand", f"nvcc knows no operand by name, such as {word}", span, note)
        elif is_cuda and (found["modifier"] or found[0] == "%"):
            message = f"nvcc takes {word} for an operand, since the statement has operands"
            fault = error("asm-operand", message, span, "write `%%` for a `%` of PTX's own")
            fix = Fix("write `%%`", (TextEdit(Span(source, span.start, span.start), "%"),))
            yield fault._replace(fixes=(fix,) * asm.text.is_copy(*found.span()))


def _numbers(asm: Asm) -> str:
    count = len(asm.bindings)
    first, last = (f"`{asm.dialect.value}{each}`" for each in (0, count - 1))
    return ["none", f"only {first}", f"only {first} and {last}", f"{first} to {last}"][
        min(count, 3)
    ]
