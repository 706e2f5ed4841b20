"""Mistakes that nvcc lets through, and that break when it inlines or optimises differently."""

from __future__ import annotations

from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, Related, Severity, quoted, warning
from ptxkit.inline import operands
from ptxkit.inline.codes import explains
from ptxkit.inline.fragments import Fragment
from ptxkit.inline.neighbours import Neighbours
from ptxkit.inline.statements import Dialect
from ptxkit.nodes import Declaration, Instruction, Label
from ptxkit.nodes.access import bare_guard, bare_operands, match_of
from ptxkit.nodes.dataflow import names_read, names_written
from ptxkit.rules.rule import span_of


def hazards(fragment: Fragment, neighbours: Neighbours) -> Iterator[Diagnostic]:
    """For a fragment with no error. The places are in the source file."""
    yield from _reads_output(fragment)
    yield from _writes_input(fragment)
    yield from _unscoped_names(fragment, neighbours)


@explains("asm-reads-output", severity=Severity.WARNING)
def _reads_output(fragment: Fragment) -> Iterator[Diagnostic]:
    """The statement reads an operand that is bound with "=" before it writes it. "=" tells the
    compiler that the old value is not needed, so the register holds anything. Bind it with "+".

    Wrong:
        asm("add.s32 %0, %0, %1;" : "=r"(a) : "r"(b));
    Right:
        asm("add.s32 %0, %0, %1;" : "+r"(a) : "r"(b));
    """
    asm, function = fragment.asm, fragment.function
    tied = operands.tied_outputs(asm)
    unset = {
        f"{asm.dialect.value}{number}": number
        for number, each in enumerate(asm.bindings)
        if not each.is_read and number not in tied
    }
    for inst in fragment.instructions() if unset and function else ():
        match = match_of(inst)
        written = {each.name for each in names_written(match, bare_operands(inst))}
        read = {each.name for each in names_read(match, bare_guard(inst), bare_operands(inst))}
        # An accumulator is read only if another operand says so.
        if match and any(each.spec.direction == "inout" for each in match.places.values()):
            read -= written
        for name in sorted(read & unset.keys(), key=unset.__getitem__):
            if function and function.definitions.reaching(name, inst).may_be_unset:
                number = unset.pop(name)
                letter = asm.bindings[number].letter
                place = next(each.span for each in inst.reads if each.name == name)
                message = f"{quoted(name)} is read before it is written, but is only an output"
                if asm.dialect is Dialect.CUDA:
                    note = f'bind it with "+{letter}", or the compiler may not pass its value in'
                    fixes = fragment.rebinding(number, f"+{letter}")
                else:
                    note, fixes = "it holds no value: read one of the inputs instead", ()
                found = warning("asm-reads-output", message, fragment.in_source(place), note)
                yield _with_binding(found, inst, number, fragment)._replace(fixes=fixes)
        for name in written:
            unset.pop(name, None)


@explains("asm-writes-input", severity=Severity.WARNING)
def _writes_input(fragment: Fragment) -> Iterator[Diagnostic]:
    """The statement writes an operand that is only an input. The compiler takes that register to
    be unchanged, and may use it again for the same variable, or for another of equal value. Make
    it an output, or write to a register that the statement declares.

    Wrong:
        asm("shl.b32 %1, %1, 2; add.s32 %0, %1, 1;" : "=r"(a) : "r"(b));
    Right:
        asm("shl.b32 %0, %1, 2; add.s32 %0, %0, 1;" : "=r"(a) : "r"(b));
    """
    asm = fragment.asm
    inputs = {f"{asm.dialect.value}{n}": n for n, b in enumerate(asm.bindings) if not b.is_output}
    for inst in fragment.instructions() if inputs else ():
        written = (each.name for each in names_written(match_of(inst), bare_operands(inst)))
        for name in [each for each in written if each in inputs][:1]:
            number = inputs.pop(name)
            place = next(each.span for each in inst.writes if each.name == name)
            message = f"{quoted(name)} is written, but is only an input"
            note = "the compiler takes it to be unchanged: make it an output, or write to a copy"
            found = warning("asm-writes-input", message, fragment.in_source(place), note)
            yield _with_binding(found, inst, number, fragment)


def _with_binding(
    found: Diagnostic, inst: Instruction, number: int, fragment: Fragment
) -> Diagnostic:
    kind = "an output" if fragment.asm.bindings[number].is_output else "an input"
    related = Related(fragment.constraint_span(number), f"bound here, as {kind}")
    return found._replace(node=inst, related=(related,))


@explains("asm-unscoped-name", severity=Severity.WARNING)
def _unscoped_names(fragment: Fragment, neighbours: Neighbours) -> Iterator[Diagnostic]:
    """The statement declares a register or a label outside `{ }`. Once it is inlined or unrolled
    twice into one kernel, ptxas refuses the second declaration. A name that another statement of
    the file uses is left alone.

    Wrong:
        asm(".reg .b32 t; mul.lo.s32 t, %1, %1; add.s32 %0, t, 1;" : "=r"(a) : "r"(b));
    Right:
        asm("{ .reg .b32 t; mul.lo.s32 t, %1, %1; add.s32 %0, t, 1; }" : "=r"(a) : "r"(b));
    """
    if next(fragment.instructions(), None) is None:
        return  # it is there only to declare
    for statement in fragment.outermost_statements():
        names = [statement.name] if isinstance(statement, Label) else []
        if isinstance(statement, Declaration):
            names = [each.name for each in statement.variables]
        for name in names:
            span = fragment.in_source(span_of(name, statement))
            # `%=`, a constant or a macro's argument makes a name of its own for each copy.
            is_fixed = fragment.source.text[span.start : span.end].lstrip("%") == name.lstrip("%")
            if is_fixed and not neighbours.is_used_elsewhere(name):
                message = f"{quoted(name)} is declared outside `{{ }}`"
                note = "a second copy of the statement in one kernel will not compile"
                advice = "put `{` and `}` around all its text"
                yield warning("asm-unscoped-name", message, span, note, advice)._replace(
                    node=statement
                )
                return
