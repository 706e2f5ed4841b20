"""Follows the recipes of docs/contributing.md, in a scratch copy of the package."""

import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.rules.examples import whole
from tests.samples import ROOT

RECIPES = (ROOT / "docs" / "contributing.md").read_text()
FILES = dict(re.findall(r"(?ms)^   ```\w+\n   # (\S+)\n(.*?)^   ```$", RECIPES))


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python where each block of the page is added to the file that its first line names."""
    root = tmp_path_factory.mktemp("recipes")
    for folder in ("src", "tests", "tools"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "pyproject.toml", root)
    for path, text in FILES.items():
        with (root / path).open("a") as file:
            file.write("\n" + dedent(text))
    options = {"cwd": root, "env": os.environ | {"PYTHONPATH": "src"}, "text": True}
    return lambda *arguments, input="": subprocess.run(
        [sys.executable, "-m", *arguments], input=input, capture_output=True, **options
    )


def test_the_rule_and_the_lint_pass_their_tests(python):
    files = [path for path in FILES if path.startswith("tests/")]
    files += ["tests/rules/test_rule.py", "tests/lints/test_explanations.py"]
    chosen = "self_move or (wrong_example and (self-move or repeated-root))"
    done = python("pytest", "-q", *files, "-k", chosen)
    assert done.returncode == 0 and "3 passed" in done.stdout, done.stdout


def test_the_rule_reaches_the_command_line(python):
    done = python("ptxkit", "check", "-", input=whole("mov.b32 %r1, %r1;"))
    assert "warning[self-move]: `%r1` is moved to itself" in done.stderr


def test_the_instruction_is_read_from_its_entry(python):
    shown = python("ptxkit", "explain", "rotl").stdout
    assert "rotl.type d, a, b;" in shown and "the value to rotate" in shown
    assert "PTX 9.5 or later; sm_90 or later" in shown


def test_the_instruction_has_all_its_text(python):
    done = python("pytest", "-q", "tests/reference/test_prose.py")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", ["architecture.md", "contributing.md"])
def test_the_files_that_a_page_names_exist(page):
    named = re.findall(r"`([\w/]+(?:/|\.py|\.isa))`", (ROOT / "docs" / page).read_text())
    present = [
        path.as_posix() + "/" * path.is_dir()
        for top in ("src", "tests", "tools", "benchmarks")
        for path in [ROOT / top, *(ROOT / top).rglob("*")]
    ]
    assert [name for name in named if not any(p.endswith(f"/{name}") for p in present)] == []
