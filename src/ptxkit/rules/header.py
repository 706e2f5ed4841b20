"""`.version`, `.target` and `.address_size`."""

from __future__ import annotations

import re
from itertools import takewhile

from ptxkit.diagnostics import Diagnostic, did_you_mean, error, quoted, warning
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, IsaVersion
from ptxkit.nodes import (
    AddressSize,
    BadStatement,
    LineMarker,
    Module,
    Section,
    Statement,
    Target,
    Version,
)
from ptxkit.nodes.access import text_as_parsed
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings, span_of, uses
from ptxkit.source import Span, source_of

_ORDER: dict[type, int] = {Version: 0, Target: 1, AddressSize: 2}
_PLACES = (
    "`.version` stands once, before all else",
    "`.target` stands between `.version` and `.address_size`, before all declarations",
    "`.address_size` stands once, right after `.target`",
)
_OPTIONS = {"debug": "ptx 3.0", "texmode_independent": "ptx 1.5"}
_TEXTURE_MODES = ("texmode_unified", "texmode_independent")
_LAST_WITHOUT_F64 = Arch(12)


def known_version(text: str) -> IsaVersion:
    version = IsaVersion.parse(text) if re.fullmatch(r"[0-9]{1,3}\.[0-9]{1,3}", text) else None
    if version is None or version not in VERSIONS:
        raise ValueError(f"{quoted(text)} is not a PTX version (the newest is {VERSIONS[-1]})")
    return version


def known_arch(text: str) -> Arch:
    arch = Arch.parse(text)
    if arch is None or arch not in ARCHS:
        near = "".join(f": {note}" for note in did_you_mean(text, map(str, ARCHS)))
        raise ValueError(f"{quoted(text)} is not a target{near or ' such as `sm_90`'}")
    return arch


def read_version(context: Context, problems: list[Diagnostic]) -> IsaVersion | None:
    for statement in context.every(Version)[:1]:
        try:
            return known_version(statement.number)
        except ValueError as fault:
            span = span_of(statement.number, statement)
            problems.append(error("unknown-version", str(fault), span))
            return None
    problems += _missing(context.module, "`.version`", f".version {VERSIONS[-1]}")
    return None


def read_arch(context: Context, problems: list[Diagnostic]) -> Arch | None:
    """The last that the header names; or a newer one that a `.target` in a function turns to."""
    targets = context.placed(Target)
    if not targets:
        problems += _missing(context.module, "`.target`", ".target sm_80")
        return None
    if not (first := targets[0][0]).names[0].startswith(("sm_", "compute_")):
        message = "`.target` must start with an architecture, such as `sm_80`"
        problems.append(error("target-option", message, span_of(first.names[0], first)))
        return None
    arch = None
    for target, _, function in targets:
        for name in (each for each in target.names if each.startswith(("sm_", "compute_"))):
            try:
                named = known_arch(name)
            except ValueError as fault:
                problems.append(error("unknown-target", str(fault), span_of(name, target)))
                return None
            arch = max(arch, named) if function and arch else named
    return arch


def too_early(context: Context, version: IsaVersion, arch: Arch) -> Diagnostic:
    """For a version that is older than its target."""
    message = f"`{arch}` needs PTX {ARCHS[arch]} or later, and the version is {version}"
    span = next((span_of(str(arch), each) for each in reversed(context.every(Target))), None)
    # ptxas compares the two only when it meets something after the header.
    is_empty = all(type(each) in (*_ORDER, LineMarker) for each in context.module.directives)
    return (warning if is_empty else error)("needs-version", message, span)


def _missing(module: Module, what: str, example: str) -> list[Diagnostic]:
    header = (*_ORDER, LineMarker)
    present = list(takewhile(lambda each: isinstance(each, header), module.directives))
    following = module.directives[len(present) : len(present) + 1]
    if following and isinstance(following[0], BadStatement):
        return []
    is_due = [each for each in present if what == "`.target`" and isinstance(each, AddressSize)]
    span = next((each.span for each in (*is_due, *present, *following)), None)
    if span is None and module.span:
        span = Span(source_of(module.span), 0, 0)
    return [error("missing-header", f"the module has no {what}", span, f"write `{example}`, say")]


def check_header(context: Context) -> Findings:
    yield from _check_order(context.module.directives)
    for version in context.every(Version):
        if (text := text_as_parsed(version)) and not re.match(r"\.version[ \t]+\d", text):
            message = "only spaces may stand between `.version` and its number"
            yield error("syntax", message, version.span)
    for size in context.every(AddressSize):
        yield uses(size, "`.address_size`", "ptx 2.3")
        if size.bits not in (32, 64):
            yield error("directive-value", "the address size is 32 or 64", size.span)
    yield from _check_options(context)


def _check_order(statements: tuple[Statement, ...]) -> Findings:
    reached = -1
    for statement in statements:
        if isinstance(statement, LineMarker | BadStatement):
            continue
        rank = _ORDER.get(type(statement), len(_ORDER))
        if rank < reached or (rank == reached and isinstance(statement, Version | AddressSize)):
            yield error("misplaced-directive", _PLACES[rank], statement.span)
            return
        reached = rank


def _check_options(context: Context) -> Findings:
    mode, in_header = None, [each for each, _, function in context.placed(Target) if not function]
    for target, _, function in context.placed(Target):
        mode = mode or (_TEXTURE_MODES[0] if function else None)
        for name in target.names:
            if name in _OPTIONS:
                yield uses(target, f"the option `{name}`", _OPTIONS[name])
            if name == "map_f64_to_f32" and target in in_header[-1:]:
                yield uses(target, f"the option `{name}`", last_arch=_LAST_WITHOUT_F64)
            elif name in _TEXTURE_MODES and (mode := mode or name) != name:
                message = f"`{name}` conflicts with `{mode}`: a module has one texture mode"
                yield error("target-option", message, span_of(name, target))
            elif (
                name == "debug" and not context.placed(Section) and not context.placed(BadStatement)
            ):
                message = "the option `debug` promises debug sections, and the module has none"
                yield error("target-option", message, span_of(name, target))
