"""The rules for all that is not an instruction, a file a subject."""
