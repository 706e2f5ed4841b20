"""Compares `ptxkit.check` with ptxas on statements drawn from the instruction table."""
