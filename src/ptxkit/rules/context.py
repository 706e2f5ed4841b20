"""What every rule may look at."""

from __future__ import annotations

import re
from functools import cached_property

from ptxkit.analysis import SymbolTable
from ptxkit.isa.targets import Arch, IsaVersion
from ptxkit.nodes import BadStatement, Module, Target, walk


class Context:
    """`version` and `arch` are None where the header does not say: then nothing is asked of them."""

    def __init__(self, module: Module, version: IsaVersion | None, arch: Arch | None) -> None:
        self.module = module
        self.version = version
        self.arch = arch
        self.symbols = SymbolTable(module)
        targets = (each for each in module.directives if isinstance(each, Target))
        self.target_options = frozenset(name for target in targets for name in target.names)

    def may_be_declared(self, name: str) -> bool:
        """Whether a statement with a syntax error could have declared a name."""
        return not self._unread_words.isdisjoint((name, name.rstrip("0123456789")))

    @cached_property
    def _unread_words(self) -> frozenset[str]:
        nodes = walk(self.module) if self.module.diagnostics else ()
        texts = (node.text for node in nodes if isinstance(node, BadStatement))
        return frozenset(word for text in texts for word in re.findall(r"[\w$%]+", text))
