"""Runs one block of a kernel on values with unknowns, and keeps what its threads do."""
