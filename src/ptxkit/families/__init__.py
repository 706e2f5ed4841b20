# Generated from isa/spec by tools/generate.py: edit the table, not this file.
"""The classes of `ptxkit.instructions`. Parsing imports only those it meets."""
