"""What each diagnostic code means. The entries are in the TOML files here, one a topic."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from textwrap import fill
from typing import NamedTuple

from ptxkit.diagnostics import printable


class Rule(NamedTuple):
    """`within` says where the examples stand: in a `kernel`, in a `module`, or as a whole `file`.

    In the first two, leading `.version` and `.target` lines give the module's header.
    """

    code: str
    topic: str
    explanation: str
    wrong: str
    right: str
    within: str = "kernel"

    def __str__(self) -> str:
        parts = [self.code, fill(" ".join(self.explanation.split()), 80)]
        for title, text in (("Wrong", self.wrong), ("Right", self.right)):
            parts.append("\n    ".join([f"{title}:", *map(printable, text.splitlines())]))
        return "\n\n".join(parts)


@cache
def all_rules() -> Mapping[str, Rule]:
    """By code, in alphabetical order."""
    rules = (
        Rule(code, file.name.removesuffix(".toml"), **entry)
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
        for code, entry in tomllib.loads(file.read_text("utf-8")).items()
    )
    return {rule.code: rule for rule in sorted(rules)}


def find_rule(code: str) -> Rule | None:
    return all_rules().get(code)
