"""Faults and slow patterns in modules that ptxas accepts.

A lint is one file in `correctness/` or `performance/`, written with the names below. `engine.py`
finds and runs them all.
"""

from ptxkit.lints.definition import (
    CORRECTNESS,
    PERFORMANCE,
    Examined,
    NotExamined,
    Results,
    lint,
    run_of,
)
from ptxkit.rules.rule import FUNCTIONS, KERNELS, Finding

__all__ = [
    "CORRECTNESS",
    "FUNCTIONS",
    "KERNELS",
    "PERFORMANCE",
    "Examined",
    "Finding",
    "NotExamined",
    "Results",
    "lint",
    "run_of",
]
