"""What the editor has said that it can do."""

from __future__ import annotations

from functools import reduce
from typing import Any

from lsprotocol import types

from ptxkit.ide.plain_text import plain_text


class Abilities:
    def __init__(self, capabilities: types.ClientCapabilities) -> None:
        self._capabilities = capabilities
        self.has_related_places = bool(self.of("publish_diagnostics.related_information"))
        self.has_versioned_edits = bool(self._get("workspace.workspace_edit.document_changes"))

    def of(self, field: str) -> Any:
        """One of the capabilities for text documents; None if it is not given."""
        return self._get(f"text_document.{field}")

    def _get(self, path: str) -> Any:
        return reduce(
            lambda at, name: at and getattr(at, name), path.split("."), self._capabilities
        )

    def markup(self, markdown: str, formats: str) -> types.MarkupContent:
        """`formats` is the capability that lists those for this purpose, the preferred first."""
        if (self.of(formats) or [None])[0] == types.MarkupKind.Markdown:
            return types.MarkupContent(types.MarkupKind.Markdown, markdown)
        return types.MarkupContent(types.MarkupKind.PlainText, plain_text(markdown))
