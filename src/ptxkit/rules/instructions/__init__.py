"""The rules for instructions, all driven by the instruction table."""

from ptxkit.rules.instructions.traversal import check_instructions

__all__ = ["check_instructions"]
