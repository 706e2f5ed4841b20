"""The search for names in a folder's files."""

import os

from ptxkit.ide import workspace
from ptxkit.ide.positions import ColumnUnit
from ptxkit.ide.workspace import WorkspaceIndex, matching
from tests.samples import HEADER


def write(path, *names):
    path.parent.mkdir(exist_ok=True)
    kernels = "".join(f"/* é */ .entry {name}() {{ ret; }}\r\n" for name in names)
    path.write_bytes(f"\ufeff{HEADER}.extern .func elsewhere();\n{kernels}".encode())


def search(index, folder, query):
    found = index.on_disk([str(folder)])
    return [each for _, each in matching(query, ((p, e) for p, own in found.items() for e in own))]


def test_the_closest_names_come_first_and_a_changed_file_is_read_again(tmp_path):
    write(tmp_path / "a.ptx", "sum_of_cubes", "block_scan", "scan_rows", "other")
    write(tmp_path / "sub" / "b.PTX", "scan")
    write(tmp_path / ".venv" / "c.ptx", "scan")
    (tmp_path / "folder.ptx").mkdir()
    (tmp_path / "binary.ptx").write_bytes(b"\xff\0\1")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.ptx")
    index = WorkspaceIndex(ColumnUnit.UTF8)
    found = search(index, tmp_path, "Scan")
    assert [each.name for each in found] == ["scan", "scan_rows", "block_scan"]
    assert (found[0].start, found[0].end) == ((4, 16), (4, 20))
    assert [each.name for each in search(index, tmp_path, "soc")] == ["sum_of_cubes"]
    write(tmp_path / "a.ptx", "new")
    assert [each.name for each in search(index, tmp_path, "")] == ["new", "scan"]
    assert index.shortfall is None


def test_a_limit_that_is_reached_is_named(tmp_path, monkeypatch):
    write(tmp_path / "a.ptx", "first")
    (tmp_path / "b.ptx").write_bytes(b" " * (1 << 20))
    index = WorkspaceIndex(ColumnUnit.UTF16)
    for limit, named in (
        ("MAX_WORKSPACE_MIB", "1 MiB of PTX"),
        ("MAX_WORKSPACE_ENTRIES", "1 files"),
    ):
        monkeypatch.setattr(workspace, limit, 1)
        assert [each.name for each in search(index, tmp_path, "")] == ["first"]
        assert index.shortfall.startswith(named)
