"""Problems found in PTX: their records, the wording that messages share, and how they are shown."""

from typing import TYPE_CHECKING

from ptxkit.diagnostics.diagnostic import (
    Diagnostic,
    Mention,
    ParseError,
    Severity,
    error,
    render_all,
    rest_note,
    warning,
)
from ptxkit.diagnostics.wording import (
    Suggestion,
    counted,
    did_you_mean,
    one_of,
    printable,
    quoted,
)
from ptxkit.lazy import lazy_exports

if TYPE_CHECKING:
    from ptxkit.diagnostics.attachments import Fix, Related, TextEdit
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"attachments": ["Fix", "Related", "TextEdit"]})

__all__ = [
    "Diagnostic",
    "Fix",
    "Mention",
    "ParseError",
    "Related",
    "Severity",
    "Suggestion",
    "TextEdit",
    "counted",
    "did_you_mean",
    "error",
    "one_of",
    "printable",
    "quoted",
    "render_all",
    "rest_note",
    "warning",
]
