import os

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
