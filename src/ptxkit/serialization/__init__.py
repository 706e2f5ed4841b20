"""Trees as JSON. docs/json.md has the format."""

from ptxkit.serialization.decoding import from_json
from ptxkit.serialization.encoding import to_json

__all__ = ["from_json", "to_json"]
