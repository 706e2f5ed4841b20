"""What must hold of any input. The fuzzers and the property tests both use these."""

import io
import pickle
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import ptxkit
from ptxkit import cli
from ptxkit.source import Source
from ptxkit.syntax.statements import ModuleReader


def tokens(text: str) -> list[str]:
    """Comments too, but for the white space in them, which belongs to the layout."""
    return ["".join(token.text.split()) for token in ptxkit.tokenize(text)]


def places(module: ptxkit.Module) -> list[object]:
    return [
        (type(node), node.span, repr(node), getattr(node, "comments", ()))
        for node in ptxkit.walk(module)
    ]


def check_text(text: str) -> None:
    module = ptxkit.parse(text, tolerant=True)
    formatted = ptxkit.format(module)  # first, while no operand has been asked for
    assert str(module) == text
    assert ptxkit.format(module) == ptxkit.format(module.replace())

    general = ModuleReader(Source(text, "<text>"), fast=False).module()
    assert places(general) == places(module)  # before operands are shared, and after
    assert general.same_as(module)
    assert places(general) == places(module)
    assert general.diagnostics == module.diagnostics
    assert ptxkit.format(general) == formatted

    stored = ptxkit.to_json(module)
    loaded = ptxkit.from_json(stored)
    assert loaded.same_as(module)
    assert ptxkit.to_json(loaded) == stored
    assert str(pickle.loads(pickle.dumps(module))) == text

    for diagnostic in ptxkit.check(module):
        assert diagnostic.render().replace("\n", "").isprintable()
    if not module.diagnostics:
        assert tokens(formatted) == tokens(text)
        assert ptxkit.format(ptxkit.parse(formatted)) == formatted
        assert str(loaded) == formatted


def members(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each place in a JSON document that a test may overwrite, as a container and a key."""
    for key in value if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list) and key != "span":
            yield from members(value[key])
        yield value, key


def check_json(text: str) -> None:
    try:
        module = ptxkit.from_json(text)
    except ptxkit.InputError:
        return
    assert ptxkit.from_json(ptxkit.to_json(module)).same_as(module)
    assert str(module) == ptxkit.format(module)
    ptxkit.check(module)


def check_command(*words: str) -> None:
    """It ends with one of its statuses, and writes nothing that a terminal would obey."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with redirect_stdout(output), redirect_stderr(output):
        status = cli.main(words)
    output.seek(0)
    said = output.read()
    assert status in (0, 1, 2), said
    assert "\x1b" not in said and "\0" not in said, said
    assert "ptxkit failed" not in said, said  # `lint` goes on after an exception, and says so
