"""`.metadata_section`, which describes the marks of `trace.mark`."""

from __future__ import annotations

from ptxkit.nodes import (
    BadStatement,
    Immediate,
    Metadata,
    MetadataDomain,
    MetadataItem,
    MetadataSection,
)
from ptxkit.rules.availability import Findings, uses
from ptxkit.rules.context import Context
from ptxkit.rules.rule import MODULE, WORD_32, Finding, rule, too_large

_ONLY_DOMAIN = 1


@rule("undefined-index", runs_on=MODULE)
def metadata(context: Context) -> Findings:
    """`.metadata_index` repeats the number of an earlier `.metadata`.

    Wrong:
        .metadata_section { .metadata 2 {"b", .metadata_index 1} }
    Right:
        .metadata_section { .metadata 1 {"a", .b32 4} .metadata 2 {"b", .metadata_index 1} }
    """
    sections = context.every(MetadataSection)
    for section in sections[1:]:
        yield Finding(section, "a module has one `.metadata_section`", code="misplaced-directive")
    defined: set[int] = set()
    for place, statement in enumerate(sections[0].body if sections else ()):
        if isinstance(statement, BadStatement):
            return
        if isinstance(statement, MetadataDomain):
            yield uses(statement, "`.metadata_domain`", "ptx 9.5, sm_107f")
            if place:
                message = "`.metadata_domain` stands once, first in its section"
                yield Finding(statement, message, code="misplaced-directive")
            elif statement.index != _ONLY_DOMAIN:
                yield Finding(
                    statement, f"the only domain is {_ONLY_DOMAIN}", code="directive-value"
                )
        elif isinstance(statement, Metadata):
            for item in statement.items:
                if not (isinstance(item, MetadataItem) and isinstance(item.value, Immediate)):
                    continue
                if item.value.value >= WORD_32:
                    yield too_large(item, "a number in `.metadata`")
                elif item.kind == "metadata_index" and item.value.value not in defined:
                    message = f"no earlier `.metadata` has the number {item.value}"
                    yield Finding(item.value, message)
            if statement.index >= WORD_32:
                yield too_large(statement, "a number in `.metadata`")
            elif statement.index in defined:
                message = f"`.metadata {statement.index}` is already defined"
                yield Finding(statement, message, code="duplicate-index")
            defined.add(statement.index)
