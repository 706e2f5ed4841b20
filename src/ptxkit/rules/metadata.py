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
from ptxkit.rules.findings import WORD_32, Findings, too_large, uses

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
                if not (isinstance(item, MetadataItem) and isinstance(item.value, Immediate)):
                    continue
                if item.value.value >= WORD_32:
                    yield too_large(item, "a number in `.metadata`")
                elif item.kind == "metadata_index" and item.value.value not in defined:
                    message = f"no earlier `.metadata` has the number {item.value}"
                    yield error("undefined-index", message, item.value.span)
            if statement.index >= WORD_32:
                yield too_large(statement, "a number in `.metadata`")
            elif statement.index in defined:
                message = f"`.metadata {statement.index}` is already defined"
                yield error("duplicate-index", message, statement.span)
            defined.add(statement.index)
