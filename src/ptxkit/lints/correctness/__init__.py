"""Lints for what gives wrong results or hangs, a file each."""
