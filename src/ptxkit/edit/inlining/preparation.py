"""Edits that let a function's body mean the same inside its callers."""

from __future__ import annotations

from collections import Counter

from ptxkit.analysis.dependencies import find_function
from ptxkit.analysis.scopes import Symbol
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.core_enums import Space
from ptxkit.diagnostics import quoted
from ptxkit.edit.declared import LABELLED, NameSet, locals_of
from ptxkit.edit.fragments import Code
from ptxkit.edit.inlining.fresh_names import InlinedNames, all_declarations, tagged
from ptxkit.edit.inlining.refusal import InliningObstacle
from ptxkit.edit.renaming import rename
from ptxkit.edit.rewriting import apply
from ptxkit.nodes import Declaration, Function, Module, Statement
from ptxkit.nodes.blocks import statements_under
from ptxkit.nodes.trivia import with_trivia

_OF_ONE_CALL = (Space.REG, Space.PARAM, Space.LOCAL)


def lift_lasting_variables(module: Module, function: Function) -> Module:
    """A `.shared`, `.global` or `.const` variable of a body is one object, however many copies of
    the body there are. So it moves to the top level, under another name if its own is in use.
    """
    lasting = [each for declaration in _lasting(function) for each in declaration.variables]
    if not lasting:
        return module
    symbols, own = SymbolTable(module), set(locals_of(function)).difference(lasting)
    for variable in lasting:
        for symbol in (each for each in symbols.used_by(variable) if each.declaration in own):
            cause = f"the initial value of {quoted(variable.name)} names its {quoted(symbol)}"
            raise InliningObstacle(variable, cause)

    everything = all_declarations(module)
    moving, repeats = set(lasting), Counter(each.name for each in lasting)
    others, names = NameSet(e for e in everything if e not in moving), InlinedNames(everything)
    clashing = [each for each in lasting if others.collides(each) or repeats[each.name] > 1]
    if clashing:
        new = {Symbol(each.name, each): tagged(names.take(), each.name) for each in clashing}
        module = rename(module, new)
        function = find_function(module, function.name)
    declarations = _lasting(function)
    changes: dict[Statement, Code] = dict.fromkeys(declarations, ())
    changes[function] = [*(with_trivia(each, (), "") for each in declarations), function]
    return apply(module, changes, function)


def _lasting(function: Function) -> list[Declaration]:
    declarations = (each for each in statements_under(function) if isinstance(each, Declaration))
    return [each for each in declarations if each.variables[0].space not in _OF_ONE_CALL]


def uncover(
    module: Module, wanted: list[str], callers: list[Function], names: InlinedNames
) -> Module:
    """Renames what callers declare for themselves, where it would hide a name that is `wanted`.

    A label of any function counts, since the declaration of that name may move up past it.
    """
    outer, calling = NameSet(), set(callers)
    for name in wanted:
        outer.add_name(name)
    hiding = [
        each
        for function in module.functions
        for each in locals_of(function)
        if outer.collides(each) and (function in calling or isinstance(each, LABELLED))
    ]
    if not hiding:
        return module
    tag = names.take()
    return rename(module, {Symbol(e.name, e): tagged(tag, e.name) for e in hiding})
