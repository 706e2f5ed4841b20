"""`.metadata_section`, which describes the marks of `trace.mark`."""

from __future__ import annotations

from ptxkit.diagnostics import error
from ptxkit.nodes import (
    BadStatement,
    Immediate,
    Metadata,
    MetadataDomain,
    MetadataItem,
    MetadataSection,
)
from ptxkit.rules.context import Context
from ptxkit.rules.findings import Findings, uses

_ONLY_DOMAIN = 1


def check_metadata(context: Context) -> Findings:
    sections = context.every(MetadataSection)
    for section in sections[1:]:
        yield error("misplaced-directive", "a module has one `.metadata_section`", section.span)
    defined: set[int] = set()
    for place, statement in enumerate(sections[0].body if sections else ()):
        if isinstance(statement, BadStatement):
            return
        if isinstance(statement, MetadataDomain):
            yield uses(statement, "`.metadata_domain`", "ptx 9.5, sm_107f")
            if place:
                message = "`.metadata_domain` stands once, first in its section"
                yield error("misplaced-directive", message, statement.span)
            elif statement.index != _ONLY_DOMAIN:
                yield error("directive-value", f"the only domain is {_ONLY_DOMAIN}", statement.span)
        elif isinstance(statement, Metadata):
            for item in statement.items:
                is_link = isinstance(item, MetadataItem) and item.kind == "metadata_index"
                index = item.value if is_link else None
                if isinstance(index, Immediate) and index.value not in defined:
                    message = f"no earlier `.metadata` has the number {index}"
                    yield error("undefined-index", message, index.span)
            if statement.index in defined:
                message = f"`.metadata {statement.index}` is already defined"
                yield error("duplicate-index", message, statement.span)
            defined.add(statement.index)
