"""How reports write a source position."""

from ptxkit.analysis import SourceLine


def spell_position(position: SourceLine) -> str:
    return f"{position.path or '?'}:{position.line}"
