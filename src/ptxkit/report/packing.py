"""Turns records into text that is small, and means nothing to an HTML parser."""

from __future__ import annotations

import base64
import gzip
import json

Record = dict[str, object]


def packed(record: object) -> str:
    """JSON, gzipped, in base64. The page unpacks a record only when it comes to show it."""
    text = json.dumps(record, separators=(",", ":"), check_circular=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=2, mtime=0)).decode()


def plain(value: object) -> object:
    """With named tuples as objects, at any depth of tuples and lists."""
    if hasattr(value, "_asdict"):
        return {key: plain(each) for key, each in value._asdict().items()}
    return [*map(plain, value)] if isinstance(value, tuple | list) else value
