"""Small fatbins, Windows files and zip files, built with no tool."""

import io
import struct
import zipfile

from tests.samples import kernel


def entry(kind, arch, payload, version=(1, 8), label=""):
    """`arch` is as in 80 or "90a"."""
    number, suffix = int(str(arch).rstrip("af")), str(arch).lstrip("0123456789")
    flags = 0x11 | {"": 0, "a": 0x100000, "f": 0x200000}[suffix]
    name = label.encode().ljust(len(label) // 8 * 8 + 8, b"\0")
    payload += bytes(8 - len(payload) % 8)
    sizes = (64 + len(name), len(payload), 0, 0)
    fields = (*sizes, version[1], version[0], number, 64, len(label), flags, 0)
    return struct.pack("<HHIQIIHHIIIQ8xQ", kind, 0x101, *fields) + name + payload


def ptx(arch, text=None, version=(8, 0), kind=1):
    return entry(kind, arch, (text or kernel("ret;")).encode(), version)


def machine_code(arch, label="", function="k"):
    payload = b"\x7fELF\0.symtab\0" + (f".text.{function}\0".encode() if function else b"")
    return entry(2, arch, payload, label=label)


def fatbin(*entries):
    body = b"".join(entries)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def windows(sections, form="dll"):
    """A "dll", an "obj" or a "bigobj" with these sections."""
    count, names, table, body = len(sections), b"\0\0\0\0", b"", b""
    start = {"dll": 64 + 4 + 20 + 240, "obj": 20, "bigobj": 56}[form] + 40 * count
    for name, data in sections.items():
        short = name.encode()[:8]
        if len(name) > 8 and form != "dll":
            short, names = b"/%d" % len(names), names + name.encode() + b"\0"
        in_memory, padding = (len(data), b"\xcc" * 24) if form == "dll" else (0, b"")
        table += struct.pack(
            "<8sI4xII16x", short, in_memory, len(data + padding), start + len(body)
        )
        body += data + padding
    symbols = start + len(body)
    if form == "bigobj":
        start = b"\0\0\xff\xff\2\0\x64\x86\0\0\0\0" + bytes.fromhex(
            "c7a1bad1eebaa94baf20faf66aa4dcb8"
        )
        return start + struct.pack("<16xIII", count, symbols, 0) + table + body + names
    if form == "obj":
        return struct.pack("<HH4xIIH2x", 0x8664, count, symbols, 0, 0) + table + body + names
    header = struct.pack("<2s58xI4sHH12xH2x240x", b"MZ", 64, b"PE", 0x8664, count, 240)
    return header + table + body


def archive(members):
    parts = (
        b"%-48s%-10d`\n%s" % (f"{n}/".encode(), len(d), d + b"\n" * (len(d) % 2))
        for n, d in members.items()
    )
    return b"!<arch>\n" + b"".join(parts)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()
