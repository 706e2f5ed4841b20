"""Refuses an addition that conflicts with what a module has."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile

from ptxkit.analysis.scopes import Declaring, is_forward, prototypes_in
from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.edit.declared import DIGITS, NameSet, declared_by, declared_in, locals_of
from ptxkit.nodes import (
    AddressSize,
    Alias,
    Function,
    Label,
    Module,
    Name,
    Section,
    Statement,
    Target,
    Variable,
    Version,
    walk,
)
from ptxkit.nodes.access import bare_names
from ptxkit.source import source_of

HEADER = (Version, Target, AddressSize)  # in their order

# The errors of `check` that two statements make together. Others are the new code's own affair.
_CONFLICTS = frozenset(
    {
        "duplicate-name",
        "conflicting-declaration",
        "duplicate-index",
        "bad-alias",
        "misplaced-directive",
    }
)


def refuse_conflicts(module: Module, added: list[Statement], result: Module) -> None:
    """Raises ValueError unless `result`, which is `module` with `added`, can stand."""
    _refuse_second_definitions(module, added)
    _refuse_hidden_names(module, added)
    _refuse_hidden_labels(added, result)
    if module.target and any(isinstance(each, HEADER) for each in added):
        errors = new_errors(module, result)  # a header bears on every statement
    else:
        aliases = [each for each in result.directives if isinstance(each, Alias)]
        names = [each.name for each in declared_in(added)]
        names += [name.name for each in aliases for name in bare_names(each)]
        stems = {name.rstrip(DIGITS) for name in [*names, *_inner_prototypes(added)]}
        new = new_errors(_outline(module, stems), _outline(result, stems))
        errors = [each for each in new if each.code in _CONFLICTS]
    if errors:
        raise ValueError(f"the code cannot be added: {errors[0].message}")


def _refuse_second_definitions(module: Module, added: list[Statement]) -> None:
    old = [*declared_in(module.directives)]
    defined = NameSet(each for each in old if not is_forward(each))
    promised = {each.name: each for each in old if is_forward(each)}
    for new in (each for statement in added for each in declared_by(statement)):
        if is_forward(new):
            continue
        if defined.collides(new):
            raise ValueError(f"the module already defines `{new.name}`")
        if new.name in promised and not _completes(new, promised[new.name]):
            raise ValueError(f"the module already declares `{new.name}`: {promised[new.name]!r}")
        defined.add([new])


def _completes(definition: Declaring, promised: Declaring) -> bool:
    if isinstance(definition, Variable):
        return isinstance(promised, Variable) and definition.linkage is not None
    return isinstance(promised, Function)


def _refuse_hidden_names(module: Module, added: list[Statement]) -> None:
    """A new name must mean the same in every function, or code that uses it would miss it."""
    known = NameSet(declared_in(module.directives))
    new = NameSet(
        each
        for each in declared_in(added)
        if not (known.collides(each) or (isinstance(each, Function) and each.is_kernel))
    )
    for function in module.functions if new.single or new.ranges else ():
        for own in filter(new.collides, locals_of(function) if function.body else ()):
            raise ValueError(
                f"`{function.name}` has a `{own.name}` of its own, which would hide the new one"
            )


def _refuse_hidden_labels(added: list[Statement], result: Module) -> None:
    """ptxas takes a label that is still to come for the variable or function of its name."""
    functions = {each.name for each in added if isinstance(each, Function) and each.body}
    outer = NameSet()
    for directive in result.directives if functions else ():
        outer.add(declared_by(directive))
        if isinstance(directive, Function) and directive.name in functions:
            for own in locals_of(directive):
                if isinstance(own, Label) and own.name in outer and _is_used_early(own, directive):
                    raise ValueError(
                        f"the module's `{own.name}` would hide the label in `{directive.name}`"
                    )


def _is_used_early(label: Label, function: Function) -> bool:
    before = takewhile(lambda node: node is not label, walk(function))
    return any(isinstance(node, Name) and node.name == label.name for node in before)


def _inner_prototypes(statements: list[Statement]) -> list[str]:
    functions = (each for each in statements if isinstance(each, Function))
    return [prototype.name for each in functions for prototype, _ in prototypes_in(each)]


def _outline(module: Module, stems: set[str]) -> Module:
    """The module without its code and data, and with the declarations of some names alone."""
    kept: list[Statement] = []
    for each in module.directives:
        own = [declaration.name.rstrip(DIGITS) for declaration in declared_by(each)]
        if own and stems.isdisjoint(own):
            continue
        if isinstance(each, Function) and each.body:
            each = each.replace(body=[prototype for prototype, _ in prototypes_in(each)])
        elif isinstance(each, Section):
            each = each.replace(body=[label for label in each.body if isinstance(label, Label)])
        kept.append(each)
    return Module(kept)


def refuse_new_errors(before: Module, after: Module, refusal: str) -> None:
    """Raises ValueError with the first, at its place in the file, or else in its function."""
    for error in new_errors(before, after):
        files = {source_of(each.span) for each in before.directives if each.span}
        place = f"in `{error.function}`: " if error.function else ""
        if error.span and source_of(error.span) in files:  # and not in the edit's own text
            place = f"{error.span}: "
        raise ValueError(f"{place}{refusal}: {error.message}")


def new_errors(before: Module, after: Module) -> list[Diagnostic]:
    """Those that an edit has brought."""
    errors = _errors(after)
    known = Counter((each.code, each.message) for each in (_errors(before) if errors else ()))
    new = Counter((each.code, each.message) for each in errors) - known
    return [each for each in errors if (each.code, each.message) in new]


def _errors(module: Module) -> list[Diagnostic]:
    from ptxkit.rules import check  # the other edits do without the rules

    return [each for each in check(module) if each.severity is Severity.ERROR]
