"""The versions and targets under which a module passes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from ptxkit.analysis import ModuleAnalyses
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion
from ptxkit.nodes import Function, Module, Node, Target, Version
from ptxkit.nodes.access import is_as_parsed
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.statement import one_line
from ptxkit.rules import header
from ptxkit.rules.checker import apply_rules, in_order
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.judgement import judge
from ptxkit.rules.instructions.reading import Reading
from ptxkit.rules.instructions.traversal import check_instructions
from ptxkit.rules.parsing import parse_problems
from ptxkit.rules.places import Reprint
from ptxkit.source import Span
from ptxkit.syntax.collector import paused_collector

_UNRELEASED = IsaVersion(5, 1)  # ptxas takes it, but no manual or driver names it
_TOO_OLD = "needs-version"
_OLDEST, _NEWEST = (VERSIONS[0], min(ARCHS)), (VERSIONS[-1], max(ARCHS))


class Reason(NamedTuple):
    """A statement, and what it needs in words: `PTX 7.8`, or `sm_80 or later`."""

    span: Span | None
    text: str
    needs: str


class Requirements(NamedTuple):
    """`version` is the lowest that passes with the module's target; None if none does.

    `targets` are those that pass with some version. The reasons have one statement of each kind.
    If there are `errors`, which no header would mend, all else is empty.
    """

    version: str | None
    targets: tuple[str, ...]
    version_reasons: tuple[Reason, ...]
    target_reasons: tuple[Reason, ...]
    errors: tuple[Diagnostic, ...]


class _Use(NamedTuple):
    """An instruction or a directive's feature that some headers do not allow."""

    node: Node
    problem: Callable[[IsaVersion, Arch], Diagnostic | None]

    def latest_version(self, arch: Arch) -> IsaVersion | None:
        """The last that allows it. Only a feature that was dropped is worth going back for."""
        for version in reversed(_versions_of(arch)):
            problem = self.problem(version, arch)
            if problem is None or problem.code != "removed-feature":
                return None if problem else version
        return None


def requires(module: Module, function: Function | str | None = None) -> Requirements:
    """What a module needs of its header, whatever version that gives now.

    With `function`, what that one needs, with all that it may call or names.
    """
    check_is_module(module, "requires")
    if function is not None:
        module = _with_only(module, function)
    if not is_as_parsed(module):
        return _of_edited(Reprint(module))
    with paused_collector:
        context, found = Context(ModuleAnalyses(module), [Version]), parse_problems(module)
        arch = header.declared_arch(context)
        readings: list[Reading] = []
        found += check_instructions(context, readings)
        problems, features = apply_rules(context)
        errors = [each for each in (*found, *problems) if each.severity is Severity.ERROR]
        if errors or arch is None:
            return Requirements(None, (), (), (), tuple(in_order(errors, module)))
        uses = [_Use(each.node, each.problem) for each in features] + _instruction_uses(readings)
        uses.sort(key=lambda use: span.start if (span := use.node.span) else 0)
        version, version_reasons = _lowest_version(context, uses, arch)
        targets, target_reasons = _targets(uses)
    names = tuple(map(str, targets))
    return Requirements(version and str(version), names, version_reasons, target_reasons, ())


def _with_only(module: Module, function: Function | str) -> Module:
    from ptxkit.analysis.dependencies import Dependencies, find_function

    analyses = ModuleAnalyses(module)
    reached = analyses.calls.reachable(root := find_function(module, function))
    return Dependencies(analyses.symbols, (each.name for each in (root, *reached))).excerpt()


def _of_edited(reprint: Reprint) -> Requirements:
    def moved(reasons: tuple[Reason, ...]) -> tuple[Reason, ...]:
        return _distinct(each._replace(span=reprint.place(each.span)[0]) for each in reasons)

    version, targets, version_reasons, target_reasons, errors = requires(reprint.module)
    errors = tuple(map(reprint.moved, errors))
    return Requirements(version, targets, moved(version_reasons), moved(target_reasons), errors)


def _instruction_uses(readings: list[Reading]) -> list[_Use]:
    """One of each form and complaint. What both the oldest and newest header allow, all do."""
    uses: dict[object, _Use] = {}
    for reading in readings:
        problems = (_judge_under(reading, *each) for each in (_OLDEST, _NEWEST))
        if any(complaints := tuple(each and (each.message, each.notes) for each in problems)):
            use = _Use(reading.inst, cache(partial(_judge_under, reading)))
            uses.setdefault((reading.match, complaints), use)
    return list(uses.values())


def _judge_under(reading: Reading, version: IsaVersion, arch: Arch) -> Diagnostic | None:
    found = judge(reading._replace(context=reading.context.under(version, arch)))
    # A version that only the newest ptxas lets pass is no answer to "what does it need?".
    faults = (each for each in found if each.severity is Severity.ERROR or each.code == _TOO_OLD)
    return next(faults, None)


@cache
def _versions_of(arch: Arch) -> tuple[IsaVersion, ...]:
    return tuple(each for each in VERSIONS if each >= ARCHS[arch] and each != _UNRELEASED)


def _lowest_version(
    context: Context, uses: list[_Use], arch: Arch
) -> tuple[IsaVersion | None, tuple[Reason, ...]]:
    versions = _versions_of(arch)
    latest = [use.latest_version(arch) for use in uses]
    top = min(filter(None, latest), default=VERSIONS[-1])
    if not _passes(uses, top, arch):
        # Either the target lacks something, or one use needs a version that dropped another.
        problems = (
            (use, use.problem(top, arch) or use.problem(VERSIONS[-1], arch)) for use in uses
        )
        return None, _distinct(_reason(use.node, each.message) for use, each in problems if each)
    lowest = next(version for version in versions if _passes(uses, version, arch))
    if lowest == versions[0]:
        forcing: list[Node] = [*context.every(Target)[-1:]]
    else:
        before = versions[versions.index(lowest) - 1]
        forcing = [use.node for use in uses if use.problem(before, arch)]
    return lowest, _distinct(_reason(node, f"PTX {lowest}") for node in forcing)


def _targets(uses: list[_Use]) -> tuple[list[Arch], tuple[Reason, ...]]:
    latest = [{arch: top for arch in ARCHS if (top := use.latest_version(arch))} for use in uses]
    targets = [
        arch
        for arch in ARCHS
        if all(arch in each for each in latest)
        and _passes(uses, min((each[arch] for each in latest), default=VERSIONS[-1]), arch)
    ]
    # A use forces nothing if another one leaves fewer of the same targets.
    choices = {frozenset(each) for each in (ARCHS, *latest)}
    reasons = (
        _reason(use.node, describe_targets(list(allowed)))
        for use, allowed in zip(uses, latest, strict=True)
        if len(allowed) < len(ARCHS) and not any(other < allowed.keys() for other in choices)
    )
    return targets, _distinct(reasons)


def _passes(uses: list[_Use], version: IsaVersion, arch: Arch) -> bool:
    return not any(use.problem(version, arch) for use in uses)


def describe_targets(archs: list[Arch]) -> str:
    if not archs:
        return "a header that does not exist"
    following = [each for each in ARCHS if each >= archs[0]]
    if archs == following:
        return f"{archs[0]} or later"
    if len(archs) > 2 and archs == following[: len(archs)]:
        return f"{archs[0]} to {archs[-1]}"
    return ", ".join(map(str, archs))


def _reason(node: Node, needs: str) -> Reason:
    return Reason(node.span, one_line(node), needs)


def _distinct(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(dict.fromkeys(reasons))
