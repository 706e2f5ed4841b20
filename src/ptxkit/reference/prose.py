"""Reads the files in `text/`. docs/contributing.md describes their keys."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ptxkit.isa.table import split_modifiers
from ptxkit.isa.targets import IsaVersion
from ptxkit.reference.entry import Topic

MANUAL = "https://docs.nvidia.com/cuda/parallel-thread-execution/"
MANUAL_VERSION = IsaVersion(9, 4)  # the newest that the text was written from

_FOLDER = Path(__file__).with_name("text")
_FILES = {
    Topic.INSTRUCTION: "instructions/*.toml",
    Topic.REGISTER: "registers.toml",
    Topic.DIRECTIVE: "directives.toml",
    Topic.SPACE: "spaces.toml",
    Topic.TYPE: "types.toml",
    Topic.TARGET: "targets.toml",
    Topic.MODIFIER: "modifiers.toml",
}


@dataclass
class Prose:
    """All that is written about one name. For modifiers, the name is that of their field."""

    summary: str = ""
    text: str = ""
    syntax: str = ""
    example: str = ""
    manual: str = ""  # an anchor
    undocumented: bool = False
    undocumented_values: list[str] = field(default_factory=list)
    manual_with: dict[str, str] = field(default_factory=dict)
    operands: dict[str, str] = field(default_factory=dict)
    modifiers: dict[str, str] = field(default_factory=dict)

    def link(self, modifiers: Iterable[str] = ()) -> str | None:
        """To the first section whose modifiers are all among these, or else to the main one."""
        written = set(modifiers)
        fitting = (key for key in self.manual_with if written.issuperset(split_modifiers(key)))
        anchor = self.manual_with.get(next(fitting, ""), self.manual)
        return f"{MANUAL}#{anchor}" if anchor else None

    @property
    def notes(self) -> tuple[str, ...]:
        return (undocumented("it"),) if self.undocumented else ()


def undocumented(subject: str) -> str:
    return (
        f"Undocumented: ptxas takes {subject}, but it is not in the manual of PTX {MANUAL_VERSION}."
    )


@cache
def prose_of(kind: Topic) -> Mapping[str, Prose]:
    """A heading may have several names, and a name several headings: later ones add to it."""
    found: dict[str, Prose] = {}
    for path in sorted(_FOLDER.glob(_FILES[kind])):
        for heading, keys in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for name in heading.split():
                _add(found.setdefault(name, Prose()), name, keys)
    return found


def _add(prose: Prose, name: str, keys: Mapping[str, object]) -> None:
    in_anchor = re.sub(r"[._]", "-", name.lstrip("%.@")).lower()
    for key, value in keys.items():
        known = getattr(prose, key)  # an unknown key raises
        own_name = in_anchor if key.startswith("manual") else name
        if isinstance(value, dict):
            for subjects, text in value.items():
                known.update(dict.fromkeys(subjects.split(), _filled(text, own_name)))
        elif key in ("example", "syntax"):
            setattr(prose, key, str(value).replace("<name>", name).strip("\n"))
        else:
            setattr(prose, key, _filled(value, own_name) if isinstance(value, str) else value)


def _filled(text: str, name: str) -> str:
    return " ".join(text.replace("<name>", name).split())
