"""Puts the problems of a fragment in the terms of whoever wrote the `asm` statement."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ptxkit.diagnostics import Diagnostic, Related, Severity, error, quoted
from ptxkit.inline import operands
from ptxkit.inline.fragments import Fragment
from ptxkit.inline.judging import Attempt, Trial
from ptxkit.inline.statements import Dialect
from ptxkit.source import Span

_SUBJECT = re.compile(r"operand `\w+` of `[^`]+`|a guard")
_OPERAND = re.compile(r"[%$]\d+")
_WANTS_FLOAT = re.compile(r"(?:must be|with the) `\.f(?:32|64)`")
_MOST_REWORDED = 4  # errors of one statement: each takes a few more runs of the rules
_NO_PREDICATES = "no constraint gives a predicate: declare one, and set it with `setp`"


def in_users_terms(trial: Trial, attempt: Attempt) -> Iterator[Diagnostic]:
    fragment = attempt.fragment
    if (fragment.braces.opening or fragment.braces.closing) and not trial.neighbours.completes(
        trial.asm
    ):
        yield _lone_brace(attempt)
        return
    for count, problem in enumerate(attempt.problems):
        moved = fragment.moved(problem)
        number = _operand_at(problem, fragment)
        if number is not None and count < _MOST_REWORDED:
            yield _about_operand(moved, number, trial, attempt)
        else:
            yield _reworded(moved, problem, fragment)


def _lone_brace(attempt: Attempt) -> Diagnostic:
    """A vector that lacks a brace is a syntax error, and the parser has the better place."""
    fragment = attempt.fragment
    for each in attempt.errors:
        if each.code in ("syntax", "missing-semicolon") and each.span:
            return fragment.moved(each)
    opening, closing, _ = fragment.braces
    at = (closing or opening)[0]
    span = Span(fragment.source, *fragment.body.origin(at, at + 1))
    if closing:
        return error("syntax", "this `}` closes no `{` of an `asm` statement", span)
    return error("unclosed-block", "no `asm` statement closes this `{`", span)


def _operand_at(problem: Diagnostic, fragment: Fragment) -> int | None:
    """The number of the operand that an error points at."""
    if problem.severity is not Severity.ERROR or not (
        _SUBJECT.match(problem.message) or problem.code == "narrow-address"
    ):
        return None
    span = fragment.in_source(problem.span)
    written = fragment.source.text[span.start : span.end].strip("[]")
    return fragment.operand_number(written) if _OPERAND.fullmatch(written) else None


def _about_operand(moved: Diagnostic, number: int, trial: Trial, attempt: Attempt) -> Diagnostic:
    """Says how the operand is bound, and which constraints would do, found by trying each."""
    asm, fragment = trial.asm, attempt.fragment
    binding, bound = asm.bindings[number], operands.describe(asm, number)
    place = Related(fragment.constraint_span(number), "bound here")
    moved = moved._replace(related=(*moved.related, place))
    if moved.code == "operand-range":
        return moved
    others = _other_letters(trial, number, moved)
    working = (e for e in others if _mends(e, number, moved, trial, attempt))
    letters = _most_natural(list(working), moved)
    if not letters:
        wants_predicate = "`.pred`" in moved.message and asm.dialect is Dialect.CUDA
        return moved._replace(notes=(*moved.notes, bound, *[_NO_PREDICATES] * wants_predicate))
    subject = _SUBJECT.match(moved.message)
    is_address = moved.code in ("address-base", "narrow-address")
    user = "this address" if is_address or not subject else subject[0]
    needed = " or ".join(f'"{each}"' for each in letters)
    prefix = binding.constraint.text.removesuffix(binding.letter)
    advice = (each for each in moved.notes if is_address and "`.shared`" in each)
    return moved._replace(
        message=f"{bound}; {user} needs {needed}",
        notes=(*advice, *[moved.message] * (not is_address)),
        fixes=tuple(fix for each in letters for fix in fragment.rebinding(number, prefix + each)),
    )


def _other_letters(trial: Trial, number: int, problem: Diagnostic) -> list[str]:
    binding = trial.asm.bindings[number]
    letters = [each for each in operands.register_letters(trial.asm.dialect) if each not in "cN"]
    letters += [operands.CONSTANT] * (not binding.is_output and problem.code == "operand-kind")
    return [each for each in letters if each != binding.letter]


def _most_natural(letters: list[str], problem: Diagnostic) -> list[str]:
    """Often "f" passes for an integer, and a constant for a source: neither is worth saying."""
    kinds = ["fd", "rlb"] if _WANTS_FLOAT.search(problem.message) else ["rlb", "h", "fd"]
    chosen = ([each for each in letters if each in kind] for kind in kinds)
    return next(filter(None, chosen), letters)


def _mends(letter: str, number: int, moved: Diagnostic, trial: Trial, attempt: Attempt) -> bool:
    """Whether the instruction has no error left on that operand, with this constraint."""
    bindings = list(trial.asm.bindings)
    old = bindings[number]
    new = old.constraint.replaced(0, len(old.constraint.text), letter)
    bindings[number] = old._replace(constraint=new, value=None)
    again = trial.with_asm(trial.asm._replace(bindings=tuple(bindings))).for_target(attempt.target)
    before = {attempt.fragment.in_source(each.span) for each in attempt.errors}
    for each in again.errors:
        span = again.fragment.in_source(each.span)
        is_later = moved.span and span.start > moved.span.start
        is_own = _operand_at(each, again.fragment) == number or each.code == "mixed-vector"
        if span == moved.span or (span not in before and (is_own or not is_later)):
            return False
    return True


def _reworded(moved: Diagnostic, problem: Diagnostic, fragment: Fragment) -> Diagnostic:
    """Where the message would speak of the wrapper, or misses what the compiler has done."""
    asm, span, text = fragment.asm, problem.span, fragment.ptx.text
    if not span:
        return moved
    if "found `}`" in moved.message and "}" not in text[span.start : fragment.end]:
        return moved._replace(message=moved.message.replace("`}`", "the end of the text"))
    if asm.bindings or asm.dialect is not Dialect.CUDA:
        return moved
    if "%%" in text[span.start - 1 : span.end + 1]:
        message = "in a statement with no operands, nvcc leaves `%%` as it is"
        return moved._replace(message=message, notes=("write one `%`",))
    if problem.code == "undeclared-name" and _OPERAND.fullmatch(
        name := text[span.start : span.end]
    ):
        message = f"there is no operand {quoted(name)}: the statement has none"
        return moved._replace(code="asm-operand", message=message, notes=(), fixes=())
    return moved
