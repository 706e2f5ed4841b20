"""Choosing functions by name."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase

from ptxkit.diagnostics import quoted
from ptxkit.explore.demangling import demangle
from ptxkit.nodes import Function, Module

_ABI_TAG = re.compile(r"\[abi:[^\]]*\]")  # Numba numbers each compilation in one


class SelectionError(LookupError):
    """No function has that name, or several have. `candidates` are the names to choose among."""

    def __init__(self, message: str, candidates: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def functions_by_name(module: Module) -> dict[str, Function]:
    """For each name its definition or, without one, a prototype."""
    functions = module.functions
    return {each.name: each for each in functions} | {e.name: e for e in functions if e.body}


def select_functions(module: Module, pattern: str) -> list[Function]:
    """The functions with this exact name, mangled or not; failing that, those that match it.

    A pattern with `*`, `?` or `[` is a glob for the whole name, with or without its result and
    parameters; any other is a part of it. A prototype counts only without a definition.
    """
    by_name = functions_by_name(module)
    return [by_name[name] for name in matching_names(by_name, pattern)]


def select_function(module: Module, pattern: str) -> Function:
    """As `select_functions`, but raises `SelectionError` unless there is exactly one."""
    by_name = functions_by_name(module)
    return by_name[select_name(by_name, pattern)]


def select_name(names: Collection[str], pattern: str) -> str:
    found = matching_names(names, pattern)
    if len(found) == 1:
        return found[0]
    problem = f"{len(found)} functions match" if found else "no function matches"
    raise SelectionError(f"{problem} {quoted(pattern)}", found or names)


def is_called(name: str, pattern: str) -> bool:
    """Whether a pattern is a mangled name, its plain form or a glob for one: no mere part of it."""
    plain = demangle(name)
    spellings = (name, plain, *_short_names(plain))
    return any(pattern == each or fnmatchcase(each, pattern) for each in spellings)


def matching_names(names: Collection[str], pattern: str) -> list[str]:
    if pattern in names:
        return [pattern]
    spelled = [(name, demangle(name)) for name in names]
    for matches in (
        lambda mangled, plain: pattern == plain,
        lambda mangled, plain: pattern in _short_names(plain),
        lambda mangled, plain: any(
            pattern in n or fnmatchcase(n, pattern) for n in (mangled, plain, *_short_names(plain))
        ),
    ):
        if found := [name for name, plain in spelled if matches(name, plain)]:
            return found
    return []


def stems_of(name: str) -> tuple[str, str]:
    """What stays of a name when its parameters change, and when its template arguments do too."""
    return _short_names(_ABI_TAG.sub("", demangle(name)))


def _short_names(demangled: str) -> tuple[str, str]:
    """Of `void ns::sum<float>(float*)`: `ns::sum<float>` and `ns::sum`."""
    name = demangled.removeprefix("void ").replace("(anonymous namespace)::", "").partition("(")[0]
    return name, name.partition("<")[0]
