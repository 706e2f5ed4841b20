"""Fuzzes the readers of inline PTX: `python -m tools.fuzz.sources FOLDER`. Needs atheris.

Seed FOLDER with short C++ and Python files. Each input is read as both.
"""

import sys

import atheris

with atheris.instrument_imports(include=["ptxkit.inline"]):
    import ptxkit.inline.cpp.reader
    import ptxkit.inline.python.reader  # noqa: F401  (or they are imported too late to instrument)
    from ptxkit.inline import check_source


def fuzz(data: bytes) -> None:
    for name in ("k.cu", "k.py"):
        for diagnostic in check_source(data, file=name).diagnostics:
            span = diagnostic.span
            assert span and 0 <= span.start <= span.end <= len(data)
            assert diagnostic.render().replace("\n", "").isprintable()


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
