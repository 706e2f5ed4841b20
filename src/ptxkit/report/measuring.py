"""When a report runs ptxas, which takes several times as long as all else that it does."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ptxkit.isa.gpus import Shape
from ptxkit.nodes import Function, Module
from ptxkit.resources import PtxasError, Resources, measure

MOST_UNASKED = 500_000  # bytes of PTX in the whole run
_PATIENCE, _PATIENCE_UNASKED = 900, 20  # seconds a module


class Measuring(NamedTuple):
    gpu: str | None
    dynamic_shared: int | None
    is_asked_for: bool


def real_resources(
    measuring: Measuring,
    module: Module,
    functions: Sequence[Function],
    shapes: Mapping[str, Shape],
) -> dict[str, Resources] | str:
    """By name, or why there are none."""
    try:
        return measure(
            module,
            gpu=measuring.gpu,
            block=shapes,
            dynamic_shared=measuring.dynamic_shared or 0,
            functions=functions,
            timeout=_PATIENCE if measuring.is_asked_for else _PATIENCE_UNASKED,
        )
    except PtxasError as fault:
        return str(fault)
