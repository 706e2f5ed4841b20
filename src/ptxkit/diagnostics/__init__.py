"""Problems found in PTX: their records, the wording that messages share, and how they are shown."""

from ptxkit.diagnostics.records import (
    Diagnostic,
    Fix,
    Mention,
    ParseError,
    Related,
    Severity,
    TextEdit,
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
