"""Runs the examples of the README and of docs/, in a scratch copy of what they read."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.samples import ROOT
from tools import cuda

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    pages = [page for page in pages if page.stem != "resources" or cuda.program("ptxas")]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    for folder in ("samples", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pages_with("python")
def test_python_examples_run(page):
    names = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), names)


def test_python_examples_pass_mypy_as_a_users_code(tmp_path):
    """Each page is one program, whose lines have the numbers that they have on the page."""
    for page in PAGES:
        parts = re.split(r"(?ms)(?<=^```python\n)(.*?)(?=^```$)", page.read_text())
        parts[::2] = ["\n" * prose.count("\n") for prose in parts[::2]]
        (tmp_path / "examples" / f"page_{page.stem.replace('-', '_')}.py").write_text(
            "".join(parts)
        )
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--follow-imports=silent",
        "-p",
        "examples",
    ]
    settings = {"MYPYPATH": str(ROOT / "src"), "MYPY_CACHE_DIR": str(ROOT / ".mypy_cache" / "docs")}
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are written for bash")
@pages_with("console")
def test_commands_print_what_the_page_shows(page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            done = subprocess.run(
                ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
            )
            printed = "".join(f"{line.rstrip()}\n" for line in done.stdout.rstrip().splitlines())
            lines = shown.rstrip().splitlines()
            pattern = "".join(r"(?:.*\n)*?" if s == "..." else re.escape(s) + "\n" for s in lines)
            assert re.fullmatch(pattern, printed), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "x", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
