"""Finds the `asm` statements of C++ source, with no compiler and no include path."""
