"""The JSON Schema of stored trees, derived from the nodes' annotations."""

import json
from enum import Enum
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from ptxkit.nodes import Immediate, Instruction, Module, Node, Operand, Statement
from ptxkit.serialization.decoding import KINDS
from ptxkit.serialization.encoding import FORMAT

Schema = dict[str, Any]
SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
STRING, INTEGER, NULL = ({"type": name} for name in ("string", "integer", "null"))


def reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def mapping(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def record(required: Schema, optional: Schema | None = None) -> Schema:
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def of_annotation(annotation: Any) -> Schema:
    if type(annotation) is UnionType:
        return {"anyOf": list(map(of_annotation, get_args(annotation)))}
    if get_origin(annotation) is tuple:
        return array(of_annotation(get_args(annotation)[0]))
    if issubclass(annotation, Enum):
        return STRING  # later versions of PTX add members
    if issubclass(annotation, Node):
        is_base = any(issubclass(cls, annotation) for cls in set(KINDS.values()) - {annotation})
        return reference(("Any" if is_base else "") + annotation.__name__)
    return {"type": SCALARS[annotation]}


def any_of_kind(base: type[Node]) -> Schema:
    """Chosen by `node` with `if`, so that a validator tries one branch and names its fault."""
    names = [name for name, cls in KINDS.items() if issubclass(cls, base)]
    branches = [
        {"if": {"properties": {"node": {"const": name}}}, "then": reference(name)} for name in names
    ]
    kind = {"type": "object", "required": ["node"], "properties": {"node": {"enum": names}}}
    return kind | {"allOf": branches}


def of_node(name: str, cls: type[Node]) -> Schema:
    required = {"node": {"const": name}}
    if cls is Instruction:
        fields = mapping({"anyOf": [STRING, {"const": True}]})
        required |= {"class": STRING, "fields": fields, "roles": mapping(array(INTEGER))}
    required |= {field: of_annotation(each) for field, each in KINDS[name]._field_types().items()}
    if cls is Immediate:
        required["value"] = {"type": ["number", "null"]}
    optional = {"spellings": mapping(array(STRING))}
    if issubclass(cls, Statement | Module):
        optional["comments"] = reference("Comments")
    return record(required | {"span": reference("Span")}, optional)


def schema() -> str:
    positions = dict.fromkeys(["start", "end", "line", "column"], INTEGER)
    comments = dict.fromkeys(["before", "after", "opening", "closing"], array(STRING))
    inside = array({"type": "array", "prefixItems": [INTEGER, STRING], "items": False})
    diagnostic = {"code": STRING, "severity": {"enum": ["error", "warning"]}, "message": STRING}
    definitions = {
        "Span": {"anyOf": [record(positions, {"file": STRING}), NULL]},
        "Comments": record({}, comments | {"inside": inside}),
        "Diagnostic": record(diagnostic | {"span": reference("Span"), "notes": array(STRING)}),
    }
    bases = (Statement, Operand, KINDS["Name"], KINDS["Variable"])
    definitions |= {f"Any{base.__name__}": any_of_kind(base) for base in bases}
    definitions |= {name: of_node(name, cls) for name, cls in KINDS.items()}
    top = {
        "format": {"const": FORMAT},
        "file": {"anyOf": [STRING, NULL]},
        "module": reference("Module"),
        "diagnostics": array(reference("Diagnostic")),
    }
    heading = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A ptxkit tree"}
    start = json.dumps(heading | record(top))[:-1]
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in definitions.items()]
    return start + ', "$defs": {\n' + ",\n".join(lines) + "\n}}\n"
