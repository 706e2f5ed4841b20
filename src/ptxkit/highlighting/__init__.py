"""Colouring PTX from its text alone: one list of patterns, for Pygments, editors and browsers."""
