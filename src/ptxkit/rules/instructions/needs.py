"""The version and the targets that an instruction needs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ptxkit.diagnostics import Diagnostic, error, one_of
from ptxkit.isa.conditions import applicable_rules
from ptxkit.isa.special_registers import SPECIAL_REGISTERS
from ptxkit.isa.targets import ARCHS, VERSIONS, IsaVersion, Needs
from ptxkit.nodes import SpecialRegister, walk
from ptxkit.rules.instructions.reading import Reading, Refusal
from ptxkit.source import Span

_BANKS = Needs(IsaVersion(1, 5))


class Need(NamedTuple):
    needs: Needs
    culprit: SpecialRegister | str | None  # a string is a modifier, or an operand's name

    def subject(self, reading: Reading) -> str:
        culprit, opcode = self.culprit, reading.match.opcode.name
        if isinstance(culprit, SpecialRegister):
            return f"`{culprit.name}`"
        if culprit in reading.match.places:
            return f"operand `{culprit}` of `{opcode}`"
        return f"`{culprit}` on `{opcode}`" if culprit else reading.title

    def span(self, reading: Reading) -> Span | None:
        culprit = self.culprit
        return culprit.span if isinstance(culprit, SpecialRegister) else reading.span_of(culprit)


def _needs_of(reading: Reading) -> Iterator[Need]:
    context = reading.context
    yield from (Need(_BANKS, each) for each in reading.match.modifiers if "[" in each)
    for rule, culprit in applicable_rules(reading.match, context.version, context.arch):
        if rule.needs:
            yield Need(rule.needs, culprit)
    guard = reading.inst.guard
    for operand in (guard, *reading.operands) if guard else reading.operands:
        for node in walk(operand):
            if isinstance(node, SpecialRegister) and reading.scope[node.name] is None:
                yield Need(SPECIAL_REGISTERS[node.name].needs, node)


def check_needs(reading: Reading) -> None:
    version, arch = reading.context.version, reading.context.arch
    all_needs = list(_needs_of(reading))
    latest = max(all_needs, key=lambda need: need.needs.version or VERSIONS[0], default=None)
    is_too_old = bool(latest and version and not latest.needs.allows_version(version))
    if arch and (unmet := [need for need in all_needs if not need.needs.allows_arch(arch)]):
        rarest = min(unmet, key=lambda need: sum(map(need.needs.allows_arch, ARCHS)))
        diagnostic = _wrong_target(reading, rarest, all_needs)
        if latest and is_too_old:
            note = f"it also needs PTX {latest.needs.version}"
            diagnostic = diagnostic._replace(notes=(*diagnostic.notes, note))
        raise Refusal(diagnostic)
    if latest and is_too_old:
        needed = latest.needs.version
        message = (
            f"{latest.subject(reading)} needs PTX {needed} or later, and the version is {version}"
        )
        raise Refusal(error("needs-version", message, latest.span(reading)))


def _wrong_target(reading: Reading, need: Need, all_needs: list[Need]) -> Diagnostic:
    archs = need.needs.archs
    wanted = one_of(archs) + ("" if archs[-1].suffix else " or later")
    message = f"{need.subject(reading)} needs {wanted}, and the target is `{reading.context.arch}`"
    fitting = [arch for arch in ARCHS if all(each.needs.allows_arch(arch) for each in all_needs)]
    notes = []
    if fitting and all(arch.suffix for arch in fitting):
        notes.append(f"the targets that have this instruction: {', '.join(map(str, fitting))}")
    return error("needs-target", message, need.span(reading), *notes)
