"""The PTX inside source files: `asm` statements of CUDA C++, and strings of Python."""

from ptxkit.inline.checking import SourceReport, check_source

__all__ = ["SourceReport", "check_source"]
