"""The rules for instructions, which hold each one against its form in the instruction table."""
