"""A baseline: the findings that a project has accepted, so that only new ones fail a run.

An entry has no register and no line of PTX, since any change to the source moves those. It is
matched by its code, function and mnemonic, and covers no more copies, and no worse a figure,
than it had. Its source line only decides which of several like findings is the new one.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, get_type_hints

from ptxkit.diagnostics import Diagnostic, Severity
from ptxkit.explore.demangling import demangle
from ptxkit.explore.source_files import SourceFiles
from ptxkit.limits import MAX_BASELINE_MIB, InputError, read_at_most
from ptxkit.lints.merging import figures
from ptxkit.nodes import Instruction

_MARK, _FORMAT = "ptxkit_baseline", 1


class Accepted(NamedTuple):
    code: str
    function: str  # demangled, since an anonymous namespace is mangled with a hash of its file
    instruction: str
    count: int  # type: ignore[assignment]  # it hides `tuple.count`
    figure: int | float
    source: str


Baseline = Mapping[str, Sequence[Accepted]]
"""By the name of the module."""


def entry_for(finding: Diagnostic, sources: SourceFiles) -> Accepted:
    node, origin, copies = finding.node, finding.source_line, finding.details.get("count")
    return Accepted(
        finding.code,
        demangle(finding.function or ""),
        node.opcode + "".join(node.modifiers) if isinstance(node, Instruction) else "",
        copies if isinstance(copies, int) else 1,
        next(iter(figures(finding)), 0),
        (sources.text(origin) or f"line {origin.line}").strip() if origin else "",
    )


def not_in(
    baseline: Baseline, name: str, diagnostics: Sequence[Diagnostic], sources: SourceFiles
) -> list[Diagnostic]:
    """The errors, and the findings that are new or worse.

    A module that the baseline lacks may have moved, and is compared with those of its file's name.
    """
    entries = {
        at: entry_for(each, sources)
        for at, each in enumerate(diagnostics)
        if each.severity is not Severity.ERROR
    }
    name = _portable(name)
    others = (each for each in baseline if _file_name(each) == _file_name(name))
    candidates = [name] if name in baseline else others
    covered = max(
        (_covered(entries, baseline[each]) for each in candidates), key=len, default=set()
    )
    return [each for at, each in enumerate(diagnostics) if at not in covered]


def _covered(entries: Mapping[int, Accepted], accepted: Sequence[Accepted]) -> set[int]:
    left: dict[object, list[Accepted]] = {}
    for old in sorted(accepted, key=lambda each: (each.figure, each.count)):
        left.setdefault(old[:3], []).append(old)
    covered: set[int] = set()
    tests: list[Callable[[Accepted, Accepted], bool]] = [
        lambda new, old: new.source == old.source,
        lambda new, old: True,
    ]
    for fits in tests:
        for at, new in entries.items():
            for old in left.get(new[:3], []) if at not in covered else ():
                if _is_no_worse(new, old) and fits(new, old):
                    left[new[:3]].remove(old)
                    covered.add(at)
                    break
    return covered


def _is_no_worse(new: Accepted, old: Accepted) -> bool:
    """More copies of one source line are no news. Without lines, each may be another mistake."""
    return new.figure <= old.figure and (bool(new.source) or new.count <= old.count)


def _portable(name: str) -> str:
    return Path(os.path.normpath(name)).as_posix()


def _file_name(name: str) -> str:
    return name.rpartition("/")[2].rstrip("0123456789").removesuffix("#")


def baseline_text(modules: Iterable[tuple[str, Sequence[Accepted]]]) -> str:
    """Sorted, so that it changes little under version control."""
    listed = {_portable(name): [each._asdict() for each in sorted(own)] for name, own in modules}
    return json.dumps({_MARK: _FORMAT, "modules": dict(sorted(listed.items()))}, indent=2) + "\n"


def read_baseline(path: str) -> Baseline:
    """Raises `InputError` if it is none, and OSError if it cannot be read."""
    data = read_at_most(MAX_BASELINE_MIB, path)
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as fault:
        raise InputError(f"{path}: this is not a baseline, which is JSON: {fault}") from None
    if not (isinstance(document, dict) and _MARK in document):
        raise InputError(f"{path}: this is not a baseline: `--write-baseline` makes one")
    if document[_MARK] != _FORMAT:
        raise InputError(f"{path}: this ptxkit reads baselines of format {_FORMAT} alone")
    modules = document.get("modules")
    if not (isinstance(modules, dict) and all(type(each) is list for each in modules.values())):
        raise InputError(f"{path}: `modules` must have a list of findings for each module")
    types = get_type_hints(Accepted)

    def entry(fields: object, place: str) -> Accepted:
        for key, wanted in types.items():
            if not (isinstance(fields, dict) and isinstance(fields.get(key), wanted)):
                raise InputError(f"{path}: {place} lacks a valid `{key}`")
        assert isinstance(fields, dict)
        return Accepted._make(fields[key] for key in types)

    return {
        name: [entry(each, f"finding {at} of {name}") for at, each in enumerate(listed, 1)]
        for name, listed in modules.items()
    }
