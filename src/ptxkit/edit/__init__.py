"""Changes to a module. Each function returns a new module, and keeps the untouched text."""

from ptxkit.edit.adding import add
from ptxkit.edit.canonical import rename_canonically
from ptxkit.edit.dead_code import remove_dead_code
from ptxkit.edit.extraction import extract
from ptxkit.edit.fragments import Code
from ptxkit.edit.header import set_header
from ptxkit.edit.inlining import inline
from ptxkit.edit.linking import link
from ptxkit.edit.parameters import add_parameter
from ptxkit.edit.renaming import rename
from ptxkit.edit.rewriting import Change, rewrite
from ptxkit.edit.site import Site
from ptxkit.edit.stripping import strip_debug
from ptxkit.edit.unused import remove_unused

__all__ = [
    "Change",
    "Code",
    "Site",
    "add",
    "add_parameter",
    "extract",
    "inline",
    "link",
    "remove_dead_code",
    "remove_unused",
    "rename",
    "rename_canonically",
    "rewrite",
    "set_header",
    "strip_debug",
]
