"""Lets a package import its public names on first use, so that commands start quickly."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def lazy_exports(
    package: str, homes: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. `homes` has the names in each of its modules."""
    home_of = {name: home for home, names in homes.items() for name in names}
    known = vars(sys.modules[package])

    def get(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return known.setdefault(name, getattr(import_module(f"{package}.{home_of[name]}"), name))

    return get, lambda: sorted({*known, *home_of})
