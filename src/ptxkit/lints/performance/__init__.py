"""Lints for what is sound but slow, a file each."""
