"""A project's settings for `lint`: `ptxkit.toml`, or `[tool.ptxkit]` in `pyproject.toml`."""

from __future__ import annotations

import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from ptxkit.diagnostics import did_you_mean, one_of, quoted
from ptxkit.isa.gpus import Shape, block_shape
from ptxkit.limits import MAX_SETTINGS_MIB, InputError, read_at_most
from ptxkit.lints.codes import codes_named, lints_named

T = TypeVar("T")
ANY_KERNEL = "*"
SETTINGS_FILES = ("ptxkit.toml", "pyproject.toml")


class Settings(NamedTuple):
    """`select` is None for all lints. `block` has shapes by a kernel's name or a glob."""

    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    block: Mapping[str, Shape] = {}
    baseline: str | None = None


def find_settings(directory: str = ".") -> Settings:
    """Those of the nearest file that has any, in a directory or above it. Raises `InputError`."""
    start = Path(directory).resolve()
    for folder in (start, *start.parents):
        for path in (folder / name for name in SETTINGS_FILES):
            if path.is_file() and (table := _table(path)) is not None:
                return _settings(table, path)
    return Settings()


def read_settings(file: str) -> Settings:
    table = _table(Path(file))
    if table is None:
        raise InputError(f"{file}: it has no `[tool.ptxkit]`")
    return _settings(table, Path(file))


def parse_shape(text: str) -> Shape:
    """Of `X[,Y[,Z]]`. Raises ValueError."""
    sizes = [each.strip() for each in text.split(",")]
    if not all(each.isascii() and each.isdecimal() and len(each) < 10 for each in sizes):
        raise ValueError(f"a block's shape is `X`, `X,Y` or `X,Y,Z`, not {quoted(text)}")
    return block_shape([int(each) for each in sizes])


def _table(path: Path) -> object:
    data = read_at_most(MAX_SETTINGS_MIB, path)
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path}: TOML is UTF-8, and this is not") from None
    except (ValueError, RecursionError) as fault:
        raise InputError(f"{path}: this is not TOML: {fault}") from None
    tools = document.get("tool")
    own = tools.get("ptxkit") if isinstance(tools, dict) else None
    if path.name == "pyproject.toml" or (own is not None and len(document) == 1):
        return own
    return document


def _settings(table: object, path: Path) -> Settings:
    if not isinstance(table, dict):
        raise InputError(f"{path}: `tool.ptxkit` must be a table")
    for key in (each for each in table if each not in Settings._fields):
        hints = did_you_mean(key, Settings._fields) or [f"expected {one_of(Settings._fields)}"]
        raise InputError(f"{path}: unknown key {quoted(key)}: {hints[0]}")

    def read(key: str, convert: Callable[[object], T]) -> T | None:
        try:
            return convert(table[key]) if key in table else None
        except ValueError as fault:
            raise InputError(f"{path}: `{key}`: {fault}") from None

    return Settings(
        read("select", lambda value: lints_named(_strings(value))),
        read("ignore", lambda value: codes_named(_strings(value))) or frozenset(),
        read("block", _blocks) or {},
        read("baseline", lambda value: str(path.parent / _path(value))),
    )


def _strings(value: object) -> Iterable[str]:
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise ValueError('expected a list of codes or groups, as in ["bank-conflict"]')
    return value


def _path(value: object) -> str:
    if not (isinstance(value, str) and value and "\0" not in value):
        raise ValueError("expected a file's path")
    return value


def _blocks(value: object) -> dict[str, Shape]:
    def shape(sizes: object) -> Shape:
        return block_shape(sizes) if isinstance(sizes, list) else parse_shape(str(sizes))

    by_name = value if isinstance(value, dict) else {ANY_KERNEL: value}
    return {name: shape(sizes) for name, sizes in by_name.items()}
