"""Gives a module another version or target."""

from __future__ import annotations

from ptxkit.edit.conflicts import HEADER, refuse_new_errors
from ptxkit.edit.fragments import Code
from ptxkit.edit.rewriting import rewrite
from ptxkit.edit.site import Site
from ptxkit.edit.splicing import Splicer
from ptxkit.nodes import Module, Statement, Target, Version
from ptxkit.nodes.module import check_is_module
from ptxkit.nodes.printing import newline_of


def set_header(module: Module, *, version: str | None = None, target: str | None = None) -> Module:
    """With another `.version`, such as `"8.5"`, or architecture, such as `"sm_90a"`.

    ValueError if the code does not meet the new header. Options such as `debug` stay.
    """
    from ptxkit.rules.header import known_arch, known_version  # other edits do without the rules

    check_is_module(module, "set_header")
    if not (isinstance(version, str | None) and isinstance(target, str | None)):
        raise TypeError("a version and a target are given as text, such as '8.5' and 'sm_90'")
    if version is not None:
        known_version(version)
    if target is not None:
        known_arch(target)
    result = with_header(module, version, target)
    refuse_new_errors(module, result, "the header cannot be changed")
    return result


def with_header(module: Module, version: str | None, target: str | None) -> Module:
    """`set_header`, without the cost of checking the code."""

    def change(statement: Statement, _: Site) -> Code | None:
        if version and isinstance(statement, Version) and statement.number != version:
            return statement.replace(number=version)
        if target and isinstance(statement, Target) and statement.architecture:
            options = (name for name in statement.names if not Target((name,)).architecture)
            names = (target, *options)
            return None if names == statement.names else statement.replace(names=names)
        return None

    missing: list[Statement] = []
    if version and module.version is None:
        missing.append(Version(version))
    if target and module.target is None:
        missing.append(Target((target,)))
    module = rewrite(module, change)
    for line in missing:
        earlier = HEADER[: HEADER.index(type(line))]
        after = (at for at, each in enumerate(module.directives, 1) if isinstance(each, earlier))
        splicer = Splicer(module, newline_of(module))
        splicer.insert(max(after, default=0), [line])
        module = splicer.result()
    return module
