"""Names the entries of a container as `Input`s, and says why a container has no PTX."""

from collections.abc import Iterator

from ptxkit.binary import magic
from ptxkit.binary.containers import entries_in
from ptxkit.binary.entries import CodeEntry, CodeKind, Damage, FileBytes
from ptxkit.binary.inputs import Input, NoPtxError, place_in
from ptxkit.limits import InputError, check_module_size

_MAKES_PTX = "nvcc embeds PTX for -gencode arch=compute_XX,code=compute_XX"


def embedded_inputs(
    data: FileBytes, name: str, path: str, *, location: str | None, named: bool, all_code: bool
) -> Iterator[Input | InputError]:
    """`location` is where the data can be read again, if anywhere.

    In a `named` file it is an error to find no PTX. With `all_code`, the other entries come too.
    """
    if data[: len(magic.THIN_ARCHIVE)] == magic.THIN_ARCHIVE:
        if named:
            yield InputError(f"{name}: a thin archive holds no code; name its object files")
        return
    if magic.has_byte_order_mark(data[:4]):
        data, location = magic.as_utf8(data[:]), None
    stored: dict[tuple[int, int], bytes] = {}  # the modules of one outer layer share its bytes
    count, is_damaged, others = 0, False, []
    for entry in entries_in(data, strays=all_code):
        place = place_in(name, entry.members)
        if isinstance(entry, Damage):
            is_damaged = True
            yield InputError(f"{place}: {entry}")
            continue
        if entry.is_debug_copy and (entry.members or not named):
            continue  # a Triton cache has the same PTX beside the cubin
        layers = entry.extent.layers()
        if entry.kind is CodeKind.PTX:
            count += 1
            place += f"#{count}"
        else:
            others.append(entry)
            if not all_code:
                continue
        try:
            if entry.kind is CodeKind.PTX:
                check_module_size(max(max(e.size, e.end - e.start) for e in layers), place)
        except InputError as error:
            yield error
            continue
        outer = layers[0].start, layers[0].end
        if location is None and outer not in stored:
            stored[outer] = data[slice(*outer)]
        yield Input(place, path, entry.extent.size, location or stored[outer], entry)
    if named and not count and not is_damaged:
        found = (e for e in entries_in(data, strays=True) if isinstance(e, CodeEntry))
        others = others if all_code else [each for each in found if not each.is_debug_copy]
        yield NoPtxError(f"{name}: {_why_no_ptx(others)}")


def _why_no_ptx(entries: list[CodeEntry]) -> str:
    unread = next((each.label for each in entries if each.kind is CodeKind.UNREAD), None)
    entries = [each for each in entries if each.kind is not CodeKind.UNREAD]
    if unread:
        return f"no PTX that ptxkit can read: it holds {unread}"
    if not entries:
        return "no CUDA device code was found where nvcc puts it; ptxkit reads no other place"
    first = entries[0]
    if first.kind is CodeKind.MACHINE_CODE and first.fatbin is None and not first.members:
        return (
            "a cubin, which holds machine code only and no PTX "
            "(nvcc -ptx makes PTX, and -lineinfo keeps it in a cubin)"
        )
    kinds = " and ".join(dict.fromkeys(entry.kind for entry in entries))
    archs = ", ".join(dict.fromkeys(entry.arch for entry in entries if entry.arch))
    return f"holds {kinds} only{archs and f' ({archs})'} and no PTX ({_MAKES_PTX})"
