"""PTX wherever it is: files, directories, fatbins, libraries and cuobjdump's listings."""

from ptxkit.binary.inputs import Input, with_file_names
from ptxkit.binary.loader import load

__all__ = ["Input", "load", "with_file_names"]
