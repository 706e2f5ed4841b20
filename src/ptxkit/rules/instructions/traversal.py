"""Takes the rules through a module, passing over instructions like one that had no problem."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice

from ptxkit.analysis.scopes import Scope
from ptxkit.diagnostics import Diagnostic, did_you_mean, error, quoted
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import Needs
from ptxkit.limits import MAX_PRINTED_DIAGNOSTICS
from ptxkit.nodes import Function, Instruction, Name, Variable
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.judgement import judge
from ptxkit.rules.instructions.needs import needs_of
from ptxkit.rules.instructions.signatures import SEPARATORS, Signatures, numbers_outside_addresses
from ptxkit.rules.instructions.site import Site, Undeclared

_CANDIDATES = 300  # names of each level that a misspelt one is compared with
_ENABLING_DIRECTIVES = frozenset(each.directive for each in SPECIAL_REGISTERS.values())

Settled = set[Hashable]


def check_instructions(context: Context) -> Iterator[Diagnostic]:
    reported: set[tuple[Function, str]] = set()
    for site, key, settled in _unsettled(context):
        try:
            _, found = judge(site)
        except Undeclared as undeclared:
            name = undeclared.name
            if (site.function, name.name) not in reported and not context.may_be_declared(
                name.name
            ):
                reported.add((site.function, name.name))
                is_shown = len(reported) <= MAX_PRINTED_DIAGNOSTICS
                notes = _hints(name, site.scope) if is_shown else ()
                yield error("undeclared-name", f"{quoted(name)} is not declared", name.span, *notes)
            continue
        yield from found
        if not found:
            settled.add(key)


def instruction_needs(context: Context) -> Iterator[tuple[Instruction, str, Needs]]:
    """Each feature that instructions use: the first that has it, its name, and what it needs."""
    seen = set()
    for site, key, settled in _unsettled(context):
        settled.add(key)
        try:
            reading, _ = judge(site)
        except Undeclared:
            reading = site
        for need in needs_of(reading, with_header=False) if reading.match.is_listed else ():
            feature = need.subject(reading), need.needs
            if feature not in seen:
                seen.add(feature)
                yield site.inst, *feature


def _unsettled(context: Context) -> Iterator[tuple[Site, Hashable, Settled]]:
    """Each instruction whose key the caller has not yet added to the set that comes with it."""
    by_heading: dict[Hashable, Settled] = defaultdict(set)
    numbered: dict[str, list[bytes]] = {}
    for function in context.module.functions:
        directives = _ENABLING_DIRECTIVES.intersection(each.name for each in function.directives)
        settled = by_heading[function.is_kernel, directives]
        runs = context.symbols._scoped(function).runs
        signatures = Signatures(function, runs, numbered)
        signature_of = signatures.__getitem__
        for scope, statements in runs:
            signatures.scope = scope
            for inst in statements:
                if not isinstance(inst, Instruction) or (match := inst._match) is None:
                    continue
                text = inst._text or inst._spell()
                words = (
                    text.encode("ascii", "replace")
                    .translate(SEPARATORS)
                    .replace(b"+", b" +")
                    .split()
                )
                key: tuple[Hashable, ...] = match, *map(signature_of, words)
                if match.limits_constants:
                    key += tuple(numbers_outside_addresses(text))
                if key not in settled:
                    yield Site(context, function, scope, inst, match, inst.operands), key, settled


def _hints(name: Name, scope: Scope) -> tuple[str, ...]:
    stem = name.name.rstrip("0123456789")
    candidates = list(SPECIAL_REGISTERS)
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
            return (f"its declaration on line {span.line} must come before its use",)
        candidates += islice(level.names, _CANDIDATES)
        candidates += (each + name.name[len(stem) :] for each in islice(level.ranges, _CANDIDATES))
        reach = level.outer
    return did_you_mean(name.name, candidates)
