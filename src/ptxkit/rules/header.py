"""`.version`, `.target` and `.address_size`."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile

from ptxkit.diagnostics import Diagnostic, did_you_mean, error, quoted, warning
from ptxkit.isa.targets import ARCHS, TEXTURE_MODES, VERSIONS, Arch, IsaVersion
from ptxkit.nodes import (
    AddressSize,
    BadStatement,
    LineMarker,
    Section,
    Target,
    Version,
)
from ptxkit.nodes.access import text_as_parsed
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, Finding, rule, span_of
from ptxkit.source import Span, source_of

_ORDER: dict[type, int] = {Version: 0, Target: 1, AddressSize: 2}
_PLACES = (
    "`.version` stands once, before all else",
    "`.target` stands between `.version` and `.address_size`, before all declarations",
    "`.address_size` stands once, right after `.target`",
)
_OPTIONS = {"debug": "ptx 3.0", "texmode_independent": "ptx 1.5"}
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


def declared_version(context: Context) -> IsaVersion | None:
    """The module's `.version`; None if it is missing or unknown."""
    numbers = [each.number for each in context.every(Version)]
    return (
        known_version(numbers[0]) if numbers and not _complaint(known_version, numbers[0]) else None
    )


def declared_arch(context: Context) -> Arch | None:
    """The module's target: the header's last, or a newer one from a `.target` in a function."""
    targets = context.placed(Target)
    if not targets or not _is_arch(targets[0][0].names[0]):
        return None
    arch = None
    for target, _, function in targets:
        for name in filter(_is_arch, target.names):
            if _complaint(known_arch, name):
                return None
            arch = max(arch, known_arch(name)) if function and arch else known_arch(name)
    return arch


def _is_arch(name: str) -> bool:
    return name.startswith(("sm_", "compute_"))


def _complaint(read: Callable[[str], object], text: str) -> str | None:
    try:
        read(text)
    except ValueError as fault:
        return str(fault)
    return None


def too_early(context: Context, version: IsaVersion, arch: Arch) -> Diagnostic:
    """The diagnostic for a `.version` from before the target existed."""
    message = f"`{arch}` needs PTX {ARCHS[arch]} or later, and the version is {version}"
    span = next((span_of(str(arch), each) for each in reversed(context.every(Target))), None)
    # ptxas compares the two only when it meets something after the header.
    is_empty = all(type(each) in (*_ORDER, LineMarker) for each in context.module.directives)
    return (warning if is_empty else error)("needs-version", message, span)


@rule("missing-header", runs_on=MODULE)
def missing_header(context: Context) -> Findings:
    """A module starts with `.version` and `.target`.

    Wrong:
        .version 8.0
        .entry k() { ret; }
    Right:
        .version 8.0
        .target sm_80
        .entry k() { ret; }
    """
    module = context.module
    present = list(takewhile(lambda each: type(each) in (*_ORDER, LineMarker), module.directives))
    following = module.directives[len(present) : len(present) + 1]
    if following and isinstance(following[0], BadStatement):
        return
    for cls, word, example in ((Version, ".version", VERSIONS[-1]), (Target, ".target", "sm_80")):
        if cls not in context.overridden and not context.placed(cls):
            late = [each for each in present if cls is Target and isinstance(each, AddressSize)]
            node = [*late, *present, *following, module][0]
            start = module.span and Span(source_of(module.span), 0, 0)
            message, note = f"the module has no `{word}`", f"write `{word} {example}`, say"
            yield Finding(node, message, [note], span=start if node is module else None)


@rule("unknown-version", runs_on=MODULE)
def unknown_version(context: Context) -> Findings:
    """PTX has no such version, or it is newer than this release of ptxkit.

    Wrong:
        .version 7.9
        .target sm_80
    Right:
        .version 7.8
        .target sm_80
    """
    for version in context.every(Version)[:1] if Version not in context.overridden else ():
        if message := _complaint(known_version, version.number):
            yield Finding(version, message, span=span_of(version.number, version))
    for version in context.every(Version):
        if (text := text_as_parsed(version)) and not re.match(r"\.version[ \t]+\d", text):
            message = "only spaces may stand between `.version` and its number"
            yield Finding(version, message, code="syntax")


@rule("unknown-target", runs_on=MODULE)
def unknown_target(context: Context) -> Findings:
    """There is no such architecture. Only some have a variant with the suffix `a` or `f`.

    Wrong:
        .version 8.0
        .target sm_80a
    Right:
        .version 8.0
        .target sm_90a
    """
    for target in context.every(Target) if Target not in context.overridden else ():
        for name in filter(_is_arch, target.names):
            if _complaint(known_arch, name):
                notes = did_you_mean(name, map(str, ARCHS)) or ["expected one such as `sm_90`"]
                message = f"{quoted(name)} is not a target"
                yield Finding(target, message, notes, span=span_of(name, target))
                return


@rule("misplaced-directive", runs_on=MODULE)
def header_order(context: Context) -> Findings:
    """The header is `.version`, `.target` and `.address_size`, in that order, before all else.

    Wrong:
        .version 8.0
        .address_size 64
        .target sm_80
    Right:
        .version 8.0
        .target sm_80
        .address_size 64
    """
    for size in context.every(AddressSize):
        yield uses(size, "`.address_size`", "ptx 2.3")
    reached = -1
    for statement in context.module.directives:
        if isinstance(statement, LineMarker | BadStatement):
            continue
        rank = _ORDER.get(type(statement), len(_ORDER))
        if rank < reached or (rank == reached and isinstance(statement, Version | AddressSize)):
            yield Finding(statement, _PLACES[rank])
            return
        reached = rank


@rule("target-option", runs_on=MODULE)
def target_options(context: Context) -> Findings:
    """`.target` gives an architecture, then options. A module has one texture mode, and `debug`
    needs a debug section.

    Wrong:
        .version 8.0
        .target sm_80, texmode_unified, texmode_independent
    Right:
        .version 8.0
        .target sm_80, texmode_independent
    """
    for first in context.every(Target)[:1] if Target not in context.overridden else ():
        if not _is_arch(first.names[0]):
            message = "`.target` must start with an architecture, such as `sm_80`"
            yield Finding(first, message, span=span_of(first.names[0], first))
    mode, in_header = None, [each for each, _, function in context.placed(Target) if not function]
    may_have_sections = any(map(context.placed, (Section, BadStatement)))
    for target, _, function in context.placed(Target):
        mode = mode or (TEXTURE_MODES[0] if function else None)
        for name in target.names:
            if name in _OPTIONS:
                yield uses(target, f"the option `{name}`", _OPTIONS[name])
            if name == "map_f64_to_f32" and target in in_header[-1:]:
                yield uses(target, f"the option `{name}`", last_arch=_LAST_WITHOUT_F64)
            elif name in TEXTURE_MODES and (mode := mode or name) != name:
                message = f"`{name}` conflicts with `{mode}`: a module has one texture mode"
                yield Finding(target, message, span=span_of(name, target))
            elif name == "debug" and not may_have_sections:
                message = "the option `debug` promises debug sections, and the module has none"
                yield Finding(target, message, span=span_of(name, target))
