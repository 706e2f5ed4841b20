"""`.alias`."""

from __future__ import annotations

from ptxkit.analysis.scopes import Scope
from ptxkit.core_enums import Linkage
from ptxkit.diagnostics import Diagnostic, error, quoted
from ptxkit.nodes import Alias, Function
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings, declared_at, uses
from ptxkit.rules.signatures import signature_difference


def check_aliases(context: Context) -> Findings:
    taken: dict[str, Alias] = {}
    linkages = {each.name: each.linkage for each in context.every(Function) if each.linkage}
    for statement, scope, _ in context.placed(Alias):
        yield uses(statement, "`.alias`", "ptx 6.3, sm_30")
        alias, aliasee = statement.alias, statement.aliasee
        if missing := [each for each in (alias, aliasee) if not scope[each.name]]:
            if not context.may_be_declared(missing[0].name):
                note = "both functions are declared before `.alias`, the first without a body"
                message = f"{quoted(missing[0])} is not declared"
                yield error("undeclared-name", message, missing[0].span, note)
        elif taken.setdefault(alias.name, statement) is not statement:
            message = f"{quoted(alias)} is already an alias of {quoted(taken[alias.name].aliasee)}"
            yield error("bad-alias", message, alias.span)
        elif problem := _problem(statement, scope, linkages.get(aliasee.name)):
            yield problem


def _problem(statement: Alias, scope: Scope, linkage: Linkage | None) -> Diagnostic | None:
    functions = []
    for name in (statement.alias, statement.aliasee):
        symbol = scope[name.name]
        assert symbol
        if not isinstance(symbol.declaration, Function) or symbol.declaration.is_kernel:
            message = f"{quoted(name)} is a {symbol.kind}, and `.alias` is for a `.func`"
            return error("bad-alias", message, name.span)
        functions.append(symbol.declaration)
    alias, aliasee = functions
    culprit = aliasee
    if alias is aliasee:
        message = "a function cannot be an alias of itself"
    elif alias.body:
        message, culprit = f"{quoted(alias.name)} has a body, so it cannot be an alias", alias
    elif linkage in (Linkage.EXTERN, Linkage.WEAK):
        message = f"{quoted(aliasee.name)} is `.{linkage}`, so it cannot have an alias"
    elif difference := signature_difference(alias, aliasee):
        message = f"{quoted(alias.name)} does not agree with {quoted(aliasee.name)}: {difference}"
    else:
        return None
    return error("bad-alias", message, statement.span, *declared_at(culprit.name, culprit))
