"""Guesses whether a module spills, since to know takes ptxas longer than all the lints together."""

from __future__ import annotations

from itertools import islice

from ptxkit.analysis import Analyses, ModuleAnalyses, Symbol, size_of
from ptxkit.isa.targets import Arch
from ptxkit.nodes import Module, Variable
from ptxkit.rules.codegen.register_budget import registers_allowed

_LARGEST_MODULE = 10_000  # instructions
_HEADROOM = 8  # registers that ptxas may need for itself, and for its temporaries


def is_worth_compiling(analyses: ModuleAnalyses) -> bool:
    """Whether a module is small, and some kernel has values live for nearly all its registers."""
    module, arch = analyses.module, Arch.parse(analyses.module.target or "")
    if arch is None or not is_small(module):
        return False
    kernels = (analyses.of(each) for each in module.kernels if each.body)
    return any(_overflows(each, registers_allowed(each.function, arch)) for each in kernels)


def is_small(module: Module) -> bool:
    return next(islice(module.instructions(), _LARGEST_MODULE, None), None) is None


def _overflows(kernel: Analyses, registers: int) -> bool:
    live, registers = kernel.liveness, registers - _HEADROOM
    if 4 * live.peak < registers:  # no register has more than four words
        return False
    fullest = max((live[inst] for inst in kernel.function.instructions()), key=len)
    return sum(map(_words, fullest)) > registers


def _words(register: Symbol) -> int:
    variable = register.declaration
    if not isinstance(variable, Variable) or variable.type == "pred":
        return 0
    return ((size_of(variable) or 0) + 3) // 4
