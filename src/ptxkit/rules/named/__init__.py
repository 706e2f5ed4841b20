"""Rules that the table's notation cannot say. `rule NAME` in the table applies one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from ptxkit.diagnostics import Diagnostic
    from ptxkit.rules.instructions.reading import Reading

NamedRule = Callable[[Any, "Reading"], Iterable["Diagnostic"]]
R = TypeVar("R", bound=NamedRule)
_RULES: dict[str, NamedRule] = {}


def named_rule(rule: R) -> R:
    """Registers a function of an instruction and its reading, once all else has passed."""
    _RULES[rule.__name__] = rule
    return rule


@cache
def named_rules() -> Mapping[str, NamedRule]:
    from pkgutil import iter_modules

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return _RULES
