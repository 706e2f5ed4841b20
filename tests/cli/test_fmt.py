import os
import shutil
import subprocess

import pytest

from tests import containers
from tests.samples import kernel

MESSY, TIDY = ".global   .u32 a ; // c", ".global .u32 a; // c\n"


def test_stdout_check_and_diff(ptxkit):
    assert ptxkit("fmt", "-", stdin=MESSY) == (0, TIDY, "")
    assert ptxkit("fmt", "--check", "-", stdin=MESSY)[:2] == (1, "would reformat <stdin>\n")
    assert ptxkit("fmt", "--check", "-", stdin=TIDY) == (0, "", "")
    status, patch, _ = ptxkit("fmt", "--diff", "-", stdin=MESSY + "\n")
    assert (status, patch.splitlines()[-2:]) == (1, [f"-{MESSY}", f"+{TIDY.strip()}"])


def test_write_keeps_the_mode_and_follows_a_symlink(ptxkit, tmp_path):
    (real := tmp_path / "real.ptx").write_text(MESSY)
    real.chmod(0o640)
    (link := tmp_path / "link.ptx").symlink_to(real)
    assert ptxkit("fmt", "--write", link).status == 0
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == (TIDY, 0o640, True)


def test_a_file_with_errors_is_untouched(ptxkit, tmp_path):
    (path := tmp_path / "k.ptx").write_text(kernel("  foo ;"))
    assert ptxkit("fmt", "--write", path).status == 1
    assert path.read_text() == kernel("  foo ;")
    assert ptxkit("fmt", "--write", "-", stdin=MESSY).status == 2


def test_a_failed_write_leaves_the_file_and_nothing_else(ptxkit, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "k.ptx").write_text(MESSY)
    monkeypatch.setattr(os, "fsync", fail)
    assert ptxkit("fmt", "--write", path) == (
        2,
        "",
        f"ptxkit: error: {path}: No space left on device\n",
    )
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], MESSY)


def test_rename_and_strip_debug(ptxkit):
    def tidied(register):
        text = kernel(f".reg .b32 %r<9>; .loc 1 {register} 1\nmov.b32 %r{register}, 0;")
        return ptxkit("fmt", "--rename", "--strip-debug", "-", stdin=text).out

    assert tidied(3) == tidied(7)
    assert "mov.b32" in tidied(3)


@pytest.mark.parametrize("mode", ["--check", "--diff", "--write"])
def test_only_the_text_files_of_a_directory_count(ptxkit, tmp_path, mode):
    (tmp_path / "k.ptx").write_text(TIDY)
    (tmp_path / "k.fatbin").write_bytes(containers.fatbin(containers.ptx(80, MESSY)))
    (tmp_path / "listing.ptx").write_text(f"Fatbin ptx code:\n====\n\n{MESSY}")
    assert ptxkit("fmt", mode, tmp_path) == (0, "", "")


@pytest.mark.skipif(os.name != "posix", reason="needs any character in a name")
@pytest.mark.parametrize("name", ["my kernels/a b.ptx", 'a"\t\n\\.ptx', "café .ptx "])
@pytest.mark.parametrize("applier", ["patch -p0 --batch", "git apply -p0"])
def test_the_patch_applies_whatever_the_path(ptxkit, tmp_path, monkeypatch, name, applier):
    if not shutil.which(applier.split()[0]):
        pytest.skip("not installed")
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_text(MESSY)
    subprocess.run(applier.split(), input=ptxkit("fmt", "--diff", name).out.encode(), check=True)
    assert path.read_text() == TIDY
