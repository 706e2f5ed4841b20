"""The steps of inlining, in order."""

from __future__ import annotations

from ptxkit.analysis.dependencies import find_function
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.diagnostics import quoted
from ptxkit.edit.fragments import Code
from ptxkit.edit.inlining.callee import Callee
from ptxkit.edit.inlining.caller import Caller
from ptxkit.edit.inlining.direct_calls import DirectCalls
from ptxkit.edit.inlining.fresh_names import InlinedNames, all_declarations
from ptxkit.edit.inlining.positions import InlinedPositions
from ptxkit.edit.inlining.preparation import lift_lasting_variables, uncover
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.edit.ordering import declare_early, lift_prototypes
from ptxkit.edit.rewriting import rewrite
from ptxkit.edit.site import Site
from ptxkit.nodes import Function, Module, Statement
from ptxkit.nodes.evaluation import ConstantError


def inlined(module: Module, wanted: Function | str, within: Function | str | None) -> Module:
    calls = DirectCalls(module)
    function = calls.function(wanted)
    only = None if within is None else calls.function(within).name
    try:
        if function.is_kernel or not function.body:
            cause = "it is a kernel" if function.is_kernel else "the module does not define it"
            raise InliningObstacle(function, cause)
        calls.refuse_recursion(function)
        if not calls.callers(function.name, only):
            return module
        module = lift_prototypes(module, [function])
        module = lift_lasting_variables(module, find_function(module, function.name))
        return _expanded(module, function.name, only)
    except (InliningObstacle, ConstantError) as obstacle:
        node = obstacle.culprit if isinstance(obstacle, ConstantError) else obstacle.node
        place = f"{span}: " if (span := node.span or function.span) else ""
        raise ValueError(f"{place}{quoted(function.name)} cannot be inlined: {obstacle}") from None


def _parties(module: Module, name: str, only: str | None) -> tuple[Callee, list[Function]]:
    callee = Callee(find_function(module, name), SymbolTable(module))
    return callee, DirectCalls(module).callers(name, only)


def _expanded(module: Module, name: str, only: str | None) -> Module:
    callee, callers = _parties(module, name, only)
    names = InlinedNames(all_declarations(module))
    uncovered = uncover(module, [*callee.outer_names], callers, names)
    if uncovered is not module:
        module = uncovered
        callee, callers = _parties(module, name, only)

    calls, positions = DirectCalls(module), InlinedPositions(module, callee.function, names)
    changes: dict[Statement, Code] = {}
    frames: dict[Statement, list[Statement]] = {}
    for function in callers:
        caller = Caller(function, callee, lambda each: calls.target(each) == name, names)
        changes |= caller.changes(positions)
        frames[function] = caller.frame

    def change(statement: Statement, site: Site) -> Code | None:
        if frame := frames.get(statement):
            site.prepend(frame)
        return changes.get(statement)

    result = rewrite(module, change, within=callers[0] if len(callers) == 1 else None)
    # A caller may stand before declarations that the callee could rely on.
    first = result.directives[module.directives.index(callers[0])]
    return positions.with_name(declare_early(result, {first: callee.outer_names}))
