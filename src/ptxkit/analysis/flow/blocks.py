"""Cuts a function into basic blocks, and joins them."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple, cast

from ptxkit.analysis.flow import graphs
from ptxkit.analysis.references import operand_naming
from ptxkit.analysis.scopes import Scope
from ptxkit.analysis.symbols import SymbolTable
from ptxkit.isa.matching import FormMatch
from ptxkit.isa.model import Control
from ptxkit.nodes import (
    BadStatement,
    BranchTargets,
    CallPrototype,
    Function,
    Instruction,
    Label,
    Statement,
)
from ptxkit.nodes.access import bare_guard, match_of

_CODE = (Instruction, Label, BadStatement)
_Target = Label | BranchTargets
_Placed = tuple[Instruction | BadStatement, Scope]


class BasicBlock:
    """Instructions that run in a row. A label starts a block only if something jumps to it."""

    def __init__(self, index: int, labels: tuple[Label, ...], graph: BlockGraph) -> None:
        self.index = index
        self.labels = labels
        self.is_exit = False  # control can leave the function at its end
        self._returns = False  # and go back to the caller
        self._statements: list[_Placed] = []
        self._ending = _GOES_ON
        self._graph = graph

    @property
    def instructions(self) -> tuple[Instruction, ...]:
        return tuple([each for each, _ in self._statements if isinstance(each, Instruction)])

    @cached_property
    def successors(self) -> tuple[BasicBlock, ...]:
        """Where it jumps, then where it falls through."""
        graph = self._graph
        return tuple(graph.blocks[each] for each in graph.neighbours(self.index, graph.successors))

    @cached_property
    def predecessors(self) -> tuple[BasicBlock, ...]:
        """In the order of the text."""
        found = self._graph.neighbours(self.index, self._graph.predecessors)
        return tuple(self._graph.blocks[each] for each in sorted(found))

    def __repr__(self) -> str:
        return f"<BasicBlock {self.index}{''.join(f' {label.name}' for label in self.labels)}>"


def scoped_statements(block: BasicBlock) -> list[_Placed]:
    """A block's statements, those that could not be read too, each with the names in its reach."""
    return block._statements


def returns_to_caller(block: BasicBlock) -> bool:
    """Whether control can go back to the caller at its end, and not only stop the thread."""
    return block._returns


class _Ending(NamedTuple):
    """Where control can go from a block's last statement."""

    targets: tuple[_Target, ...] = ()
    goes_on: bool = True
    leaves: bool = False
    returns: bool = False


_GOES_ON = _Ending()


class BlockGraph:
    """A function's blocks, and the edges between their indices.

    Each `.branchtargets` table is a node too, numbered after the blocks. A thousand jumps through
    a table of a thousand labels then make two thousand edges, not a million.
    """

    def __init__(self, function: Function, symbols: SymbolTable) -> None:
        code = [
            (each, scope)
            for scope, statements in symbols.scoped(function).runs
            for each in statements
            if isinstance(each, _CODE)
        ]
        marks = {  # by position: the labels, and all that may end a block
            at: None if isinstance(each, Label) else _ending(each, scope, symbols)
            for at, (each, scope) in enumerate(code)
            if not isinstance(each, Instruction) or _may_end_block(match_of(each))
        }
        endings = filter(None, marks.values())
        targets = dict.fromkeys(each for ending in endings for each in ending.targets)
        tables = {
            table: [symbol.declaration for symbol in symbols.used_by(table)]
            for table in targets
            if isinstance(table, BranchTargets)
        }
        self.blocks = self._cut(code, {*targets}.union(*tables.values()), marks)

        nodes: dict[object, int] = {label: b.index for b in self.blocks for label in b.labels}
        nodes |= {table: node for node, table in enumerate(tables, len(self.blocks))}
        self.successors: list[list[int]] = []
        for block in self.blocks:
            ending = block._ending
            following = [nodes[each] for each in ending.targets if each in nodes]
            falls_off = ending.goes_on and block is self.blocks[-1]
            if ending.goes_on and not falls_off:
                following.append(block.index + 1)
            block.is_exit, block._returns = ending.leaves or falls_off, ending.returns or falls_off
            self.successors.append(following)
        self.successors += [[nodes[e] for e in listed if e in nodes] for listed in tables.values()]

    @cached_property
    def predecessors(self) -> graphs.Graph:
        return graphs.reverse(self.successors)

    def neighbours(self, index: int, edges: graphs.Graph) -> list[int]:
        """The blocks next to a block, each once, looking through tables."""
        return graphs.neighbours_below(edges, index, len(self.blocks))

    def _cut(
        self,
        code: list[tuple[Instruction | BadStatement | Label, Scope]],
        targets: set[object],
        marks: dict[int, _Ending | None],
    ) -> tuple[BasicBlock, ...]:
        blocks: list[BasicBlock] = []
        labels: list[Label] = []
        start, has_ended = 0, True
        for at, ending in [*marks.items(), (len(code), None)]:
            mark = code[at][0] if at < len(code) else None
            stretch, start = code[start : at + (not isinstance(mark, Label))], at + 1
            if stretch:
                if labels or has_ended:
                    blocks.append(BasicBlock(len(blocks), tuple(labels), self))
                    labels.clear()
                blocks[-1]._statements += cast("list[_Placed]", stretch)  # no label is in it
                blocks[-1]._ending, has_ended = ending or _GOES_ON, ending is not None
            if isinstance(mark, Label) and mark in targets:
                labels.append(mark)
        if labels or not blocks:
            blocks.append(BasicBlock(len(blocks), tuple(labels), self))
        return tuple(blocks)


@lru_cache(maxsize=8192)
def _may_end_block(match: FormMatch | None) -> bool:
    return match is None or match.opcode.control is not None


def _ending(statement: Statement, scope: Scope, symbols: SymbolTable) -> _Ending | None:
    if not isinstance(statement, Instruction) or (match := match_of(statement)) is None:
        # What was not understood may go to any label that it names.
        targets = _targets(statement, scope, symbols)
        return _Ending(targets) if targets else None
    control = match.opcode.control
    if not control or (control is Control.CALLS and not _never_returns(statement, scope)):
        return None
    is_guarded = bare_guard(statement) is not None
    if control is Control.JUMPS:
        return _Ending(_targets(statement, scope, symbols), goes_on=is_guarded)
    return _Ending(goes_on=is_guarded, leaves=True, returns=control is Control.RETURNS)


def _targets(statement: Statement, scope: Scope, symbols: SymbolTable) -> tuple[_Target, ...]:
    named = symbols.named(statement, scope)
    return tuple([each for _, each in named if isinstance(each, _Target)])


def _never_returns(call: Instruction, scope: Scope) -> bool:
    name = operand_naming(call, "function") or operand_naming(call, "callprototype")
    callee = symbol.declaration if name and (symbol := scope[name]) else None
    directives = callee.directives if isinstance(callee, Function | CallPrototype) else ()
    return any(directive.name == "noreturn" for directive in directives)
