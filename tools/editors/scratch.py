"""What the trials of each editor share: a project to open, and the settings in the guide."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


def settings_under(heading: str) -> str:
    """The first block of code in that section of docs/editors.md."""
    guide = (ROOT / "docs" / "editors.md").read_text()
    return re.search(rf"(?ms)^## {heading}\n.*?^```\w+\n(.*?)^```$", guide)[1]


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A home folder with a copy of `project/`, whose files each have one misspelled modifier."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "project", Path(folder, "project"))
        Path(folder, "project", "ptxkit.toml").touch()
        yield Path(folder)


def environment(home: Path) -> dict[str, str]:
    """One in which an editor finds none of your own settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(home)}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
