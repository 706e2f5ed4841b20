"""The loop of `info`, `stats` and `find`: each module, and the functions of `--function`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Generic, TypeVar

from ptxkit.binary import Input
from ptxkit.binary.inputs import SourceInput
from ptxkit.cli.arguments import FILE_HELP, TEXT_OR_JSON, add_format, add_inputs, add_single
from ptxkit.cli.batch import Batch, Outcome
from ptxkit.cli.choosing import choose_a_function
from ptxkit.cli.pipes import give_up_if_unread
from ptxkit.cli.tolerance import read_tolerantly
from ptxkit.diagnostics import quoted
from ptxkit.explore import SelectionError, select_functions
from ptxkit.nodes import Function, Module

T = TypeVar("T")
Look = Callable[[Input, Module, list[Function] | None], T]
LookInSource = Callable[[SourceInput], T]


def add_survey(
    parser: ArgumentParser, formats: Sequence[str] = TEXT_OR_JSON, *, help: str = FILE_HELP
) -> None:
    add_inputs(parser, help=help)
    add_single(parser, "--function", "NAME", "only these: a name or a pattern")
    add_format(parser, formats)


class Survey(Generic[T]):
    """Iterates over pairs of a module's name and `look(found, module, functions)`.

    A module where `--function` matches nothing is passed over. If all are, that is an error.
    """

    def __init__(
        self, arguments: Namespace, look: Look[T], look_in_source: LookInSource[T] | None = None
    ) -> None:
        self._pattern: str | None = arguments.function
        self._batch = Batch(arguments, partial(_visit, look, look_in_source, self._pattern))

    @property
    def status(self) -> int:
        return self._batch.status

    def __iter__(self) -> Iterator[tuple[str, T]]:
        candidates: dict[str, None] = {}
        matched = missed = False
        for seen in self._batch:
            give_up_if_unread()
            if isinstance(seen, list):
                candidates |= dict.fromkeys(seen)
                missed = True
            else:
                matched = True
                yield seen
        if missed and not matched:
            message = f"no function matches {quoted(self._pattern)}"
            raise choose_a_function(SelectionError(message, candidates))


def _visit(
    look: Look[T], look_in_source: LookInSource[T] | None, pattern: str | None, found: Input
) -> Outcome[tuple[str, T] | list[str]]:
    if look_in_source and isinstance(found, SourceInput):
        return Outcome((found.name, look_in_source(found)))
    module, messages, status = read_tolerantly(found)
    functions = None if pattern is None else select_functions(module, pattern)
    if functions == []:
        return Outcome([each.name for each in module.functions], messages, status)
    return Outcome((found.name, look(found, module, functions)), messages, status)
