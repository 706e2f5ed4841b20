"""The members of a wheel or zip file that may hold device code, unpacked one at a time."""

from collections.abc import Iterator
from struct import Struct
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ptxkit.binary import magic
from ptxkit.binary.entries import Damage, Extent, FileBytes, as_file
from ptxkit.binary.unpacking import from_deflate
from ptxkit.limits import InputError, check_module_size

_LOCAL_HEADER = Struct("<26xHH")  # the lengths of the name and of the extra field
_ENCRYPTED = 1


def zip_members(data: FileBytes) -> Iterator[tuple[str, Extent, bytes] | Damage]:
    """The name, place and bytes of each `.ptx` file and each binary."""
    try:
        archive = ZipFile(as_file(data, 0, len(data)))
    except Exception:  # on damaged data zipfile raises much besides its own BadZipFile
        raise Damage("damaged zip file: its list of members is missing or corrupt") from None
    for member in archive.infolist():
        try:
            if (content := _content(archive, member)) is not None:
                yield member.filename, _extent(data, member), content
        except Damage as damage:
            damage.members = (member.filename,)
            yield damage


def _content(archive: ZipFile, member: ZipInfo) -> bytes | None:
    name = member.filename
    if name.startswith("__MACOSX/"):  # the Finder's notes on each file, under the file's own name
        return None
    if member.flag_bits & _ENCRYPTED:
        raise Damage("it is encrypted: unpack the zip file first")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Damage("it is compressed by another method than deflate: unpack the zip file first")
    try:
        with archive.open(member) as file:
            head = file.read(magic.HEAD_SIZE)
        if not (magic.has_ptx_suffix(name) or magic.is_binary(head, name)):
            return None
        check_module_size(member.file_size, "unpacked")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except InputError as error:
        raise Damage(str(error)) from None
    except MemoryError:
        raise
    except Exception:
        raise Damage("damaged zip file: this member does not unpack") from None


def _extent(data: FileBytes, member: ZipInfo) -> Extent:
    """So that a worker process can unpack the member again without the list of all members."""
    lengths = _LOCAL_HEADER.unpack_from(data, member.header_offset)
    start = member.header_offset + _LOCAL_HEADER.size + sum(lengths)
    unpack = from_deflate if member.compress_type == ZIP_DEFLATED else None
    return Extent(start, start + member.compress_size, member.file_size, unpack)
