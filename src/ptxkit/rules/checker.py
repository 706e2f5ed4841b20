"""Applies all the rules to a module."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ptxkit.analysis import ModuleAnalyses
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.isa.targets import ARCHS, Arch, IsaVersion
from ptxkit.nodes import Function, Module, Node, Target, Version
from ptxkit.nodes.access import is_as_parsed
from ptxkit.nodes.module import check_is_module
from ptxkit.rules import header
from ptxkit.rules.availability import Feature
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.traversal import check_instructions
from ptxkit.rules.parsing import parse_problems
from ptxkit.rules.places import Reprint, located, with_source_lines
from ptxkit.rules.rule import FUNCTIONS, KERNELS, MODULE, PARTS, RULES, Rule
from ptxkit.syntax.collector import paused_collector

C = TypeVar("C", bound=Context)


def check(
    module: Module, *, target: str | None = None, ptx_version: str | None = None
) -> list[Diagnostic]:
    """Every problem of a module, those of parsing included, in the order of the text.

    With `target` or `ptx_version`, it is judged as if its header said so. Raises ValueError if
    there is no such target or version.
    """
    check_is_module(module, "check")
    version = None if ptx_version is None else header.known_version(ptx_version)
    arch = None if target is None else header.known_arch(target)
    return problems_of(ModuleAnalyses(module), version, arch)


def problems_of(
    analyses: ModuleAnalyses, version: IsaVersion | None = None, arch: Arch | None = None
) -> list[Diagnostic]:
    """`check`, for a caller that has other uses for the analyses."""
    with paused_collector:
        if is_as_parsed(analyses.module):
            found = _problems(analyses, version, arch)
        else:
            reprint = Reprint(analyses.module)
            found = [*map(reprint.moved, _problems(ModuleAnalyses(reprint.module), version, arch))]
        return [with_source_lines(each, analyses) for each in found]


def _problems(
    analyses: ModuleAnalyses, version: IsaVersion | None, arch: Arch | None
) -> list[Diagnostic]:
    given = {cls for cls, value in ((Version, version), (Target, arch)) if value}
    context, found = Context(analyses, given), parse_problems(analyses.module)
    context, early = under_header(context, version, arch)
    found += early
    found += check_instructions(context)
    problems, features = apply_rules(context)
    unmet = (feature.problem(context.version, context.arch) for feature in features)
    return in_order([*found, *problems, *filter(None, unmet)], context.module)


def under_header(
    context: C, version: IsaVersion | None = None, arch: Arch | None = None
) -> tuple[C, list[Diagnostic]]:
    """Under the version and target to judge by; and the problem, if the two do not go together."""
    version = version or header.declared_version(context)
    arch = arch or header.declared_arch(context)
    if version and arch and version < ARCHS[arch]:
        # Under a later version, or each use of the target's features would say it again.
        return context.under(ARCHS[arch], arch), [header.too_early(context, version, arch)]
    return context.under(version, arch), []


def apply_rules(context: Context) -> tuple[list[Diagnostic], list[Feature]]:
    """The rules' findings, and the first use of each feature that not every header allows."""
    found = [each for _, each in results_of(RULES, context)]
    features = first_uses((each for each in found if isinstance(each, Feature)), _start)
    return [each for each in found if isinstance(each, Diagnostic)], features


def results_of(
    rules: Iterable[Rule], context: Context
) -> Iterator[tuple[Rule, Diagnostic | Feature]]:
    """All that some rules report, each with its rule."""
    for rule in rules:
        for subject in _subjects(rule, context):
            for finding in rule.function(subject) if rule.function else ():
                if isinstance(finding, Feature):
                    yield rule, finding
                else:
                    yield rule, (_rule_of(finding.code) if finding.code else rule).report(finding)


def _subjects(rule: Rule, context: Context) -> Iterable[object]:
    """A function's analyses are made only on demand: they form a cycle that holds the module."""
    if rule.runs_on in (FUNCTIONS, KERNELS):
        defined = (each for each in context.every(Function) if each.body)
        return [context.analyses.of(e) for e in defined if e.is_kernel or rule.runs_on is FUNCTIONS]
    return [context] if rule.runs_on in (MODULE, PARTS) else []


def _rule_of(code: str) -> Rule:
    return next(each for each in reversed(RULES.rules) if each.code == code)


def first_uses(features: Iterable[Feature], start: Callable[[Node], int]) -> list[Feature]:
    """The first in the text of each feature. `start` gives a node's offset."""
    firsts: dict[str, Feature] = {}
    for feature in sorted(features, key=lambda each: start(each.node)):
        firsts.setdefault(feature.what, feature)
    return list(firsts.values())


def _start(node: Node) -> int:
    return span.start if (span := node.span) else 0


def in_order(diagnostics: Iterable[Diagnostic], module: Module) -> list[Diagnostic]:
    """Sorted by place, each with its statement."""
    return [located(each, module) for each in distinct_by_place(diagnostics)]


def distinct_by_place(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place. Of several errors at one place, the first stays."""
    distinct: dict[object, Diagnostic] = {}
    for number, each in enumerate(diagnostics):
        kind = None if each.severity is Severity.ERROR else each.code
        distinct.setdefault((each.span, kind) if each.span else number, each)
    return sorted(distinct.values(), key=lambda each: each.span.start if each.span else 0)
