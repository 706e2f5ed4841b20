"""Choosing functions by name."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase

from ptxkit.diagnostics import quoted
from ptxkit.explore.demangling import demangle
from ptxkit.nodes import Function, Module


class SelectionError(LookupError):
    """No function has that name, or several have. `candidates` are the names to choose among."""

    def __init__(self, message: str, candidates: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def functions_by_name(module: Module) -> dict[str, Function]:
    """A definition stands for its prototypes."""
    functions = module.functions
    return {each.name: each for each in functions} | {e.name: e for e in functions if e.body}


def select_functions(module: Module, pattern: str) -> list[Function]:
    """The functions with this exact name, mangled or not; failing that, those that match it.

    A pattern with `*`, `?` or `[` is a glob for the whole name, with or without its result and
    parameters; any other is a part of it. A prototype counts only without a definition.
    """
    by_name = functions_by_name(module)
    if pattern in by_name:
        return [by_name[pattern]]
    spelled = [(function, demangle(name)) for name, function in by_name.items()]
    for matches in (
        lambda mangled, plain: pattern == plain,
        lambda mangled, plain: pattern in _short_names(plain),
        lambda mangled, plain: any(
            pattern in n or fnmatchcase(n, pattern) for n in (mangled, plain, *_short_names(plain))
        ),
    ):
        if found := [function for function, plain in spelled if matches(function.name, plain)]:
            return found
    return []


def select_function(module: Module, pattern: str) -> Function:
    """As `select_functions`, but raises `SelectionError` unless there is exactly one."""
    found = select_functions(module, pattern)
    if len(found) == 1:
        return found[0]
    problem = f"{len(found)} functions match" if found else "no function matches"
    names = dict.fromkeys(each.name for each in found or module.functions)
    raise SelectionError(f"{problem} {quoted(pattern)}", names)


def _short_names(demangled: str) -> tuple[str, str]:
    """Of `void ns::sum<float>(float*)`: `ns::sum<float>` and `ns::sum`."""
    name = demangled.removeprefix("void ").replace("(anonymous namespace)::", "").partition("(")[0]
    return name, name.partition("<")[0]
