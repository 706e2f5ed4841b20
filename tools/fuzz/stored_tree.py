"""Fuzzes `from_json`: `python -m tools.fuzz.stored_tree -max_total_time=600`. Needs atheris."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import atheris

with atheris.instrument_imports(include=["ptxkit"]):
    import ptxkit.rules
    import ptxkit.serialization  # noqa: F401
    from tools.fuzz.invariants import check_json, members

STORED = (Path(__file__).parents[2] / "tests" / "serialization" / "format_1.json").read_text()


def fuzz(data: bytes) -> None:
    """Raw bytes are seldom JSON, so they also choose a few changes to a stored tree."""
    check_json(data.decode("utf-8", "surrogateescape"))
    choices = atheris.FuzzedDataProvider(data)
    document = json.loads(STORED)
    places = list(members(document))
    for _ in range(choices.ConsumeIntInRange(1, 3)):
        parent, key = choices.PickValueInList(places)
        parent[key] = choices.PickValueInList(list(replacements(choices, places)))
    check_json(json.dumps(document))


def replacements(choices: Any, places: list[tuple[Any, Any]]) -> Iterator[object]:
    parent, key = choices.PickValueInList(places)
    yield json.loads(json.dumps(parent[key]))
    yield from (None, [], {}, True, 0.5, choices.ConsumeInt(9), choices.ConsumeUnicode(6))


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
