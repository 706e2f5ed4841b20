"""The entries of a binary, as `ptxkit dump` lists them."""

from __future__ import annotations

from ptxkit.binary import Input
from ptxkit.binary.entries import CodeKind
from ptxkit.binary.inputs import entry_of, is_ptx, place_in
from ptxkit.binary.loader import name_of

_JSON_KINDS = {
    CodeKind.PTX: "ptx",
    CodeKind.MACHINE_CODE: "machine-code",
    CodeKind.LTO_IR: "lto-ir",
    CodeKind.OTHER: "other",
    CodeKind.UNREAD: "unread",
}


def entry_line(found: Input, size: int) -> str:
    entry, notes = entry_of(found), []
    if entry and entry.kind is CodeKind.UNREAD:
        return f"{'-':8} {'not read':>18}  {found.name}  ({entry.label})"
    if entry:
        notes = [entry.kind.value] * (not is_ptx(found)) + ["relocatable"] * entry.is_relocatable
    remark = f"  ({', '.join(notes)})" if notes else ""
    return f"{found.arch or '-':8} {size:>12,} bytes  {found.name}{remark}"


def entry_record(found: Input, size: int) -> dict[str, object]:
    entry = entry_of(found)
    return {
        "file": place_in(name_of(found.path), entry.members if entry else ()),
        "source": found.name if is_ptx(found) else None,
        "kind": _JSON_KINDS[entry.kind if entry else CodeKind.PTX],
        "arch": found.arch,
        "version": entry and entry.ptx_version,
        "size": size,
        "relocatable": bool(entry and entry.is_relocatable),
        "label": (entry and entry.label) or None,
    }
