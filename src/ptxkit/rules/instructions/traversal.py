"""Judges a module's instructions, passing over those of a shape that had no problem."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, islice

from ptxkit.analysis.scopes import Scope
from ptxkit.diagnostics import Diagnostic, Mention, Suggestion, did_you_mean, error, quoted
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Function, Instruction, Name, Selector, Variable
from ptxkit.nodes.access import match_of, texts_of
from ptxkit.rules.context import Context, Stretch
from ptxkit.rules.instructions.judgement import judge
from ptxkit.rules.instructions.reading import Reading, Undeclared
from ptxkit.rules.instructions.shapes import LIKE_NO_OTHER, WordShapes, numbers_outside_addresses
from ptxkit.rules.rule import RULES, SHAPES, explains

_AT_A_TIME = 1000  # statements, whose words are all in memory together
_CANDIDATES = 500  # the nearest declared names, which a misspelt one is compared with
_FROM_CUDA = {
    "threadIdx": "%tid",
    "blockIdx": "%ctaid",
    "blockDim": "%ntid",
    "gridDim": "%nctaid",
    "clusterIdx": "%clusterid",
    "clusterDim": "%cluster_nctaid",
    "warpSize": "WARP_SZ",
    "true": "1",
    "false": "0",
    "NULL": "0",
    "nullptr": "0",
    "INFINITY": "0f7F800000",
    "NAN": "0f7FFFFFFF",
}
_ENABLING_DIRECTIVES = frozenset(each.directive for each in SPECIAL_REGISTERS.values())


class InstructionWalk:
    """What the walk has learnt so far. It holds for other functions under the same header."""

    def __init__(self) -> None:
        self.sound: dict[Hashable, set[Hashable]] = defaultdict(set)
        self.numbered: dict[str, list[bytes]] = {}
        self.undeclared: set[tuple[Function, str]] = set()


def check_instructions(
    context: Context,
    kinds: list[Reading] | None = None,
    walk: InstructionWalk | None = None,
    only: Sequence[Stretch] | None = None,
) -> Iterator[Diagnostic]:
    """`kinds`, if given, receives one of each kind of instruction that has no error."""
    shape_rules = [each for each in RULES if each.runs_on is SHAPES]
    walk = walk or InstructionWalk()
    sound, numbered, undeclared = walk.sound, walk.numbered, walk.undeclared
    stretches = context.stretches if only is None else only
    for function, runs in groupby(stretches, key=lambda run: run.function):
        directives = _ENABLING_DIRECTIVES.intersection(each.name for each in function.directives)
        passed, code = sound[function.is_kernel, directives], list(runs)
        for scope, inst, match, key in _unlike(passed, code, WordShapes(code, numbered)):
            reading = Reading(context, function, scope, inst, match, inst.operands)
            try:
                found = judge(reading)
            except Undeclared as fault:
                yield from _undeclared(reading, fault.name, undeclared)
                continue
            is_sound = all(each.severity != "error" for each in found)
            for rule in shape_rules if is_sound else ():
                found += map(rule.report, rule.function(reading) if rule.function else ())
            yield from found
            if key and not found:
                passed.add(key)
            if kinds is not None and is_sound:
                kinds.append(reading)


def _unlike(
    passed: set[Hashable], code: Sequence[Stretch], shapes: WordShapes
) -> Iterator[tuple[Scope, Instruction, FormMatch, Hashable]]:
    """The instructions whose shape has not passed by their turn. Each has its shape, or None."""
    for _, scope, statements in code:
        for at in range(0, len(statements), _AT_A_TIME):
            batch = [x for x in statements[at : at + _AT_A_TIME] if isinstance(x, Instruction)]
            if not batch:
                continue
            texts = texts_of(batch)
            keys = zip(map(match_of, batch), shapes.of_texts(texts, scope), strict=True)
            for inst, text, key in zip(batch, texts, keys, strict=True):
                if key in passed or (match := key[0]) is None:
                    continue
                whole = (key, *numbers_outside_addresses(text)) if match.limits_constants else key
                if whole not in passed:
                    yield scope, inst, match, None if LIKE_NO_OTHER in key[1] else whole


@explains("undeclared-name")
def _undeclared(
    reading: Reading, name: Name, reported: set[tuple[Function, str]]
) -> Iterator[Diagnostic]:
    """A variable or function is in reach from its declaration to the end of its block, and a label
    throughout its block. `%t<4>` declares `%t0` to `%t3`.

    Wrong:
        .reg .b32 %t<4>;
        mov.b32 %t4, 0;
    Right:
        .reg .b32 %t<5>;
        mov.b32 %t4, 0;
    """
    # One missing declaration is one mistake, however often the name is used.
    key = reading.function, name.name
    if key not in reported and not reading.context.may_be_declared(name.name):
        reported.add(key)
        notes = _hints(name, reading.scope) if len(reported) <= MAX_PRINTED_DIAGNOSTICS else ()
        notes += _dot_hints(name, reading) if name.name not in _FROM_CUDA else ()
        problem = error("undeclared-name", f"{quoted(name)} is not declared", name.span, *notes)
        if name.name.removeprefix("%") in _FROM_CUDA:
            problem = problem._replace(fixes=tuple(f._replace(is_safe=True) for f in problem.fixes))
        yield problem


def _dot_hints(name: Name, reading: Reading) -> tuple[str, ...]:
    """`for.end` reads as a part of `for`. A register's part is more likely meant as one."""
    for each in reading.operands:
        if isinstance(each, Selector) and each.base == name and not name.name.startswith("%"):
            note = f"a name cannot have a dot in it: {quoted(each)} means a part of {quoted(name)}"
            return (note,)
    return ()


def _hints(name: Name, scope: Scope) -> tuple[str, ...]:
    stem = name.name.rstrip("0123456789")
    candidates: list[str] = []
    reach: Scope | None = scope
    while reach is not None:
        level = reach.level
        later = level.names.get(name.name)
        numbered = level.ranges.get(stem)
        if numbered and numbered.order < reach.size:
            variable = numbered.declaration
            assert isinstance(variable, Variable) and variable.count is not None
            last = f"`{stem}0` to `{stem}{variable.count - 1}`" if variable.count else "no name"
            return (f"`{stem}<{variable.count}>` declares {last}",)
        if (found := later or numbered) and (span := found.declaration.span):
            return (
                Mention.of(span, f"its declaration on line {span.line} must come before its use"),
            )
        candidates += islice(level.names, _CANDIDATES)
        candidates += (each + name.name[len(stem) :] for each in islice(level.ranges, _CANDIDATES))
        reach = level.outer
    if ptx := _FROM_CUDA.get(name.name.removeprefix("%")):
        return (Suggestion.of(name.name, ptx, note=f"PTX writes that `{ptx}`"),)
    if stem == "%":
        return (f"`{name}` stands for an operand only in an `asm` statement: name a register",)
    return did_you_mean(name.name, [*candidates[:_CANDIDATES], *SPECIAL_REGISTERS])
