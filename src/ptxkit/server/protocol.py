"""Where the server departs from what pygls does by itself."""

from __future__ import annotations

import logging
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.protocol import LanguageServerProtocol

_OWN = (
    # pygls would split the whole text at each edit, and at form feeds too.
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.EXIT,
)


class AnsweringProtocol(LanguageServerProtocol):
    """Every request gets an answer. pygls drops one that is malformed, or comes too late."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        for method in _OWN:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        method = data.get("method") if "jsonrpc" in data else None
        refusal = None if method is None else self._refusal(method)
        try:
            if refusal is None:
                return super().structure_message(data)
        except JsonRpcException:
            refusal = JsonRpcInvalidParams(f"these are not the parameters of {method}")
        if "id" in data and method:
            self._send_response(data["id"], error=refusal.to_response_error())
        elif isinstance(refusal, JsonRpcInvalidParams):
            logging.error(refusal.message)
        return None

    def handle_message(self, message: Any) -> None:
        if hasattr(message, "jsonrpc"):
            super().handle_message(message)

    def _refusal(self, method: object) -> JsonRpcException | None:
        if method == types.EXIT:
            return None
        if self._shutdown:
            return JsonRpcException("the server is shut down", types.ErrorCodes.InvalidRequest)
        if self._workspace is None and method != types.INITIALIZE:
            return JsonRpcException(
                "`initialize` comes first", types.ErrorCodes.ServerNotInitialized
            )
        return None
