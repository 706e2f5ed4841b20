"""The shape of block that each kernel is launched with, from outside its PTX."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ptxkit.binary import Input
from ptxkit.explore.selection import is_called
from ptxkit.explore.triton import triton_launch
from ptxkit.isa.gpus import Shape
from ptxkit.nodes import Function, Module
from ptxkit.review.settings import ANY_KERNEL


class Launches(NamedTuple):
    shapes: dict[str, Shape]  # by mangled name
    matched: set[str]  # those of the given names that some kernel has
    notices: list[str]


def launches(
    found: Input, module: Module, given: Mapping[str, Shape], configured: Mapping[str, Shape]
) -> Launches:
    """A shape comes from the first of these that has one.

    1. `given` on the command line, by name and then for all.
    2. `configured` in the settings, by name.
    3. The kernel's `.reqntid`, which the analysis reads for itself.
    4. Triton's JSON beside the file.
    5. `configured` for all.
    """
    result = Launches({}, set(), [])
    for kernel in (each for each in module.kernels if each.body):
        own = _naming(kernel, given)
        result.matched.update(own)
        shape = given.get(own[0] if own else ANY_KERNEL)
        shape = shape or next((configured[each] for each in _naming(kernel, configured)), None)
        if not shape and all(each.name != "reqntid" for each in kernel.directives):
            shape = _from_triton(found, kernel, result.notices) or configured.get(ANY_KERNEL)
        if shape:
            result.shapes[kernel.name] = shape
    return result


def _naming(kernel: Function, shapes: Mapping[str, Shape]) -> list[str]:
    """The names that fit a kernel: plain ones before globs, and later ones before earlier."""
    names = [n for n in reversed([*shapes]) if n != ANY_KERNEL and is_called(kernel.name, n)]
    return sorted(names, key=lambda name: "*" in name or "?" in name)


def _from_triton(found: Input, kernel: Function, notices: list[str]) -> Shape | None:
    try:
        launch = triton_launch(found)
    except ValueError as fault:
        notices.append(str(fault))
        return None
    return (launch.threads, 1, 1) if launch and launch.describes(kernel.name) else None
