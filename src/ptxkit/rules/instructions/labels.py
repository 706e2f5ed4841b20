"""The labels of a `.metadata_section`, which are strings there and names in code."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from ptxkit.nodes import MetadataItem, MetadataSection, Name, Operand, String, walk
from ptxkit.rules.context import Context
from ptxkit.rules.instructions.reading import Reading

_LABELS: WeakKeyDictionary[Context, set[str]] = WeakKeyDictionary()


def is_metadata_label(reading: Reading, operand: Operand) -> bool:
    context = reading.context
    if context not in _LABELS:
        nodes = (node for section in context.every(MetadataSection) for node in walk(section))
        items = (node for node in nodes if isinstance(node, MetadataItem))
        labels = (item.value for item in items if item.kind == "metadata_label")
        _LABELS[context] = {label.value for label in labels if isinstance(label, String)}
    return isinstance(operand, Name) and operand.name in _LABELS[context]
