"""The version and the targets that an instruction needs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, error
from ptxkit.isa.conditions import applicable_rules
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS, VERSIONS, Arch, Needs
from ptxkit.nodes import SpecialRegister, walk
from ptxkit.rules.instructions.site import Refusal, Site
from ptxkit.source import Span

_DOUBLES = Needs(archs=(Arch(13),))


class Need(NamedTuple):
    needs: Needs
    culprit: SpecialRegister | str | None  # a string is a modifier, or an operand's name

    def subject(self, site: Site) -> str:
        culprit, opcode = self.culprit, site.match.opcode.name
        if isinstance(culprit, SpecialRegister):
            return f"`{culprit.name}`"
        if culprit in site.match.places:
            return f"operand `{culprit}` of `{opcode}`"
        return f"`{culprit}` on `{opcode}`" if culprit else site.title

    def span(self, site: Site) -> Span | None:
        culprit = self.culprit
        return culprit.span if isinstance(culprit, SpecialRegister) else site.span_of(culprit)


def needs_of(site: Site, *, with_header: bool) -> Iterator[Need]:
    """`with_header` adds what is needed only under the module's own version or target."""
    context = site.context
    version, arch = (context.version, context.arch) if with_header else (None, None)
    for rule, culprit in applicable_rules(site.match, version, arch):
        is_mapped = rule.needs == _DOUBLES and "map_f64_to_f32" in context.target_options
        if rule.needs and not is_mapped:
            yield Need(rule.needs, culprit)
    guard = site.inst._values[0] and site.inst.guard
    for operand in (guard, *site.operands) if guard else site.operands:
        for node in walk(operand):
            if isinstance(node, SpecialRegister) and site.scope[node.name] is None:
                yield Need(SPECIAL_REGISTERS[node.name].needs, node)


def check_needs(site: Site) -> None:
    version, arch = site.context.version, site.context.arch
    all_needs = list(needs_of(site, with_header=True))
    latest = max(all_needs, key=lambda need: need.needs.version or VERSIONS[0], default=None)
    is_too_old = bool(latest and version and not latest.needs.allows_version(version))
    if arch and (unmet := [need for need in all_needs if not need.needs.allows_arch(arch)]):
        rarest = min(unmet, key=lambda need: sum(map(need.needs.allows_arch, ARCHS)))
        diagnostic = _wrong_target(site, rarest, all_needs)
        if latest and is_too_old:
            note = f"it also needs PTX {latest.needs.version}, and the module's is {version}"
            diagnostic = diagnostic._replace(notes=(*diagnostic.notes, note))
        raise Refusal(diagnostic)
    if latest and is_too_old:
        needed = latest.needs.version
        message = f"{latest.subject(site)} needs PTX {needed}, and the module's is {version}"
        note = f"write `.version {needed}` or later"
        raise Refusal(error("needs-version", message, latest.span(site), note))


def _wrong_target(site: Site, need: Need, all_needs: list[Need]) -> Diagnostic:
    wanted = " or ".join(map(_describe, need.needs.archs))
    message = f"{need.subject(site)} needs {wanted}, and the target is {site.context.arch}"
    fitting = [arch for arch in ARCHS if all(each.needs.allows_arch(arch) for each in all_needs)]
    notes = []
    if fitting and all(arch.suffix for arch in fitting):
        notes.append(f"the targets that have this instruction: {', '.join(map(str, fitting))}")
    return error("needs-target", message, need.span(site), *notes)


def _describe(arch: Arch) -> str:
    return {"": f"{arch} or later", "f": f"the family of {arch}", "a": str(arch)}[arch.suffix]
