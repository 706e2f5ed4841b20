"""An argument or a result, kept in registers where the call kept it in `.param` memory."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from ptxkit.analysis.layout import alignment_of, size_of
from ptxkit.edit.inlining.moves import Moves, Scalar
from ptxkit.isa.types import bits
from ptxkit.nodes import Variable

Extent = tuple[int, int]  # an offset and a size in bytes, which is a power of two
_WIDEST = 8  # bytes in one register


def extents_of(type: str, length: int, offset: int = 0) -> list[Extent]:
    size = bits(type) // 8
    return [(offset + at * size, size) for at in range(length)]


def whole_of(variable: Variable) -> list[Extent]:
    """All its bytes, in the largest steps that its alignment allows."""
    size, step = size_of(variable) or 0, min(alignment_of(variable), _WIDEST)
    while size % step:
        step //= 2
    return [(offset, step) for offset in range(0, size, step)]


class Parcel:
    """It has a register for each piece that is stored as one, so it must know all stores first.

    A load may take part of a piece, or span several. Bytes that nothing stores are zero.
    """

    def __init__(self, name: str, stores: Iterable[Extent] = ()) -> None:
        self.name = name
        self.stores = set(stores)

    def twin(self, name: str) -> Parcel:
        """Another, which will have the same pieces."""
        twin = Parcel(name)
        twin.stores = self.stores
        return twin

    @cached_property
    def pieces(self) -> dict[Extent, Scalar]:
        """Each is aligned to its size, so that two never overlap in part."""
        pending, found = [part for each in self.stores for part in _aligned(*each)], set()
        cuts = {edge for offset, size in pending for edge in (offset, offset + size)}
        while pending:
            offset, size = pending.pop()
            if size > _WIDEST or not cuts.isdisjoint(range(offset + 1, offset + size)):
                pending += _halves(offset, size)
            else:
                found.add((offset, size))
        return {
            (offset, size): Scalar(
                f"{self.name}_{offset}" if len(found) > 1 else self.name, f"b{8 * size}"
            )
            for offset, size in sorted(found)
        }

    @property
    def declarations(self) -> list[str]:
        return [f".reg .{each.type} {each};" for each in self.pieces.values()]

    def store(self, moves: Moves, offset: int, type: str, sources: Sequence[Scalar | None]) -> None:
        for extent, source in zip(extents_of(type, len(sources), offset), sources, strict=True):
            if source:
                self._write(moves, extent, source, type)

    def load(self, moves: Moves, offset: int, type: str, targets: Sequence[Scalar | None]) -> None:
        for extent, target in zip(extents_of(type, len(targets), offset), targets, strict=True):
            if target:
                moves.widen(target, self._read(moves, extent), type)

    def copy_from(self, moves: Moves, twin: Parcel) -> None:
        for own, other in zip(self.pieces.values(), twin.pieces.values(), strict=True):
            moves.widen(own, other, f"b{bits(own.type)}")

    def write_to(self, moves: Moves, space: str, variable: str) -> None:
        for (offset, _), piece in self.pieces.items():
            moves.emit(f"st.{space}.{piece.type} [{variable}+{offset}], {piece}")

    def read_from(self, moves: Moves, space: str, variable: str) -> None:
        for (offset, _), piece in self.pieces.items():
            moves.emit(f"ld.{space}.{piece.type} {piece}, [{variable}+{offset}]")

    def _write(self, moves: Moves, extent: Extent, source: Scalar, type: str) -> None:
        if extent in self.pieces:
            moves.narrow(self.pieces[extent], source, type)
            return
        parts = moves.halves(moves.exactly(source, type))
        for half, part in zip(_halves(*extent), parts, strict=True):
            self._write(moves, half, part, f"b{bits(type) // 2}")

    def _read(self, moves: Moves, extent: Extent) -> Scalar:
        """A register whose low bits are those bytes."""
        offset, size = extent
        for around in (each for each in (1, 2, 4, _WIDEST) if offset % each + size <= each):
            if piece := self.pieces.get((offset - offset % around, around)):
                if not offset % around:
                    return piece
                shifted = moves.register(8 * around)
                moves.emit(f"shr.{piece.type} {shifted}, {piece}, {8 * (offset % around)}")
                return shifted
        whole = moves.register(8 * size)
        if size <= _WIDEST and self._stored.isdisjoint(range(offset, offset + size)):
            moves.narrow(whole, Scalar("0"), f"b{8 * size}")
        else:
            halves = _halves(offset, size)
            low, high = (moves.exactly(self._read(moves, each), f"b{4 * size}") for each in halves)
            moves.emit(f"mov.b{8 * size} {whole}, {{{low}, {high}}}")
        return whole

    @cached_property
    def _stored(self) -> set[int]:
        return {at for offset, size in self.pieces for at in range(offset, offset + size)}


def _aligned(offset: int, size: int) -> list[Extent]:
    """nvcc stores the members of a packed structure at any offset, and ptxas takes that."""
    if offset % size:
        return [part for half in _halves(offset, size) for part in _aligned(*half)]
    return [(offset, size)]


def _halves(offset: int, size: int) -> list[Extent]:
    return [(offset, size // 2), (offset + size // 2, size // 2)]
