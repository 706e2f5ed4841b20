"""What a driver is handed in one piece: a fatbin, a cubin or a PTX file. Only headers are read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.binary.entries import CodeKind
from ptxkit.binary.formats.cuobjdump import UNKNOWN_FATBIN
from ptxkit.binary.inputs import NoPtxError, entry_of, is_ptx, place_in
from ptxkit.binary.loader import find_inputs, name_of
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.limits import InputError
from ptxkit.source import decode

_HEADER = re.compile(
    rb'//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)|"[^"\n]*+"'
    rb"|\.version\s++(?P<version>\d{1,4}\.\d{1,4})"
    rb"|\.target\s++(?:\w++\s*+,\s*+)*?(?P<target>(?:sm|compute)_\w+)"
)
_FUNCTION = re.compile(rb"(?:\0\.text\.|\.entry\s+)([\w$]+)")
_CONTENTS = re.compile(rb"\.text\.|\.nv\.global|\.nv\.constant")
_LARGEST_EMPTY_CUBIN = 4096

Failure = InputError | OSError


class Build(NamedTuple):
    """One of the versions of its code that an image offers."""

    kind: CodeKind
    arch: Arch | None
    version: IsaVersion | None = None


class Image(NamedTuple):
    name: str
    builds: frozenset[Build]
    is_relocatable: bool
    is_linked: bool
    sample: Input

    def first_function(self) -> str | None:
        """A library does not name its objects, but a kernel's name leads to one."""
        try:
            found = _FUNCTION.search(self.sample.read())
        except (InputError, OSError):
            return None
        return decode(found[1]) if found else None


class FileImages(NamedTuple):
    """Those of one file, or of one member of a wheel."""

    name: str
    images: list[Image]
    notes: list[str]  # what else it holds, or why the answer may be incomplete


def images_at(path: str) -> Iterator[FileImages | Failure]:
    failures: list[Failure] = []
    is_empty = True

    def inputs() -> Iterator[Input]:
        for each in find_inputs([path], wanted="all"):
            if not isinstance(each, Input):
                if not isinstance(each, NoPtxError):
                    failures.append(each)
            elif not ((entry := entry_of(each)) and entry.is_debug_copy):
                yield each

    for name, found in groupby(inputs(), _file_of):
        is_empty = False
        try:
            yield _file_images(name, list(found))
        except (InputError, OSError) as failure:
            yield failure
    yield from failures
    if is_empty and not failures:
        message = f"{name_of(path)}: no CUDA device code was found where ptxkit looks for it"
        yield InputError(message)


def _file_of(found: Input) -> str:
    entry = entry_of(found)
    return place_in(name_of(found.path), entry.members[: entry.zip_depth] if entry else ())


def _file_images(name: str, inputs: list[Input]) -> FileImages:
    groups: dict[object, list[Input]] = {}
    notes = []
    for found in inputs:
        entry = entry_of(found)
        if entry is None or entry.fatbin is None:
            if entry and entry.kind is CodeKind.UNREAD:
                notes.append(f"not examined: {entry.label}, in {found.name}")
            else:
                groups[found] = [found]
            continue
        if entry.fatbin == UNKNOWN_FATBIN:
            notes.append("a listing does not say where each fatbin ends: name the binary itself")
        groups.setdefault((entry.members, entry.fatbin), []).append(found)
    numbered = list(enumerate(groups.values(), 1))
    with_code = [(number, group) for number, group in numbered if not _is_empty(group)] or numbered
    images = [_image(group, number if len(groups) > 1 else None) for number, group in with_code]
    return FileImages(name, images, list(dict.fromkeys(notes)))


def _is_empty(group: list[Input]) -> bool:
    """nvcc links an empty cubin into each program, for its default GPU. Nothing ever loads it."""
    if any(is_ptx(each) or each.size > _LARGEST_EMPTY_CUBIN for each in group):
        return False
    cubins = (each.read() for each in group)
    return all(b".symtab" in cubin and not _CONTENTS.search(cubin) for cubin in cubins)


def _image(group: list[Input], number: int | None) -> Image:
    entries = [entry for entry in map(entry_of, group) if entry]
    name = place_in(name_of(group[0].path), entries[0].members if entries else ())
    if number and entries[0].fatbin is not None:
        name += f", fatbin {number}"
    if label := next(filter(None, (each.label for each in entries)), None):
        name += f", from {label}"
    return Image(
        name,
        frozenset(map(_build, group)),
        any(each.is_relocatable for each in entries),
        any(each.is_linked for each in entries),
        min(group, key=lambda each: each.size),
    )


def _build(found: Input) -> Build:
    entry, arch = entry_of(found), Arch.parse(found.arch or "")
    if entry and not is_ptx(found):
        return Build(entry.kind, arch)
    if entry and entry.ptx_version and arch:
        return Build(CodeKind.PTX, arch, IsaVersion.parse(entry.ptx_version))
    version, targets = None, []
    text = found.read()
    last = text.rfind(b".target")  # there may be several, and the highest counts
    for directive in takewhile(lambda each: each.start() <= last, _HEADER.finditer(text)):
        if directive["version"]:
            version = version or IsaVersion.parse(decode(directive["version"]))
        elif directive["target"] and (target := Arch.parse(decode(directive["target"]))):
            targets.append(target)
    if not (version and targets):
        why = "it may be binary or UTF-16" if b"\0" in text.rstrip(b"\0") else "is it PTX?"
        raise InputError(f"{found.name}: no .version and .target were found: {why}")
    return Build(CodeKind.PTX, max(targets), version)
