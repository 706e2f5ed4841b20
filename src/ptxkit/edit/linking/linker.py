"""The steps of a link, in order."""

from __future__ import annotations

from collections.abc import Sequence

from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.edit.linking.debug_tables import SourceTables, drop_dwarf
from ptxkit.edit.linking.headers import LinkedHeader, headers_for
from ptxkit.edit.linking.joining import joined, with_header_lines
from ptxkit.edit.linking.pragmas import confine_pragmas
from ptxkit.edit.linking.private_names import PrivateNames
from ptxkit.edit.linking.units import Unit, units_of
from ptxkit.nodes import BadStatement, Module
from ptxkit.nodes.blocks import statements_under
from ptxkit.nodes.statement import one_line
from ptxkit.rules import check
from ptxkit.source import Span, source_of


def linked(modules: Sequence[Module]) -> Module:
    units = units_of(modules)
    _refuse_unread_text(units)
    drop_dwarf(units)
    headers = [*headers_for(units)]
    confine_pragmas(units)
    names = PrivateNames(units)
    tables = SourceTables(names)
    for unit in units:
        names.set_apart(unit)
        tables.merge(unit)
    return _under_fitting_header(joined(units), headers, units)


def _refuse_unread_text(units: Sequence[Unit]) -> None:
    for unit in units:
        for each in statements_under(*unit.module.directives):
            if isinstance(each, BadStatement):
                raise ValueError(f"{unit.place(each)}: this is not PTX, so it cannot be linked")


def _under_fitting_header(module: Module, headers: list[LinkedHeader], units: list[Unit]) -> Module:
    """Sound modules can be wrong together, as when one uses what a later version has dropped."""
    known: set[object] | None = None
    complaints = []
    for header in headers:
        result = with_header_lines(module, header.lines)
        if (errors := _errors(result)) and known is None:
            known = {_identity(each) for unit in units for each in _errors(unit.given)}
        if not (new := [each for each in errors if _identity(each) not in (known or ())]):
            return result
        complaints.append(_complaint(new[0], header, units))
        if any(each.code == "needs-version" for each in new):
            break
    raise ValueError(complaints[0])


def _errors(module: Module) -> list[Diagnostic]:
    return [each for each in check(module) if each.severity is Severity.ERROR]


def _identity(error: Diagnostic) -> object:
    """It outlasts a renaming, which the message would not."""
    return error.code, error.node.span if error.node else None


def _complaint(error: Diagnostic, header: LinkedHeader, units: list[Unit]) -> str:
    owners = {unit.source: unit for unit in units if unit.source}

    def owner_of(span: Span | None) -> Unit | None:
        return owners.get(source_of(span)) if span else None

    owner = owner_of(error.span)
    place = (
        owner.place(error.span) if owner else f"`{error.function}`" if error.function else "link"
    )
    causes = [f"see {u.place(each.span)}" for each in error.related if (u := owner_of(each.span))]
    causes = causes or [
        f"`{one_line(line)}` is from {unit.place(line)}"
        for unit, line in header.reasons
        if unit is not owner
    ]
    return "; ".join([f"{place}: once linked, {error.message}", *causes])
