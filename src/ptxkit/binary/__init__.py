"""PTX wherever it is: files, directories, fatbins, libraries and cuobjdump's listings."""

from ptxkit.binary.file_names import with_file_names
from ptxkit.binary.inputs import Input
from ptxkit.binary.loader import load

__all__ = ["Input", "load", "with_file_names"]
