"""Applies all the rules to a module."""

from __future__ import annotations

from collections.abc import Iterable

from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.isa.targets import ARCHS
from ptxkit.nodes import Module
from ptxkit.nodes.module import check_is_module
from ptxkit.rules import header
from ptxkit.rules.aliases import check_aliases
from ptxkit.rules.calls import check_calls
from ptxkit.rules.context import Context
from ptxkit.rules.debug import check_debug
from ptxkit.rules.declarations import check_declarations
from ptxkit.rules.encoding import check_encoding
from ptxkit.rules.findings import Feature
from ptxkit.rules.functions import check_functions
from ptxkit.rules.instructions import check_instructions
from ptxkit.rules.metadata import check_metadata
from ptxkit.rules.names import check_names
from ptxkit.rules.pragmas import check_pragmas
from ptxkit.rules.target_lists import check_target_lists
from ptxkit.rules.tuning import check_tuning
from ptxkit.syntax.collector import paused_collector

_DIRECTIVE_RULES = (
    check_encoding,
    header.check_header,
    check_declarations,
    check_functions,
    check_tuning,
    check_names,
    check_aliases,
    check_target_lists,
    check_calls,
    check_pragmas,
    check_debug,
    check_metadata,
)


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
    with paused_collector:
        context, found = Context(module), parse_problems(module)
        version = version or header.read_version(context, found)
        arch = arch or header.read_arch(context, found)
        if version and arch and version < ARCHS[arch]:
            found.append(header.too_early(context, version, arch))
            version = ARCHS[arch]  # or each use of the target's features would say it again
        found += check_instructions(context.under(version, arch))
        problems, features = check_directives(context)
    unmet = (feature.problem(version, arch) for feature in features)
    return in_order([*found, *problems, *filter(None, unmet)])


def parse_problems(module: Module) -> list[Diagnostic]:
    """The parser refuses a file that looks cut, even where ptxas takes it."""
    return [
        each._replace(severity=Severity.WARNING) if each.code == "open-prototype" else each
        for each in module.diagnostics
    ]


def check_directives(context: Context) -> tuple[list[Diagnostic], list[Feature]]:
    """The problems under any header, and the first use of each feature that depends on it."""
    problems: list[Diagnostic] = []
    features: dict[str, Feature] = {}
    for rule in _DIRECTIVE_RULES:
        for finding in rule(context):
            if isinstance(finding, Feature):
                features.setdefault(finding.what, finding)
            else:
                problems.append(finding)
    return problems, list(features.values())


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sorted by place, with one of each severity for a place: the rule that came first says it."""
    distinct: dict[object, Diagnostic] = {}
    for number, each in enumerate(diagnostics):
        distinct.setdefault((each.span, each.severity) if each.span else number, each)
    return sorted(distinct.values(), key=lambda each: each.span.start if each.span else 0)
