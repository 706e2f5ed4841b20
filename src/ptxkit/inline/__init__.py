"""The PTX inside source files: `asm` statements of CUDA C++, and strings of Python."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ptxkit.inline.checking import SourceReport, check_source
else:

    def __getattr__(name: str) -> object:
        """Imported on first use: `lint` needs one small file of this package for any input."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ptxkit.inline import checking

        return getattr(checking, name)


__all__ = ["SourceReport", "check_source"]
