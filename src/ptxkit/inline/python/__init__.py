"""Finds the PTX in Python source: in CUDA strings, Triton calls and whole modules."""
