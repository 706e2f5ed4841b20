"""Builds new kernels and functions, and checks each instruction as it is made."""

from ptxkit.builder.checking import BuildError
from ptxkit.builder.emitting import Argument
from ptxkit.builder.function import FunctionBuilder
from ptxkit.builder.module import ModuleBuilder

__all__ = ["Argument", "BuildError", "FunctionBuilder", "ModuleBuilder"]
